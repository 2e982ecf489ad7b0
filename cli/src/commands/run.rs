//! `bento run`.

use crate::exit::Exit;

/// Run a solution once, on a case or on the terminal's input
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento run` is not written yet")
}
