#![allow(unused)]
mod crash;
mod execution;
use crate::{Command, Error, Limits};
pub use execution::{Captured, Ending, Execution};
use std::path::Path;
mod system {
    pub fn signal_name(_: i32) -> Option<&'static str> {
        None
    }
}
/// Call this first in `main`. It returns at once, unless this process was started as a helper.
pub fn enter_helper() {}
/// Stops every run of the runners made with it. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Cancel(std::sync::Arc<std::sync::atomic::AtomicBool>);
impl Cancel {
    pub fn new() -> Self {
        Self::default()
    }
    pub fn cancel(&self) {
        self.0.store(true, std::sync::atomic::Ordering::SeqCst)
    }
    pub fn is_cancelled(&self) -> bool {
        self.0.load(std::sync::atomic::Ordering::SeqCst)
    }
    /// A token that is cancelled with this one, and can be cancelled alone.
    pub fn child(&self) -> Self {
        self.clone()
    }
}
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    Empty,
    File(&'a Path),
    Inherit,
}
#[derive(Clone, Copy, Debug)]
pub enum Output<'a> {
    Discard,
    File(&'a Path),
    Inherit,
}
#[derive(Clone, Copy, Debug)]
pub struct Streams<'a> {
    pub stdin: Input<'a>,
    pub stdout: Output<'a>,
    pub stderr: Output<'a>,
}
pub struct Runner;
impl Runner {
    pub fn new(folder: &Path, cancel: &Cancel) -> Result<Self, Error> {
        Err(Error::Unsupported)
    }
    pub fn scratch(&self) -> &Path {
        Path::new("")
    }
    pub fn run(
        &mut self,
        command: &Command,
        limits: &Limits,
        streams: Streams,
    ) -> Result<Execution, Error> {
        Err(Error::Unsupported)
    }
}
#[derive(Clone, Debug)]
pub struct Dialogue;
pub struct Speaker;
pub struct Utterance;
