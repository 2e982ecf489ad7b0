//! `--list`, `--show`, `--submit` and `--forget`.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};
use bento_project::{
    Problem, Project,
    scores::{Bundle, Run},
};
use serde_json::json;

use super::{
    Args, report,
    review::{Viewpoint, warning_of_damage},
};
use crate::{
    desktop::copy,
    error::Failure,
    exit::Exit,
    terminal::{self, escape, style::DIM},
};

pub fn list(project: &Project, args: &Args) -> Result<Exit> {
    let problem = problem(project, args)?;
    let viewpoint = viewpoint(project, &problem, args)?;
    let shards = warning_of_damage(|damage| viewpoint.history.shards(damage));
    let (runs, bests) = (&viewpoint.runs, viewpoint.bests());
    if args.json {
        outln!("{}", report::json::list(&problem.name, runs, &shards, &bests));
    } else if runs.is_empty() && shards.is_empty() {
        noteln!("`{}` has no stored run", escape(&problem.name));
    } else {
        out!("{}", report::text::list(runs, &shards, &bests));
    }
    Ok(Exit::Done)
}

pub fn show(project: &Project, args: &Args, name: &str) -> Result<Exit> {
    let viewpoint = viewpoint(project, &problem(project, args)?, args)?;
    let run = viewpoint.history.find(&viewpoint.runs, name)?;
    report::publish_stored(&viewpoint, run, args)?;
    Ok(Exit::Done)
}

pub fn submit(project: &Project, args: &Args, name: &str) -> Result<Exit> {
    let viewpoint = viewpoint(project, &problem(project, args)?, args)?;
    let run = viewpoint.history.find(&viewpoint.runs, name)?;
    let Some(bundle) = run.bundle()? else {
        let (name, solution) = (&run.name, &run.header.solution);
        let cause = format!("run {name} scored `{solution}`, whose source bento never saw");
        bail!(Failure::new(cause).help("score a Cargo target or a source file"));
    };
    warn_of_differences(run);
    let path = (args.output.clone()).unwrap_or_else(|| submission_path(project, run, &bundle));
    if path == Path::new("-") {
        terminal::write_raw(&bundle.bytes);
    } else {
        report::write_atomically(&path, &bundle.bytes)?;
        match args.json {
            true => {
                let path = path.to_string_lossy();
                outln!("{}", json!({"format": 1, "run": run.name, "path": path}));
            }
            false => outln!("{}  {}", terminal::path(&path), escape(&report::title(run))),
        }
    }
    if args.copy {
        copy::deliver(&String::from_utf8_lossy(&bundle.bytes))?;
    }
    Ok(Exit::Done)
}

pub fn forget(project: &Project, args: &Args, names: &[String]) -> Result<Exit> {
    let history = project.history(&problem(project, args)?);
    let runs = history.runs(&mut Vec::new());
    // All are found before any goes, so that a slip costs nothing.
    let folders = names.iter().map(|name| history.folder_of(&runs, name));
    let mut folders = folders.collect::<Result<Vec<_>, _>>()?;
    folders.sort();
    folders.dedup();
    let mut forgotten = Vec::new();
    for folder in folders {
        history.forget(&folder)?;
        let name = folder.file_name().unwrap_or_default().display().to_string();
        if !args.json {
            let run = runs.iter().find(|run| run.folder == folder);
            outln!("forgot {}", escape(&run.map_or(name.clone(), report::title)));
        }
        forgotten.push(name);
    }
    if args.json {
        outln!("{}", json!({"format": 1, "forgotten": forgotten}));
    }
    Ok(Exit::Done)
}

pub fn viewpoint(project: &Project, problem: &Problem, args: &Args) -> Result<Viewpoint> {
    let settings = project.settings(Some(problem), &args.pairs())?;
    Viewpoint::new(project.history(problem), &settings, args)
}

/// The problem whose history is meant. Its solution need not exist any more.
pub fn problem(project: &Project, args: &Args) -> Result<Problem> {
    let selection = &args.selection;
    if let Some(name) = &selection.problem {
        return Ok(project.problem(name)?);
    }
    match (selection.resolve(project, args.cases.as_deref()), &selection.name) {
        (Ok((.., problem)), Some(_)) => Ok(problem),
        (Ok((.., problem)), None) => {
            noteln!("{DIM}taking the runs of {}{DIM:#}", escape(&problem.name));
            Ok(problem)
        }
        (Err(error), Some(name)) => {
            let is_known = |it: &Problem| it.folder.is_dir() || project.history(it).exists();
            project.problem(name).ok().filter(is_known).ok_or(error)
        }
        (Err(error), None) => Err(error),
    }
}

/// Says what would make the site's score differ from the stored one.
fn warn_of_differences(run: &Run) {
    let name = &run.name;
    if !run.header.env.is_empty() {
        let variables = report::variables(&run.header);
        warn!("run {name} had {variables}; on the site the defaults in the code apply instead");
    }
    if let failures @ 1.. = run.outcomes.iter().filter(|it| it.score.is_none()).count() {
        warn!("run {name} failed {failures} of its cases");
    }
}

fn submission_path(project: &Project, run: &Run, bundle: &Bundle) -> PathBuf {
    let suffix = format!(".{}", bundle.extension);
    let name = run.header.solution.trim_end_matches(&suffix).to_owned() + &suffix;
    let mut path = project.root().join("submissions");
    let parts = Path::new(&name).components();
    path.extend(parts.filter(|part| matches!(part, Component::Normal(_))));
    path
}
