use super::request::{
    self, Reply, Request, SCRATCH_PREFIX, STAND_IN_JOB, STAND_IN_REPORT, STAND_IN_STARTED, StandInReport,
};
use super::system::{self, Helper};
use super::{Cancel, Execution, Interaction, Job};
use crate::{Command, Error, Limits};
use serde::de::DeserializeOwned;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use tempfile::TempDir;

/// Where a program's standard input comes from.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    Empty,
    File(&'a Path),
    /// bento's own. The program may then wait for as long as it likes.
    Inherit,
}

/// Where a program's standard output or standard error goes.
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
    /// Unless it is inherited, its start and end are in the [`Execution`] too. A file is written
    /// only if the program prints something there.
    pub stderr: Output<'a>,
}

/// One job slot: it runs one program at a time, and leaves nothing running after it.
#[derive(Debug)]
pub struct Runner {
    // Dropped first, so that no program still writes to the folder when that goes.
    helper: Helper,
    scratch: TempDir,
    cancel: Cancel,
}

/// A run of a program that starts the solution itself.
pub(crate) struct Wrapped {
    pub(crate) wrapper: Execution,
    pub(crate) solution_started: bool,
    /// `None` if the solution was not started, or was killed.
    pub(crate) solution: Option<StandInReport>,
}

impl Runner {
    /// Starts a helper process, and makes a temporary folder inside `folder`.
    pub fn new(folder: &Path, cancel: &Cancel) -> Result<Self, Error> {
        let scratch = fs::create_dir_all(folder)
            .and_then(|()| TempDir::with_prefix_in(SCRATCH_PREFIX, path::absolute(folder)?))
            .map_err(Error::writing(folder))?;
        let helper = Helper::start(scratch.path(), cancel)?;
        Ok(Self { helper, scratch, cancel: cancel.clone() })
    }

    /// A folder for this slot alone, removed with it.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Runs a program to its end, or to the first limit that it breaks.
    pub fn run(&mut self, command: &Command, limits: &Limits, streams: Streams) -> Result<Execution, Error> {
        self.run_job(Job::new(command.clone(), limits, streams))
    }

    pub(crate) fn run_job(&mut self, job: Job) -> Result<Execution, Error> {
        self.ask(&Request::Run(job))
    }

    pub(crate) fn interact(&mut self, solution: Job, interactor: Job, accepting: &[i32]) -> Result<Interaction, Error> {
        self.ask(&Request::Interact { solution, interactor: Box::new(interactor), accepting: accepting.into() })
    }

    /// Runs `wrapper` with a stand-in's command line as its last arguments. The stand-in runs
    /// `solution`, which so has its own limits, measurements and standard error.
    pub(crate) fn wrap(&mut self, mut wrapper: Job, solution: &Job) -> Result<Wrapped, Error> {
        let [job, started, report] = [STAND_IN_JOB, STAND_IN_STARTED, STAND_IN_REPORT].map(|name| self.fresh(name));
        File::create(&job).and_then(|file| request::send(file, solution)).map_err(Error::writing(&job))?;
        let stand_in: Vec<OsString> = system::stand_in(self.scratch())?;
        wrapper.command = wrapper.command.args(stand_in);
        let wrapper = self.ask(&Request::Wrap(wrapper))?;
        let report = File::open(report).and_then(request::receive::<Reply<StandInReport>>);
        Ok(Wrapped { wrapper, solution_started: started.exists(), solution: report.ok().transpose()? })
    }

    /// A path in the scratch folder with no file at it. Writing a new file is also much quicker
    /// than truncating an old one, which makes ext4 flush it.
    pub(crate) fn fresh(&self, name: &str) -> PathBuf {
        let path = self.scratch().join(name);
        let _ = fs::remove_file(&path);
        path
    }

    /// An empty folder in the scratch folder.
    pub(crate) fn fresh_folder(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.scratch().join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir(&path).map_err(Error::writing(&path))?;
        Ok(path)
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T, Error> {
        let reply = self.helper.exchange::<Reply<T>>(request);
        if self.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(reply.map_err(Error::Helper)??)
    }
}
