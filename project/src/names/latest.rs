//! The solution, and the contest, that was edited last.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use bento_compiler::Source;

use super::{Solution, listing::own_folder};
use crate::{
    Error, Project,
    project::{MANIFEST, visible_entries},
    scaffold::Templates,
};

type Edit = (SystemTime, PathBuf);

impl Project {
    pub(super) fn edited_last(&self) -> Result<Solution, Error> {
        let mut edits = Vec::new();
        match self.contest_here() {
            Some(contest) => collect_edits(&contest.join("src"), &mut edits),
            None => {
                edits = self.contest_edits();
                for entry in self.main_listing()?.iter().flat_map(|listing| &listing.entries) {
                    collect_edits_of(&entry.target, &mut edits);
                }
            }
        }
        let templates = Templates::of(self);
        for (_, file) in newest_first(edits).filter(|(_, file)| !templates.is_untouched(file)) {
            if let Some(solution) = self.solution_with(&file)?.filter(|it| self.is_contest_work(it)) {
                return Ok(Solution { is_guess: true, ..solution });
            }
        }
        Err(if self.exists() {
            Error::refused("no solution has been edited yet", "name one, or make one with `bento new NAME`")
        } else {
            Error::refused("this folder is in no project", "give a file's path, or make a project with `bento init`")
        })
    }

    /// Where there is a `solutions` package, the other packages hold tools, unless a target has cases.
    fn is_contest_work(&self, solution: &Solution) -> bool {
        let folder = self.solutions_folder();
        solution.file().starts_with(&folder) || folder == self.root || self.has_cases(&solution.problem)
    }

    /// With the time of that edit. While all contests are untouched it is the newest, with no time.
    pub(super) fn contest_edited_last(&self) -> Option<(PathBuf, Option<SystemTime>)> {
        let templates = Templates::of(self);
        let mut newest = None;
        for (time, file) in newest_first(self.contest_edits()) {
            let contest = || file.ancestors().find(|folder| folder.join(MANIFEST).is_file()).map(Path::to_owned);
            if !templates.is_untouched(&file) {
                return Some((contest()?, Some(time)));
            }
            newest = newest.or_else(contest);
        }
        Some((newest?, None))
    }

    /// `None` for an untouched template.
    pub(super) fn edit_time(&self, solution: &Solution) -> Option<SystemTime> {
        let mut edits = Vec::new();
        if let Source::Target(target) = &solution.source {
            collect_edits_of(target, &mut edits);
        }
        let templates = Templates::of(self);
        newest_first(edits).find(|(_, file)| !templates.is_untouched(file)).map(|(time, _)| time)
    }

    fn contest_edits(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for contest in self.contests() {
            collect_edits(&contest.join("src"), &mut edits);
        }
        edits
    }
}

fn newest_first(mut edits: Vec<Edit>) -> impl Iterator<Item = Edit> {
    edits.sort_by_key(|(time, _)| Reverse(*time));
    edits.into_iter()
}

fn collect_edits_of(target: &bento_compiler::Target, edits: &mut Vec<Edit>) {
    match own_folder(target) {
        Some(folder) => collect_edits(folder, edits),
        None => {
            let time = fs::metadata(&target.source).and_then(|it| it.modified());
            edits.extend(time.map(|time| (time, target.source.clone())));
        }
    }
}

fn collect_edits(folder: &Path, edits: &mut Vec<Edit>) {
    for entry in visible_entries(folder) {
        let Ok(kind) = entry.file_type() else {
            continue;
        };
        let path = entry.path();
        if kind.is_dir() {
            collect_edits(&path, edits);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let metadata = if kind.is_symlink() { fs::metadata(&path) } else { entry.metadata() };
            edits.extend(metadata.and_then(|it| it.modified()).map(|time| (time, path)));
        }
    }
}
