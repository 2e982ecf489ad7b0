//! A running program, held to its limits.

use super::clock::Activity;
use super::reaper::{self, Death};
use super::stderr::Stderr;
use super::{extras, spawn};
use crate::run::request::{Job, Reply};
use crate::{Ending, Execution, Limits, Size};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Instant;

pub(super) struct Process {
    pid: Pid,
    limits: Limits,
    started: Instant,
    output: Option<File>,
    pub(super) stderr: Stderr,
    /// The greatest figures seen so far.
    execution: Execution,
    stopped: Option<Ending>,
    reaped: bool,
    /// It has not ended until its orphans have.
    awaits_orphans: bool,
    /// The CPU time of it and of its orphans that have ended.
    reaped_cpu: std::time::Duration,
}

impl Process {
    /// `output` is the file whose size the output limit is about.
    pub(super) fn start(job: &Job, stdin: Stdio, stdout: Stdio, output: Option<File>) -> Reply<Self> {
        let (stderr, its_stderr) = Stderr::open(&job.stderr)?;
        let started = Instant::now();
        Ok(Self {
            pid: spawn::spawn(job, [stdin, stdout, its_stderr])?,
            limits: job.limits,
            started,
            output,
            stderr,
            execution: Execution::default(),
            stopped: None,
            reaped: false,
            awaits_orphans: false,
            reaped_cpu: std::time::Duration::ZERO,
        })
    }

    pub(super) fn adopt_orphans(&mut self) {
        self.awaits_orphans = true;
    }

    pub(super) fn has_ended(&self) -> bool {
        self.reaped && !self.awaits_orphans
    }

    /// Whether it ended by itself with one of these exit codes.
    pub(super) fn exited_with(&self, codes: &[i32]) -> bool {
        let is_listed = matches!(self.execution.ending, Ending::Exited(code) if codes.contains(&code));
        self.reaped && self.stopped.is_none() && is_listed
    }

    pub(super) fn note(&mut self, death: &Death) {
        if death.pid == self.pid {
            self.reaped = true;
            self.execution.wall = self.started.elapsed();
            self.execution.ending = match death.status.signal() {
                Some(signal) => Ending::Signalled(signal),
                None => Ending::Exited(death.status.code().unwrap_or(-1)),
            };
            if !self.awaits_orphans {
                let _ = kill_process_group(self.pid, Signal::KILL);
            }
        } else if !self.awaits_orphans {
            return;
        }
        self.reaped_cpu += death.cpu;
        self.execution.cpu = self.execution.cpu.max(self.reaped_cpu);
        self.execution.memory = self.execution.memory.max(Size(death.peak_bytes));
    }

    pub(super) fn note_no_children(&mut self) {
        self.awaits_orphans = false;
    }

    /// Stops it if it has broken a limit, and says what it is doing.
    pub(super) fn inspect(&mut self) -> Activity {
        if self.has_ended() {
            return Activity::Waiting;
        }
        let sample = extras::sample(if self.awaits_orphans { extras::own_children() } else { vec![self.pid] });
        self.execution.cpu = self.execution.cpu.max(sample.cpu);
        self.execution.memory = self.execution.memory.max(Size(sample.memory));
        if sample.memory > self.limits.memory.0 {
            let is_stack = extras::stack_bytes(self.pid).is_some_and(|stack| stack > sample.memory / 2);
            self.stop(if is_stack { Ending::OutOfStack } else { Ending::OutOfMemory });
        } else if sample.cpu > self.limits.time.0 {
            self.stop(Ending::OutOfTime);
        } else if self.output_size() > self.limits.output {
            // Python and Java ignore the signal that stops other programs here.
            self.stop(Ending::OutOfOutput);
        }
        sample.activity
    }

    /// Kills it, unless it has ended. The first reason stands.
    pub(super) fn stop(&mut self, reason: Ending) {
        if self.has_ended() {
            return;
        }
        self.stopped.get_or_insert(reason);
        self.kill();
    }

    fn kill(&self) {
        if self.awaits_orphans {
            reaper::kill_children();
        }
        if !self.reaped {
            let _ = kill_process_group(self.pid, Signal::KILL);
            // It may have left its group.
            let _ = kill_process(self.pid, Signal::KILL);
        }
    }

    fn output_size(&self) -> Size {
        Size(self.output.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |metadata| metadata.len()))
    }

    pub(super) fn finish(mut self) -> Reply<Execution> {
        Ok(Execution {
            ending: self.stopped.unwrap_or(self.execution.ending),
            output_size: self.output_size(),
            stderr: self.stderr.finish()?,
            ..self.execution
        })
    }
}

/// A run that is given up must not go on.
impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
