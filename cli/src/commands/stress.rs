//! `bento stress`.

use crate::exit::Exit;

/// Find a failing input, shrink it, and store it as a case
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento stress` is not written yet")
}
