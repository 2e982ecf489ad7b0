//! `bento diff`.

use crate::exit::Exit;

/// Compare two files by the judge's rules
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento diff` is not written yet")
}
