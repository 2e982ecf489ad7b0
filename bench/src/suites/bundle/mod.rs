//! The size of bundles, and the time to make and judge them.

use anyhow::Result;

use crate::bench::Bench;

pub fn run(_bench: &Bench) -> Result<()> {
    anyhow::bail!("not written yet")
}
