//! `bento add`.

use crate::exit::Exit;

/// Store a case
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento add` is not written yet")
}
