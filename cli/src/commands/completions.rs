//! `bento completions`.

use crate::exit::Exit;

/// Print the script that completes commands and names in a shell
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`bento completions` is not written yet")
}
