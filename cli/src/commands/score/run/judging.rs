//! Judges the cases, and stores and shows each as it ends.

use std::path::Path;

use anyhow::Result;
use bento_judge::{Batch, Cancel, Captured, Case, CaseResult, Keep, Verdict};
use bento_project::scores::{Bests, Header, Input, Outcome, Recorder, Run};

use super::progress::Progress;
use crate::{
    commands::score::report::{figures, json},
    report,
    task::{Programs, Task},
    terminal::{self, escape},
};

/// What running the cases takes.
pub struct Scoring<'a> {
    pub task: &'a Task<'a>,
    pub programs: &'a Programs,
    pub jobs: usize,
    /// For the kept files.
    pub folder: &'a Path,
    pub cancel: &'a Cancel,
    pub streams: bool,
}

/// The cases that have ended.
struct Tally {
    outcomes: Vec<Outcome>,
    recorder: Option<Recorder>,
    bests: Bests,
    failures: usize,
    relative_sum: f64,
    progress: Progress,
}

impl Scoring<'_> {
    /// After Ctrl-C this is the run so far, if any case has ended.
    pub fn judge(&self, cases: &[Case], header: Header, recorder: Option<Recorder>, bests: Bests) -> Result<Run> {
        let mut tally = Tally {
            outcomes: Vec::new(),
            recorder,
            bests,
            failures: 0,
            relative_sum: 0.0,
            progress: Progress::start(cases.len(), ""),
        };
        let judged = self.judge_into(&mut tally, cases, &header);
        let run = Run::new(header, tally.outcomes);
        match (judged, tally.recorder) {
            (Err(error), recorder) if run.outcomes.is_empty() => {
                recorder.into_iter().for_each(Recorder::abandon);
                Err(error)
            }
            (Err(error), _) if !self.cancel.is_cancelled() => Err(error),
            (_, Some(recorder)) => Ok(recorder.finish(run)?),
            (_, None) => Ok(run),
        }
    }

    fn judge_into(&self, tally: &mut Tally, cases: &[Case], header: &Header) -> Result<()> {
        let mut judge = self.task.judge(self.programs);
        for (key, value) in &header.env {
            judge.solution = judge.solution.env(key, value);
        }
        let cancel = self.cancel.child();
        let batch = Batch { jobs: self.jobs, folder: self.folder, keep: Keep::All, cancel: &cancel };
        let mut taken = Ok(());
        let judged = judge.judge_all(cases, &batch, |_, result| {
            if taken.is_ok() {
                taken = self.take(tally, result).inspect_err(|_| cancel.cancel());
            }
            // The judge holds every result to the end, and thousands of chatty ones would add up.
            result.execution.stderr = Captured::default();
            result.feedback = Captured::default();
            result.dialogue = None;
        });
        taken?;
        judged?;
        Ok(())
    }

    fn take(&self, tally: &mut Tally, result: &mut CaseResult) -> Result<()> {
        demand_score(result);
        self.programs.translate(result);
        let input = Input::read(&result.case.input, self.task.settings.parameters.len())?;
        let outcome = Outcome::new(result, input);
        if let Some(recorder) = &mut tally.recorder {
            recorder.add(&outcome)?;
            tally.bests.add(&outcome);
        }
        if self.streams {
            outln!("{}", json::event(&outcome, &tally.bests, self.folder));
        }
        if outcome.score.is_none() && tally.failures == 0 {
            show_first_failure(result);
        }
        tally.add(outcome);
        Ok(())
    }
}

impl Tally {
    fn add(&mut self, outcome: Outcome) {
        self.failures += usize::from(outcome.score.is_none());
        self.relative_sum += self.bests.relative(&outcome);
        self.outcomes.push(outcome);
        let relative = figures::percent(self.relative_sum / self.outcomes.len() as f64);
        self.progress.advance(&match self.failures {
            0 => format!("{relative} of the best"),
            failures => format!("{relative} of the best, {failures} failed"),
        });
    }
}

/// A checker or an interactor may accept an answer without giving it any points.
fn demand_score(result: &mut CaseResult) {
    let (verdict, message) = match result.score {
        _ if result.verdict.is_failure() => return,
        None => (Verdict::JudgeError, "accepted with no score: set a scorer"),
        Some(0.0) => (Verdict::WrongAnswer, "the score is 0"),
        Some(_) => return,
    };
    (result.verdict, result.message, result.score) = (verdict, message.into(), None);
}

/// At once, so that a broken run can be stopped early.
fn show_first_failure(result: &CaseResult) {
    let (verdict, name) = (report::verdict(result.verdict), escape(&result.case.name));
    let details = report::details(result, terminal::report_width());
    noteln!("  {verdict}  {name}  {}\n\n{details}", result.message);
}
