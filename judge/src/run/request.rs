//! What a runner and its helper process say to each other.

use super::{Dialogue, Execution, Input, Output, Streams};
use crate::{Command, Limits, TimeLimit};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::time::Duration;

/// How the name of a runner's scratch folder begins.
pub(super) const SCRATCH_PREFIX: &str = ".slot-";
/// Files in the folder that a stand-in is given: its job, a sign that it has started, and its report.
pub(super) const STAND_IN_JOB: &str = "stand-in.job";
pub(super) const STAND_IN_STARTED: &str = "stand-in.started";
pub(super) const STAND_IN_REPORT: &str = "stand-in.report";

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Request {
    Run(Job),
    /// Run a program that starts the solution, and wait for the solution too.
    Wrap(Job),
    /// Join the solution and the interactor crosswise. The interactor accepts with these exit codes.
    Interact {
        solution: Job,
        interactor: Box<Job>,
        accepting: Vec<i32>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(super) command: Command,
    pub(super) limits: Limits,
    /// How long it may sleep or wait in all.
    pub(super) patience: Duration,
    pub(super) stdin: Stream,
    pub(super) stdout: Stream,
    pub(super) stderr: Stream,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Stream {
    Null,
    File(OsString),
    Inherit,
}

impl Job {
    pub(crate) fn new(command: Command, limits: &Limits, streams: Streams) -> Self {
        let output = |output| match output {
            Output::Discard => Stream::Null,
            Output::File(path) => Stream::File(path.into()),
            Output::Inherit => Stream::Inherit,
        };
        let (stdin, time) = match streams.stdin {
            Input::Empty => (Stream::Null, limits.time),
            Input::File(path) => (Stream::File(path.into()), limits.time),
            // A person may take any time to type.
            Input::Inherit => (Stream::Inherit, TimeLimit::UNLIMITED),
        };
        let (stdout, stderr) = (output(streams.stdout), output(streams.stderr));
        Self { command, limits: *limits, patience: patience(time), stdin, stdout, stderr }
    }

    /// A checker, an interactor or a scorer for a solution with these limits.
    pub(crate) fn serving(command: Command, limits: &Limits, streams: Streams) -> Self {
        let patience = patience(limits.time).max(Duration::from_secs(3));
        Self { patience, ..Self::new(command, &limits.for_helper(), streams) }
    }
}

fn patience(time: TimeLimit) -> Duration {
    time.0 * 2 + Duration::from_secs(1)
}

pub(super) type Reply<T> = Result<T, Failure>;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Interaction {
    pub(crate) solution: Execution,
    pub(crate) interactor: Execution,
    /// Whether the interactor was shown the end of the solution's output. If it was not, its
    /// verdict is no consequence of how the solution ended.
    pub(crate) interactor_saw_end: bool,
    pub(crate) dialogue: Dialogue,
}

/// What the stand-in for a wrapped solution saw.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct StandInReport {
    pub(crate) execution: Execution,
    /// The wrapper had stopped listening before the solution ended.
    pub(crate) abandoned: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Failure {
    Start {
        program: String,
        cause: String,
    },
    File {
        writing: bool,
        path: OsString,
        cause: String,
    },
    System(String),
    /// The runner has gone, or the helper was told to end.
    Hangup,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string())
    }
}

impl From<Failure> for crate::Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Start { program, cause } => Self::Start { program, cause },
            Failure::File { writing, path, cause } => {
                let action = if writing { "write" } else { "read" };
                Self::File { action, path: path.into(), cause: io::Error::other(cause) }
            }
            Failure::System(cause) => Self::Helper(io::Error::other(cause)),
            Failure::Hangup => Self::Cancelled,
        }
    }
}

/// Writes a message's length, then the message.
pub(super) fn send(mut writer: impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = postcard::to_stdvec(message).map_err(io::Error::other)?;
    writer.write_all(&[&(body.len() as u32).to_le_bytes()[..], &body].concat())
}

pub(super) fn receive<T: DeserializeOwned>(mut reader: impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    reader.read_exact(&mut length)?;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    reader.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}
