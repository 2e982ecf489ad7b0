//! `bento test`: bundle, compile, run the cases, show what differs.

mod all;
mod judging;
mod rerun;
mod watch;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, bail};
use bento_compiler::{Language, Source};
use bento_judge::Verdict;

use crate::{
    desktop::{browser, copy},
    error::Failure,
    exit::Exit,
    flags::{Jobs, SettingsFlags},
    task::{Selection, Task},
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  bento test abc400/a --copy
  bento test --watch
  bento test a --only 'sample*' --tolerance 1e-6
  bento test --cmd 'python3 a.py' --cases tests.zip";

/// Bundle and compile a solution, run its cases, and show what differs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Test every solution that has cases
    #[arg(long, conflicts_with_all = ["name", "problem", "cmd", "cases", "copy", "open"])]
    all: bool,
    /// Run only the cases whose names match, such as 'sample*'. May be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    /// Take the cases from this folder or zip file
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Run again after each save, failing cases first. With no NAME, follow the solution that is saved
    #[arg(short, long)]
    watch: bool,
    /// Put the submission on the clipboard if the run passes
    #[arg(short, long, conflicts_with = "cmd")]
    copy: bool,
    /// Open the problem's page; with --copy, once the copy is made
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one line of JSON for each solution
    #[arg(long)]
    json: bool,
    /// Do not rerun the first WA or RE in a debug build
    #[arg(long)]
    no_rerun: bool,
    /// This is one round of --watch, as that JSON describes it.
    #[arg(long, hide = true, value_parser = watch::Round::parse)]
    round: Option<watch::Round>,
    #[command(flatten)]
    settings: SettingsFlags,
}

pub fn run(mut args: Args) -> Result<Exit> {
    match args.round.clone() {
        Some(round) => round.enter(&mut args),
        None if args.watch => return watch::run(&args),
        None => {}
    }
    if args.copy {
        copy::promise(if args.json { copy::Stream::Notes } else { copy::Stream::Results });
    }
    let project = args.selection.project()?;
    if args.all {
        return all::run(&project, &args);
    }
    let task = args.selection.task(&project, args.cases.as_deref(), &args.settings.pairs())?;
    let page = args.open.then(|| task.url()).transpose();
    if !args.copy {
        open(&page);
    }
    let source = args.copy.then(|| source_to_copy(&task)).transpose()?.flatten();
    let (verdict, bundle) = judging::run(&task, &args)?;
    if args.copy && verdict == Verdict::Accepted {
        // The verdict is out, so under --json a failure here must not add a second object.
        if let Err(error) = copy::deliver(&bundle.or(source).unwrap_or_default()) {
            return Ok(crate::error::print(&error));
        }
        open(&page);
    }
    Ok(verdict.into())
}

/// The text of a solution that is submitted as it is. It is read before the run, which a later save must not change.
fn source_to_copy(task: &Task) -> Result<Option<String>> {
    match task.source() {
        Some(Source::Target(_)) => Ok(None),
        Some(Source::File(file)) if Language::of(file).is_some() => {
            let text =
                fs::read_to_string(file).with_context(|| format!("cannot read {} as UTF-8", terminal::path(file)))?;
            Ok(Some(text))
        }
        _ => bail!(Failure::new(format!("`{}` has no source to copy", task.name)).help("name its source file instead")),
    }
}

/// A page that does not open is no reason to go without a verdict.
fn open(page: &Result<Option<&str>>) {
    match page {
        Ok(url) => url.iter().filter_map(|url| browser::open(url).err()).for_each(|error| crate::error::warn(&error)),
        Err(error) => crate::error::warn(error),
    }
}
