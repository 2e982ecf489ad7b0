//! `bento new`.

use crate::exit::Exit;

/// Make solutions and their case folders
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento new` is not written yet")
}
