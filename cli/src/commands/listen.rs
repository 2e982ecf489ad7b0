//! `bento listen`.

use crate::exit::Exit;

/// Take problems from the Competitive Companion browser extension
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento listen` is not written yet")
}
