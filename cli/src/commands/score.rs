//! `bento score`.

use crate::exit::Exit;

/// Score a heuristic solution and compare it with earlier runs
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento score` is not written yet")
}
