//! What the user's words stand for: solutions, their problems and their helpers.

mod contests;
mod helpers;
mod latest;
mod listing;
mod problems;

use std::path::{Path, PathBuf};

use bento_compiler::{Language, Source};
pub use helpers::{Helper, Role};
pub(crate) use listing::{Entry, Listing, folder_name, is_plain};
pub use problems::Problem;

use crate::{
    Error, Project, nearest,
    project::{MANIFEST, nearest_file},
};

/// What a NAME stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// In full, such as `abc400/a`. A file that is no Cargo target goes by its file name.
    pub name: String,
    pub source: Source,
    pub problem: Problem,
    /// Whether bento chose it by the time of an edit, and so should say which it took.
    pub is_guess: bool,
}

impl Solution {
    /// The file with `main`, or the executable.
    pub fn file(&self) -> &Path {
        match &self.source {
            Source::Target(target) => &target.source,
            Source::File(file) => file,
        }
    }
}

impl Project {
    /// The solution that NAME stands for; with no name, the one edited last.
    pub fn solution(&self, name: Option<&str>) -> Result<Solution, Error> {
        let Some(name) = name else {
            return self.edited_last();
        };
        self.find_program(name, &[&self.here])?.ok_or_else(|| self.unknown("solution", name))
    }

    /// Every solution that has cases, in natural order.
    pub fn all(&self) -> Result<Vec<Solution>, Error> {
        let mut listings = Vec::from_iter(self.main_listing()?);
        for contest in self.contests().filter(|contest| self.may_have_cases(contest)) {
            listings.push(self.listing(&contest.join(MANIFEST))?);
        }
        let mut all: Vec<_> = listings
            .iter()
            .flat_map(|listing| listing.entries.iter().map(|entry| self.solution_of(entry, listing)))
            .filter(|solution| !self.is_helper(solution) && self.has_cases(&solution.problem))
            .collect();
        all.sort_by(|a, b| bento_judge::natural_order(&a.name, &b.name));
        all.dedup_by(|a, b| a.source == b.source);
        if all.is_empty() {
            return Err(Error::NoCases {
                cause: "no solution has cases".to_owned(),
                help: "put X.in and X.out into cases/NAME/, or use `bento add`".to_owned(),
            });
        }
        Ok(all)
    }

    /// The solution that a source file is part of. `None` for a library's file or a helper's.
    pub fn solution_with(&self, file: &Path) -> Result<Option<Solution>, Error> {
        Ok(self.target_with(file)?.filter(|solution| !self.is_helper(solution)))
    }

    /// Every target's name, for suggestions and completion. Old contests are listed without asking Cargo.
    pub fn names(&self) -> Vec<String> {
        let main = self.main_listing().ok().flatten();
        let mut names: Vec<_> = main
            .iter()
            .flat_map(|it| &it.entries)
            .filter(|entry| !entry.target.source.ends_with(crate::scaffold::TEMPLATE))
            .map(|entry| entry.name.clone())
            .collect();
        for contest in self.contests() {
            let prefix = listing::folder_name(&contest);
            names.extend(contests::likely_names(&contest).map(|name| format!("{prefix}/{name}")));
        }
        names.sort_by(|a, b| bento_judge::natural_order(a, b));
        names.dedup();
        names
    }

    /// [`Self::names`], and the plain names that would find a solution of the present contest.
    pub fn names_as_typed(&self) -> Vec<String> {
        let contest = self.contest_here().or_else(|| Some(self.contest_edited_last()?.0));
        let mut names: Vec<_> = contest.iter().flat_map(|it| contests::likely_names(it)).collect();
        names.extend(self.names());
        names.sort_by(|a, b| bento_judge::natural_order(a, b));
        names.dedup();
        names
    }

    /// A target by its name, or a file by its path from one of `bases`.
    pub(crate) fn find_program(&self, name: &str, bases: &[&Path]) -> Result<Option<Solution>, Error> {
        let paths = || bases.iter().map(|base| crate::project::join(base, Path::new(name)));
        let file = paths().find(|path| path.is_file());
        // A stray executable `a` must not hide the target `a`.
        let is_surely_path = name.contains('.') || Path::new(name).is_absolute();
        if (file.is_none() || !is_surely_path)
            && let Some(solution) = self.find_target(name)?
        {
            return Ok(Some(solution));
        }
        let mains = || paths().flat_map(|folder| [folder.join("main.rs"), folder.join("src/main.rs")]);
        let Some(file) = file.or_else(|| mains().find(|main| main.is_file())) else {
            return Ok(None);
        };
        Ok(Some(self.target_with(&file)?.unwrap_or_else(|| self.lone_file(file))))
    }

