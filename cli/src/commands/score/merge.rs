//! `--merge`.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use bento_project::{
    Problem, Project,
    scores::{self, History, Piece, Run, State},
};

use super::{Args, report, review::warning_of_damage, stored};
use crate::{error::Failure, exit::Exit};

pub fn merge(project: &Project, args: &Args, paths: &[PathBuf]) -> Result<Exit> {
    let mut pieces = Vec::new();
    for path in paths {
        pieces.extend(read(path)?);
    }
    let problem = problem(project, args, pieces.first())?;
    let mut viewpoint = stored::viewpoint(project, &problem, args)?;
    let history = &viewpoint.history;
    let waiting = warning_of_damage(|damage| history.shards(damage));
    if paths.is_empty() {
        pieces = newest_set(&waiting)?;
    }

    let mut run = scores::merge(&pieces)?;
    run.header.note = args.note.clone().unwrap_or(run.header.note);
    run.header.label = args.label.clone().or(run.header.label);
    let run = history.store(run, pieces[0].bundle.as_ref())?;
    clear_away(history, &waiting, &pieces, &run)?;

    viewpoint.runs.push(run.clone());
    report::publish_stored(&viewpoint, &run, args)
}

fn read(path: &Path) -> Result<Vec<Piece>> {
    if path != Path::new("-") {
        return Ok(warning_of_damage(|damage| Piece::read(path, damage))?);
    }
    let mut bytes = Vec::new();
    (io::stdin().read_to_end(&mut bytes)).context("cannot read standard input")?;
    Ok(Piece::printed("standard input", &bytes)?)
}

/// The problem that the user names, or else the one that the shards do.
fn problem(project: &Project, args: &Args, first: Option<&Piece>) -> Result<Problem> {
    let Some(first) = first else {
        return stored::problem(project, args);
    };
    let recorded = &first.run.header.problem;
    if args.selection.name.is_none() && args.selection.problem.is_none() {
        return Ok(project.problem(recorded)?);
    }
    let named = stored::problem(project, args)?;
    if named.name != *recorded {
        let (origin, name) = (&first.origin, &named.name);
        let cause = format!("{origin} is a shard of `{recorded}`, not of `{name}`");
        bail!(Failure::new(cause).help("leave the name out"));
    }
    Ok(named)
}

/// The waiting shards that belong with the newest one. Those of other runs stay, and are named.
fn newest_set(waiting: &[Run]) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    for shard in waiting {
        match (waiting.last()).and_then(|newest| newest.header.mismatch(&shard.header)) {
            None => pieces.push(Piece::stored(shard.clone())?),
            Some(what) => {
                let title = report::title(shard);
                warn!("{title} is left out: it has another {what} than the newest shard");
            }
        }
    }
    Ok(pieces)
}

/// Removes this machine's copies of the merged shards, which would else be taken for doubles next time.
fn clear_away(history: &History, waiting: &[Run], pieces: &[Piece], merged: &Run) -> Result<()> {
    for Piece { run: shard, .. } in pieces {
        if shard.state == State::Finished {
            history.adopt_outputs(&shard.header, &merged.header);
        }
        if let Some(copy) = waiting.iter().find(|it| it.header.id == shard.header.id) {
            history.forget(&copy.folder)?;
        }
    }
    Ok(())
}
