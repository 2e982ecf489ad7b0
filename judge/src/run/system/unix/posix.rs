//! Without Linux's extras a running program cannot be inspected. `RLIMIT_CPU` and the backstop, which
//! then counts all wall time, stop it; its memory is judged when it ends.

use super::clock::Sample;
use rustix::process::Pid;
use std::io;

pub(super) fn become_helper() {}

pub(super) fn die_with_parent() -> io::Result<()> {
    Ok(())
}

pub(super) fn own_children() -> Vec<Pid> {
    Vec::new()
}

pub(super) fn sample(_: Vec<Pid>) -> Sample {
    Sample::default()
}

pub(super) fn stack_bytes(_: Pid) -> Option<u64> {
    None
}