    fn find_target(&self, name: &str) -> Result<Option<Solution>, Error> {
        if let Some((contest, short)) = name.split_once('/') {
            if let Some(folder) = self.contest(contest) {
                return self.find_in(&folder, short);
            }
        } else if let Some(folder) = self.contest_here()
            && let Some(solution) = self.find_in(&folder, name)?
        {
            return Ok(Some(solution));
        }
        let main = self.main_listing()?;
        let in_main = main.and_then(|it| Some(self.solution_of(it.find(name, &self.here)?, &it)));
        if name.contains('/') || in_main.is_some() && !self.some_contest_has(name) {
            return Ok(in_main);
        }
        let Some((contest, time)) = self.contest_edited_last() else {
            return Ok(in_main);
        };
        let in_contest = self.find_in(&contest, name)?;
        let is_main_newer =
            in_main.as_ref().is_some_and(|it| self.edit_time(it).is_some_and(|it| Some(it) >= time) || time.is_none());
        let is_guess = in_contest.is_some();
        let chosen = if is_main_newer { in_main } else { in_contest.or(in_main) };
        Ok(chosen.map(|solution| Solution { is_guess, ..solution }))
    }

    /// A target of the package in `folder`.
    fn find_in(&self, folder: &Path, short: &str) -> Result<Option<Solution>, Error> {
        let manifest = folder.join(MANIFEST);
        let listing = self.listing(&manifest)?;
        let entry = listing.entries.iter().find(|it| it.target.manifest == manifest && it.is_called(short));
        Ok(entry.map(|entry| self.solution_of(entry, &listing)))
    }

    fn target_with(&self, file: &Path) -> Result<Option<Solution>, Error> {
        let manifest = nearest_file(file, MANIFEST).filter(|_| Language::of(file) == Some(Language::Rust));
        // A target's path may lead out of its package, so the main workspace is asked in any case.
        let main = self.main_listing().ok().flatten();
        if let Some(solution) = main.and_then(|it| Some(self.solution_of(it.with_file(file)?, &it))) {
            return Ok(Some(solution));
        }
        let Some(manifest) = manifest else {
            return Ok(None);
        };
        let listing = self.listing(&manifest)?;
        Ok(listing.with_file(file).map(|entry| self.solution_of(entry, &listing)))
    }

    fn solution_of(&self, entry: &Entry, listing: &Listing) -> Solution {
        Solution {
            name: entry.name.clone(),
            source: Source::Target(entry.target.clone()),
            problem: self.problem_of(entry, listing),
            is_guess: false,
        }
    }

    fn lone_file(&self, file: PathBuf) -> Solution {
        Solution {
            name: listing::folder_name(&file),
            problem: self.problem_of_file(&file),
            source: Source::File(file),
            is_guess: false,
        }
    }

    pub(crate) fn unknown(&self, kind: &'static str, name: &str) -> Error {
        let names = self.names();
        let is_namesake = |known: &&String| known.split_once('/').is_some_and(|(_, short)| short == name);
        let namesakes: Vec<_> =
            names.iter().rev().filter(is_namesake).take(3).map(|full| format!("`{full}`")).collect();
        let help = match nearest::suggestion(name, &names) {
            _ if Language::of(Path::new(name)).is_some() => {
                format!("there is no file {}", self.absolute(name).display())
            }
            _ if !namesakes.is_empty() => format!("did you mean {}?", namesakes.join(" or ")),
            Some(suggestion) => suggestion,
            _ if !self.exists() => {
                "this folder is in no project: give a file's path, or make one with `bento init`".to_owned()
            }
            _ if (1..=8).contains(&names.len()) => {
                format!("there are {}; `bento new {name}` makes it", names.join(", "))
            }
            _ => format!("`bento new {name}` makes it"),
        };
        Error::Unknown { kind, name: name.to_owned(), help }
    }
}
