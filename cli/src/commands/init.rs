//! `bento init`.

use crate::exit::Exit;

/// Make a project
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento init` is not written yet")
}
