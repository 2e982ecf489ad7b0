//! One solution, from its cases to its report.

use anyhow::{Result, bail};
use bento_judge::{Batch, Case, CaseResult, Keep, Verdict, natural_order};

use super::{Args, rerun, watch::Memory};
use crate::{
    error::{self, Failure},
    exit::Exit,
    interrupt,
    report::{Report, json},
    task::{JUDGING, Programs, Task},
    terminal,
};

/// Prints the report. Returns the overall verdict, and the bundle that earned it.
pub fn run(task: &Task, args: &Args) -> Result<(Verdict, Option<String>)> {
    // An interactive problem often has no cases either, and then the missing interactor is the news.
    let cases = task.cases(args.cases.as_deref());
    let cases = cases.or_else(|error| task.helpers(&JUDGING).and(Err(error)))?;
    let mut cases = select(cases.cases, &args.only)?;
    let programs = match task.build(&JUDGING) {
        Err(error) if error::exit(&error) == Exit::Failed => {
            task.report_compile_error(&error, args.json);
            return Ok((Verdict::CompileError, None));
        }
        built => built?,
    };
    if args.watch {
        let failing = Memory::load(&task.folder("out")).failing;
        cases.sort_by_key(|case| !failing.contains(&case.name));
    }
    let mut results = judge(task, &programs, &cases, args)?;
    if args.watch {
        Memory::of(&results, programs.solution.submission()).store(&task.folder("out"));
    }
    if args.json {
        if args.watch {
            results.sort_by(|a, b| natural_order(&a.case.name, &b.case.name));
        }
        outln!("{}", json::solution(&task.problem.name, &task.name, &results));
    } else if !args.no_rerun {
        rerun::first_failure(task, &programs, &results)?;
    }
    let bundle = programs.solution.submission().map(|submission| submission.text().to_owned());
    Ok((Verdict::overall(results.iter().map(|result| result.verdict)), bundle))
}

/// Runs the cases, and unless JSON is wanted, shows each as soon as those before it are shown.
fn judge(task: &Task, programs: &Programs, cases: &[Case], args: &Args) -> Result<Vec<CaseResult>> {
    let judge = task.judge(programs);
    let mut report = (!args.json).then(|| Report::new(&judge, cases, terminal::report_width()));
    if report.is_some() {
        outln!("{}\n", task.heading(programs.solution.submission()));
    }
    let catch = interrupt::catch();
    let batch = Batch {
        jobs: args.jobs.for_work(cases.len()),
        folder: &task.folder("out"),
        keep: Keep::Failures,
        cancel: &catch.cancel,
    };
    let results = judge.judge_all(cases, &batch, |index, result| {
        programs.translate(result);
        if let Some(report) = &mut report {
            out!("{}", report.add(index, result));
        }
    })?;
    if let Some(report) = report {
        out!("{}", report.summary(&results));
    }
    Ok(results)
}

/// The cases that match any of `globs`, by their whole name or the part after their group.
fn select(cases: Vec<Case>, globs: &[String]) -> Result<Vec<Case>> {
    let matches = |case: &&Case, glob: &String| {
        let pattern = glob::Pattern::new(glob);
        let names = [case.name.as_str(), case.name.rsplit('/').next().unwrap_or_default()];
        *glob == case.name || pattern.is_ok_and(|pattern| names.iter().any(|name| pattern.matches(name)))
    };
    if globs.is_empty() {
        return Ok(cases);
    }
    if let Some(glob) = globs.iter().find(|glob| !cases.iter().any(|case| matches(&case, glob))) {
        bail!(Failure::new(format!("no case matches `{glob}`")).help(crate::task::some_names(&cases)));
    }
    Ok(cases.iter().filter(|case| globs.iter().any(|glob| matches(case, glob))).cloned().collect())
}
