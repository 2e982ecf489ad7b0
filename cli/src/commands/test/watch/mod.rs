//! `--watch`. Each round is a `bento test` in a process of its own, so that one that is out of date can be ended at
//! any point, and none sees what an earlier one had in memory.

mod memory;
mod round;
mod saves;
mod scope;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use bento_compiler::Source;
use bento_project::{Project, Role};
pub use memory::Memory;
pub use round::Round;
use saves::Saves;
use scope::Scope;

use super::Args;
use crate::{
    exit::Exit,
    task::Selection,
    terminal::{self, style::DIM},
};

/// How often a running round is asked whether it has ended.
const TICK: Duration = Duration::from_millis(25);

pub fn run(args: &Args) -> Result<Exit> {
    refuse_lasting_faults(args)?;
    let mut round = Round { name: args.selection.name.clone(), open: args.open };
    let mut saves = Saves::new();
    loop {
        let project = args.selection.project()?;
        let selection = Selection { name: round.name.clone(), ..args.selection.clone() };
        // The watches come first, or a save just after the round has read a file would be lost.
        let mut scope = Scope::of(&project, &selection, args);
        saves.watch(scope.folders())?;
        clear_screen(args);
        let mut running = round.start()?;
        // Without --copy the first round opens the page, even if it is cancelled later.
        round.open &= args.copy;
        let saved = loop {
            if let Some(saved) = saves.next(&scope, Some(TICK)) {
                break saved;
            }
            if let Some(passed) = running.passed()? {
                round.open &= !passed;
                if scope.recall_inputs() {
                    saves.watch(scope.folders())?;
                }
                // With --copy, the last line is about the clipboard.
                if !args.copy {
                    noteln!("\n{DIM}waiting for a save; Ctrl-C stops{DIM:#}");
                }
                break saves.next(&scope, None).unwrap_or_default();
            }
        };
        drop(running);
        let saved = saves.settle(saved, &scope);
        if follows_saves(args) {
            follow(&args.selection.project()?, &saved, &mut round.name);
        }
    }
}

/// Fails on what no save will mend: a bad flag, or a name that means nothing.
fn refuse_lasting_faults(args: &Args) -> Result<()> {
    let project = args.selection.project()?;
    if project.settings(None, &[]).is_ok() {
        project.settings(None, &args.settings.pairs())?;
    }
    match project.solution(args.selection.name.as_deref()) {
        _ if args.selection.cmd.is_some() => Ok(()),
        Err(error) if !project.exists() || matches!(error, bento_project::Error::Unknown { .. }) => Err(error.into()),
        _ => Ok(()),
    }
}

fn follows_saves(args: &Args) -> bool {
    args.selection.name.is_none() && args.selection.cmd.is_none() && !args.all
}

/// With no name a round takes the Cargo target edited last. A file in another language has to be named.
fn follow(project: &Project, saved: &[PathBuf], name: &mut Option<String>) {
    for file in saved.iter().filter(|file| !is_helper(file) && bento_compiler::Language::of(file).is_some()) {
        match file.to_str().map(|file| project.solution(Some(file))) {
            Some(Ok(solution)) if matches!(solution.source, Source::Target(_)) => *name = None,
            Some(Ok(solution)) if solution.problem.folder.is_dir() && project.cases(&solution.problem).is_ok() => {
                *name = file.to_str().map(str::to_owned);
            }
            _ => {}
        }
    }
}

fn is_helper(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    Role::ALL.iter().any(|role| stem.ends_with(&role.name_for("")))
}

fn clear_screen(args: &Args) {
    if io::stdout().is_terminal() && terminal::shows_progress() && !args.json {
        terminal::write_raw(b"\x1b[2J\x1b[H");
    }
}
