//! Runs a solution against an interactor.
//!
//! When both fail, the verdict depends on who failed first, and a race between two exits cannot tell.
//! So an interactor is shown a failed solution's end only once it waits for more: if it quits before
//! that, it had its own reason.

use super::clock::{Activity, Clock};
use super::events::Events;
use super::process::Process;
use super::relay::Relay;
use super::{reaper, spawn};
use crate::run::request::{Interaction, Job, Reply};
use crate::{Dialogue, Ending, Size, Speaker};
use std::io::{self, BufWriter, Write};
use std::time::Duration;

/// How long both sides must wait on each other to be deadlocked.
const DEADLOCK: Duration = Duration::from_secs(1);
/// How long an interactor must be idle to count as waiting for input, when it is not seen to read.
const SETTLED: Duration = Duration::from_millis(700);

pub(super) fn run(solution: &Job, interactor: &Job, accepting: &[i32], events: &Events) -> Reply<Interaction> {
    let sweeper = reaper::Sweeper;
    let mut talk = Talk::start(solution, interactor)?;
    while !talk.is_over() {
        let relays = talk.questions.watch().chain(talk.replies.watch());
        let pipes = relays.chain(talk.solution.stderr.watch()).chain(talk.interactor.stderr.watch());
        events.wait(pipes, talk.clock.until_tick())?;
        reaper::reap(&mut [&mut talk.solution, &mut talk.interactor]);
        talk.pump()?;
        if let Some(interval) = talk.clock.tick() {
            talk.inspect(interval);
        }
        talk.pass_on_endings(accepting);
    }
    drop(sweeper);
    talk.finish()
}

struct Talk {
    solution: Process,
    interactor: Process,
    /// From the solution to the interactor.
    questions: Relay,
    replies: Relay,
    dialogue: Dialogue,
    output: BufWriter<Box<dyn Write>>,
    output_size: Size,
    output_limit: Size,
    clock: Clock,
    deadlocked_for: Duration,
    interactor_idle_for: Duration,
    interactor_saw_end: bool,
}

impl Talk {
    fn start(solution: &Job, interactor: &Job) -> Reply<Self> {
        let (questions, solution_stdout, interactor_stdin) = Relay::new()?;
        let (replies, interactor_stdout, solution_stdin) = Relay::new()?;
        let output: Box<dyn Write> = match spawn::output_file(&solution.stdout)? {
            Some(file) => Box::new(file),
            None => Box::new(io::sink()),
        };
        Ok(Self {
            interactor: Process::start(interactor, interactor_stdin, interactor_stdout, None)?,
            solution: Process::start(solution, solution_stdin, solution_stdout, None)?,
            questions,
            replies,
            dialogue: Dialogue::default(),
            output: BufWriter::new(output),
            output_size: Size(0),
            output_limit: solution.limits.output,
            clock: Clock::new(solution.patience),
            deadlocked_for: Duration::ZERO,
            interactor_idle_for: Duration::ZERO,
            interactor_saw_end: false,
        })
    }

    fn is_over(&self) -> bool {
        let are_spent = self.questions.is_spent(true) && self.replies.is_spent(true);
        self.solution.has_ended() && self.interactor.has_ended() && are_spent
    }

    fn pump(&mut self) -> io::Result<()> {
        let mut written = Ok(());
        self.questions.pump(|bytes| {
            self.dialogue.record(Speaker::Solution, bytes);
            if self.output_size <= self.output_limit {
                written = self.output.write_all(bytes);
            }
            self.output_size.0 += bytes.len() as u64;
            (self.deadlocked_for, self.interactor_idle_for) = Default::default();
        });
        self.replies.pump(|bytes| {
            self.dialogue.record(Speaker::Interactor, bytes);
            (self.deadlocked_for, self.interactor_idle_for) = Default::default();
        });
        self.solution.stderr.drain();
        self.interactor.stderr.drain();
        if self.output_size > self.output_limit {
            self.solution.stop(Ending::OutOfOutput);
        }
        written
    }

    fn inspect(&mut self, interval: Duration) {
        let (solution, interactor) = (self.solution.inspect(), self.interactor.inspect());
        self.interactor_idle_for = match interactor {
            Activity::Running => Duration::ZERO,
            Activity::ReadingPipe => self.interactor_idle_for + SETTLED / 2,
            _ => self.interactor_idle_for + interval,
        };
        let both_read = solution == Activity::ReadingPipe && interactor == Activity::ReadingPipe;
        self.deadlocked_for = if both_read { self.deadlocked_for + interval } else { Duration::ZERO };
        if self.clock.runs_out(solution.max(interactor), interval) || self.deadlocked_for > DEADLOCK {
            let blames_interactor =
                self.solution.has_ended() || (interactor == Activity::Sleeping && solution != Activity::Sleeping);
            let reasons = [Ending::Stalled, Ending::Dismissed];
            self.solution.stop(reasons[usize::from(blames_interactor)]);
            self.interactor.stop(reasons[usize::from(!blames_interactor)]);
        }
    }

    fn pass_on_endings(&mut self, accepting: &[i32]) {
        if self.interactor.has_ended() {
            self.questions.close();
            if !self.interactor_saw_end && !self.interactor.exited_with(accepting) {
                self.solution.stop(Ending::Dismissed);
            }
        } else if !self.questions.is_closed()
            && self.questions.is_spent(self.solution.has_ended())
            && (self.solution.exited_with(&[0]) || self.interactor_idle_for >= SETTLED)
        {
            self.questions.close();
            self.interactor_saw_end = true;
        }
        if self.solution.has_ended() || self.replies.is_spent(self.interactor.has_ended()) {
            self.replies.close();
        }
        if self.solution.has_ended() && self.interactor.has_ended() {
            // A daemon must not keep a pipe busy.
            reaper::kill_children();
        }
    }

    fn finish(mut self) -> Reply<Interaction> {
        self.output.flush()?;
        let mut solution = self.solution.finish()?;
        solution.output_size = self.output_size;
        let interactor = self.interactor.finish()?;
        Ok(Interaction { solution, interactor, interactor_saw_end: self.interactor_saw_end, dialogue: self.dialogue })
    }
}
