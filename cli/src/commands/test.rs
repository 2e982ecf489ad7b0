//! `bento test`.

use crate::exit::Exit;

/// Bundle and compile a solution, run its cases, and show what differs
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento test` is not written yet")
}
