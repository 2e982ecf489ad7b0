//! `bento bundle`: write the submission.

mod destination;
mod explain;

use std::{num::NonZero, path::PathBuf, thread};

use anyhow::Result;
use bento_compiler::{Check, Compiler, Source, Submission};
use bento_project::Project;
use destination::Destination;

use crate::{
    desktop::{browser, copy},
    error,
    exit::Exit,
    flags::BuildFlags,
    task::{Selection, Task, show_warnings},
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  bento bundle abc400/a --copy
  bento bundle a --site codeforces -o main.rs
  bento bundle a --minify --explain
  bento bundle a --why algo::io::input";

/// Write the submission, after checking that it compiles
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A target's name or a Rust file [default: the solution edited last]
    name: Option<String>,
    /// Use this problem's settings
    #[arg(long, value_name = "NAME")]
    problem: Option<String>,
    /// Bundle every solution that has cases
    #[arg(long, conflicts_with_all = ["name", "problem", "output", "copy", "open", "why"])]
    all: bool,
    /// Write here, or with `-` to standard output [default: submissions/NAME.rs]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Squeeze the libraries' text and cut what rustc finds dead. The solution stays as written
    #[arg(long)]
    minify: bool,
    /// Do not have rustc check the bundle
    #[arg(long)]
    no_check: bool,
    /// Fail if the smallest bundle does not compile, instead of using a larger one
    #[arg(long)]
    no_fallback: bool,
    /// Put the submission on the clipboard
    #[arg(short, long)]
    copy: bool,
    /// Then open the problem's page
    #[arg(long)]
    open: bool,
    /// Show how many bytes each module adds
    #[arg(long)]
    explain: bool,
    /// Write nothing, and show the chain of uses that keeps this item in the bundle
    #[arg(long, value_name = "PATH", conflicts_with_all = ["output", "copy", "open", "explain"])]
    why: Option<String>,
    #[command(flatten)]
    settings: BuildFlags,
}

pub fn run(args: Args) -> Result<Exit> {
    if args.copy {
        copy::promise(copy::Stream::Notes);
    }
    let selection = Selection { name: args.name.clone(), problem: args.problem.clone(), cmd: None };
    let project = selection.project()?;
    if args.all {
        return all(&project, &args);
    }
    let task = selection.task(&project, None, &args.settings.pairs())?;
    if let Some(path) = &args.why {
        let chain = args.compiler(&task).why(source(&task), path)?;
        out!("{}", explain::chain(&project, path, chain.as_deref()));
        return Ok(Exit::Done);
    }
    let submission = write(&task, &args)?;
    if args.copy {
        copy::deliver(submission.text())?;
    }
    if args.open
        && let Err(failure) = task.url().and_then(browser::open)
    {
        error::warn(&failure);
    }
    Ok(Exit::Done)
}

/// A solution that is broken does not stop the others.
fn all(project: &Project, args: &Args) -> Result<Exit> {
    let flags = args.settings.pairs();
    // What is wrong for all of them is said once.
    project.settings(None, &flags)?;
    let solutions = project.all()?.into_iter().filter(|solution| matches!(solution.source, Source::Target(_)));
    let tasks: Vec<_> = solutions.map(|solution| Task::of(project, solution, &flags)).collect();
    fill_the_cache(&tasks.iter().flatten().collect::<Vec<_>>(), args);
    let exits = tasks.into_iter().map(|task| match task.and_then(|task| write(&task, args)) {
        Ok(_) => Exit::Done,
        Err(failure) => error::print(&failure),
    });
    Ok(exits.fold(Exit::Done, Exit::max))
}

/// On all cores. Errors wait for each solution's own turn.
fn fill_the_cache(tasks: &[&Task], args: &Args) {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        for first in 0..cores.min(tasks.len()) {
            let share = tasks.iter().skip(first).step_by(cores);
            scope.spawn(move || share.for_each(|task| drop(args.bundle(task))));
        }
    });
}

fn write(task: &Task, args: &Args) -> Result<Submission> {
    let destination = Destination::new(args.output.as_deref(), task);
    let bundled = args.bundle(task);
    terminal::clear_status();
    if bundled.is_err() {
        destination.abandon(task)?;
    }
    let submission = bundled?;
    show_warnings(&submission.warnings);
    destination.write(&submission)?;
    let mut report = explain::heading(task, &destination, &submission);
    if args.explain {
        report += &explain::sizes(&submission.bundle);
    }
    match destination {
        Destination::StandardOutput => note!("{report}"),
        _ => out!("{report}"),
    }
    Ok(submission)
}

fn source<'a>(task: &'a Task) -> &'a Source {
    task.source().expect("only `--cmd` has no source")
}

impl Args {
    fn compiler(&self, task: &Task) -> Compiler {
        Compiler { minify: self.minify, fallback: !self.no_fallback, ..task.compiler() }
    }

    fn bundle(&self, task: &Task) -> Result<Submission, bento_compiler::Error> {
        let check = if self.no_check { Check::Skip } else { Check::Compile };
        self.compiler(task).bundle(source(task), check)
    }
}
