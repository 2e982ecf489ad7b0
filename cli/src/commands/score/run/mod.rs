//! Scoring a solution: plan, build, make the inputs, judge and record each, report.

mod generate;
mod judging;
mod plan;
mod progress;

use std::fs;

use anyhow::{Context, Result, bail};
use bento_compiler::{Language, Source};
use bento_judge::{Case, CleanFile};
use bento_project::{
    Objective, Project, Role,
    scores::{Bundle, Header, Outputs, fingerprint},
};

use self::{judging::Scoring, plan::Plan};
use super::{Args, report, review::Viewpoint};
use crate::{
    error::{self, Failure},
    exit::Exit,
    interrupt,
    task::{JUDGING, Programs, Runnable, Task},
    terminal::{self, escape, style::DIM},
};

pub fn run(project: &Project, args: &Args) -> Result<Exit> {
    let task = find_task(project, args)?;
    let objective = check_setup(&task)?;
    let plan = Plan::new(&task, args)?;
    let mut viewpoint = Viewpoint::new(project.history(&task.problem), &task.settings, args)?;
    let programs = match task.build(&plan.roles()) {
        Err(failure) if error::exit(&failure) == Exit::Failed => {
            task.report_compile_error(&failure, args.prints_json());
            return Ok(Exit::Failed);
        }
        built => built?,
    };
    let bundle = bundle(&task, &programs)?;
    let scorer_hash = scorer_hash(&task, &programs)?;
    let header = Header { scorer_hash, ..header(&task, args, &plan, objective, bundle.as_ref()) };
    announce(&task, &programs, &header, bundle.as_ref(), args);

    let catch = interrupt::catch();
    let outputs = viewpoint.history.new_outputs(&header, !args.no_save)?;
    let scoring = Scoring {
        task: &task,
        programs: &programs,
        jobs: header.jobs,
        folder: &outputs.folder,
        cancel: &catch.cancel,
        streams: args.stream,
    };
    let cases = cases(plan, &scoring, &outputs)?;
    let recorder = (!args.no_save).then(|| viewpoint.history.record(&header, bundle.as_ref()));
    let run = scoring.judge(&cases, header, recorder.transpose()?, viewpoint.bests())?;

    if run.is_saved() && run.header.shard.is_none() {
        viewpoint.runs.push(run.clone());
    }
    let review = viewpoint.review(&run, outputs.folder.clone());
    report::publish(&review, &viewpoint.history, bundle.as_ref(), args)?;
    Ok(match review.verdict() {
        _ if catch.cancel.is_cancelled() => Exit::Interrupted,
        // With more shards than cases, some have nothing to do.
        _ if cases.is_empty() => Exit::Done,
        verdict => verdict.into(),
    })
}

fn find_task<'a>(project: &'a Project, args: &Args) -> Result<Task<'a>> {
    let selection = &args.selection;
    let task = selection.task(project, args.cases.as_deref(), &args.pairs());
    let flag = match selection.name.as_deref() {
        Some(word @ ("list" | "show" | "report" | "submit" | "forget" | "merge")) => word,
        Some("history" | "log") => "list",
        _ => return task,
    };
    task.map_err(|failure| {
        let help = format!("did you mean `bento score --{flag}`?");
        Failure::new(error::message(&failure)).help(help).into()
    })
}

/// Makes sure that something gives scores, and returns which of them are better.
fn check_setup(task: &Task) -> Result<Objective> {
    if task.helpers(&JUDGING)?.is_empty() {
        bail!(task.missing(Role::Scorer, "has no scorer"));
    }
    let unknown = || {
        let (name, file) = (&task.problem.name, task.problem.settings_file());
        Failure::new(format!("is a higher or a lower score better in `{name}`?")).help(format!(
            "add `--objective max` or `--objective min`, or put `objective = \"max\"` into {}",
            terminal::path(&file)
        ))
    };
    Ok(task.settings.objective.ok_or_else(unknown)?)
}

/// The code that would be submitted.
fn bundle(task: &Task, programs: &Programs) -> Result<Option<Bundle>> {
    let (extension, bytes) = match (programs.solution.submission(), task.source()) {
        (Some(submission), _) => ("rs".into(), submission.text().into()),
        (None, Some(Source::File(file))) if Language::of(file).is_some() => (
            file.extension().unwrap_or_default().display().to_string(),
            fs::read(file).with_context(|| format!("cannot read {}", file.display()))?,
        ),
        _ => return Ok(None),
    };
    Ok(Some(Bundle { extension, bytes }))
}

/// Of the last helper to speak on a case. Its code counts, as one source compiles differently on each machine.
fn scorer_hash(task: &Task, programs: &Programs) -> Result<Option<String>> {
    let mut helpers = task.helpers(&JUDGING)?;
    let Some((role, helper)) = JUDGING.iter().rev().find_map(|role| helpers.remove_entry(role)) else {
        return Ok(None);
    };
    let bytes = match (&helper.source, programs.helpers.get(&role).and_then(Runnable::submission)) {
        (Source::File(file), _) => fs::read(file).ok(),
        (Source::Target(_), submission) => submission.map(|submission| submission.text().into()),
    };
    Ok(bytes.map(|bytes| fingerprint(&CleanFile::bytes(&bytes))))
}

fn header(task: &Task, args: &Args, plan: &Plan, objective: Objective, bundle: Option<&Bundle>) -> Header {
    let settings = &task.settings;
    let mut header = Header {
        label: args.label.clone(),
        note: args.note.clone().unwrap_or_default(),
        jobs: args.jobs.for_work(plan.len()),
        env: args.env.iter().cloned().collect(),
        time_limit_ms: (settings.limits.time.0.as_millis().try_into()).unwrap_or(u64::MAX),
        site: settings.site.as_ref().map(|site| site.name.clone()),
        debug: settings.debug,
        inputs: plan.description.clone(),
        plan: plan.fingerprint.clone(),
        planned: plan.len(),
        shard: args.shard,
        ..Header::new(&task.problem.name, &task.name, objective)
    };
    bundle.inspect(|bundle| bundle.describe(&mut header));
    header
}

/// Prints the heading, and points out a variable that is probably misspelt.
fn announce(task: &Task, programs: &Programs, run: &Header, bundle: Option<&Bundle>, args: &Args) {
    if !args.prints_json() {
        let heading = task.heading(programs.solution.submission());
        let conditions = escape(&report::conditions(run));
        outln!("{heading}  {DIM}{conditions}{DIM:#}\n");
    }
    let Some(code) = bundle.map(|bundle| String::from_utf8_lossy(&bundle.bytes)) else {
        return;
    };
    let is_the_runtimes = |key: &str| key.starts_with("RUST_") || key.starts_with("PYTHON");
    for key in run.env.keys() {
        if !code.contains(key) && !is_the_runtimes(key) {
            warn!("--env sets {key}, which the solution's code never names");
        }
    }
}

fn cases(plan: Plan, scoring: &Scoring, outputs: &Outputs) -> Result<Vec<Case>> {
    match plan.inputs {
        plan::Inputs::Cases(cases) => Ok(cases),
        plan::Inputs::Seeds(seeds) => {
            generate::generate(scoring, &seeds).inspect_err(|_| drop(fs::remove_dir_all(&outputs.folder)))
        }
    }
}
