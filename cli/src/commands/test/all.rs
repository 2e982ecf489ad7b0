//! `--all`: every solution that has cases. One that is broken does not stop the others.

use std::{sync::Mutex, thread};

use anyhow::Result;
use bento_judge::Verdict;
use bento_project::Project;

use super::{Args, judging};
use crate::{
    error,
    exit::Exit,
    report,
    task::Task,
    terminal::{
        self, escape,
        style::{BAD, BOLD},
    },
};

pub fn run(project: &Project, args: &Args) -> Result<Exit> {
    let flags = args.settings.pairs();
    // What is wrong for all of them is said once.
    project.settings(None, &flags)?;
    let named = |solution: bento_project::Solution| (solution.name.clone(), Task::of(project, solution, &flags));
    let tasks: Vec<_> = project.all()?.into_iter().map(named).collect();
    compile_ahead(tasks.iter().flat_map(|(_, task)| task), args.jobs.for_work(tasks.len()));

    let (count, mut exit, mut others) = (tasks.len(), Exit::Unchecked, Vec::new());
    for (name, task) in tasks {
        match task.and_then(|task| judging::run(&task, args)) {
            Ok((verdict, _)) => {
                exit = exit.max(verdict.into());
                others.extend((verdict != Verdict::Accepted).then(|| (name, report::verdict(verdict))));
            }
            Err(failure) if error::exit(&failure) == Exit::Interrupted => return Err(failure),
            Err(failure) => {
                exit = exit.max(error::report(&failure.context(name.clone())));
                others.push((name, format!("{BAD}error{BAD:#}")));
            }
        }
        if !args.json {
            outln!();
        }
    }
    if !args.json {
        outln!("{BOLD}{} of {count} solutions passed{BOLD:#}", count - others.len());
        others.iter().for_each(|(name, outcome)| outln!("  {outcome}  {}", escape(name)));
    }
    Ok(exit)
}

/// Fills the cache on all cores. Errors wait for each solution's own turn.
fn compile_ahead<'a>(tasks: impl Iterator<Item = &'a Task<'a>> + Send, jobs: usize) {
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().ok()?.next();
    let work = || {
        while let Some(task) = next() {
            let compiler = task.compiler();
            task.source().into_iter().for_each(|source| drop(compiler.build(source)));
        }
    };
    if jobs > 1 {
        thread::scope(|scope| (0..jobs).for_each(|_| drop(scope.spawn(work))));
        terminal::clear_status();
    }
}
