//! `bento bundle`.

use crate::exit::Exit;

/// Write the submission, after checking that it compiles
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento bundle` is not written yet")
}
