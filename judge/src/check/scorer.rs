//! Calls a scorer, such as AtCoder's `vis`: `SCORER IN OUT`.

use super::protocol::number;
use super::{Files, Ruling, absolute, crashed, exit_code, joined};
use crate::run::Job;
use crate::{Captured, Command, Error, Execution, Input, Judge, Limits, Output, Runner, Streams, Verdict};

/// What AtCoder's visualisers draw into their working folder.
const PICTURES: [&str; 3] = ["vis.html", "out.svg", "vis.svg"];

pub(crate) fn score(judge: &Judge, scorer: &Command, runner: &mut Runner, files: Files) -> Result<Ruling, Error> {
    let (folder, stdout) = (runner.fresh_folder("scorer")?, runner.fresh("scorer.out"));
    let command = scorer.clone().current_dir(&folder).args([absolute(files.input), absolute(files.output)]);
    let streams = Streams { stdin: Input::Empty, stdout: Output::File(&stdout), stderr: Output::Discard };
    let execution = runner.run_job(Job::serving(command, &judge.limits, streams))?;
    let ruling = ruling("scorer", &execution, &Captured::of_file(&stdout).bytes, &judge.limits);
    let picture = PICTURES.iter().map(|name| folder.join(name)).find(|path| path.is_file());
    Ok(Ruling { picture, ..ruling })
}

/// Finds the score in what a scorer or a tester printed. They exit with 0 on an invalid answer too.
pub(super) fn ruling(role: &str, execution: &Execution, stdout: &[u8], limits: &Limits) -> Ruling {
    let words = joined(&execution.stderr.bytes, stdout);
    let code = match exit_code(execution, limits) {
        Ok(code) => code,
        Err(how) => return Ruling::broken(role, &how, words),
    };
    let (stdout, stderr) = (String::from_utf8_lossy(stdout), String::from_utf8_lossy(&execution.stderr.bytes));
    let score = labelled(&stdout).or_else(|| labelled(&stderr)).or_else(|| bare(&stdout));
    let is_reason = |line: &&str| labelled(line).or_else(|| number(line)).is_none();
    let reason = stderr.lines().chain(stdout.lines()).filter(is_reason).collect::<Vec<_>>().join("\n");
    match (score, code) {
        // AtCoder marks an invalid answer with 0, and TopCoder with -1.
        (Some(score @ (0.0 | -1.0)), _) => {
            Ruling::quoting(Verdict::WrongAnswer, reason.into(), &format!("the score is {score}"))
        }
        (_, 1..) => Ruling::broken(role, &crashed(execution, &limits.for_helper()), words),
        (None, _) => Ruling::broken(role, "printed no `Score = N`", words),
        (score, _) => Ruling { score, ..Ruling::new(Verdict::Accepted, "").with_feedback(reason.into()) },
    }
}

/// The number in the last line of the form `Score = N`.
fn labelled(text: &str) -> Option<f64> {
    text.lines().rev().find_map(|line| {
        let (label, value) = line.split_once('=')?;
        label.trim().eq_ignore_ascii_case("score").then(|| number(value))?
    })
}

/// A last line that is only a number.
fn bare(text: &str) -> Option<f64> {
    number(text.trim_end().lines().last()?)
}
