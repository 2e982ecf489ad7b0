//! One round's process, seen from both sides.

use std::{
    env, io,
    process::{self, Child, Command, Stdio},
    thread,
};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Args;
use crate::exit::Exit;

/// How a round differs from the command line that started the watch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub name: Option<String>,
    pub open: bool,
}

/// Dropping it ends the round, and with it the compiler or the solution.
pub struct Running(Child);

impl Round {
    pub fn parse(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    pub fn start(&self) -> Result<Running> {
        let start = || {
            Command::new(env::current_exe()?)
                .args(["test", "--round", &serde_json::to_string(self)?])
                .args(env::args_os().skip(2))
                .stdin(Stdio::piped())
                .spawn()
        };
        start().map(Running).context("cannot start bento again")
    }

    /// Makes this process the round. It ends when its standard input does, so it never outlives the watch.
    pub fn enter(self, args: &mut Args) {
        (args.selection.name, args.open) = (self.name, self.open);
        thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            process::exit(Exit::Interrupted.code().into());
        });
    }
}

impl Running {
    /// `None` while it runs.
    pub fn passed(&mut self) -> io::Result<Option<bool>> {
        Ok(self.0.try_wait()?.map(|status| status.success()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
