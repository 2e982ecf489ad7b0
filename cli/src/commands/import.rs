//! `bento import`.

use crate::exit::Exit;

/// Take problems from saved files
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento import` is not written yet")
}
