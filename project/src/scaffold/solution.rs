//! Making a solution with its cases folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Templates, create, ranges, read_manifest};
use crate::{Error, Problem, Project, Role, names::folder_name, project::MANIFEST};

/// Cargo refuses these as the name of a bin, and then the whole package with it.
const RESERVED_BY_CARGO: [&str; 4] = ["build", "deps", "examples", "incremental"];
/// These folders mean something else in the `solutions` package.
const PACKAGE_FOLDERS: [&str; 7] = ["src", "examples", "tests", "benches", "target", "test", "testcases"];
const LONGEST_NAME: usize = 100;

#[derive(Clone, Debug)]
pub struct Created {
    pub name: String,
    pub file: PathBuf,
    /// False if the solution was there already, and so was left alone.
    pub is_new: bool,
    pub problem: Problem,
}

impl Project {
    /// The full names that a word after `bento new` stands for, all of them fit for [`Self::create`].
    pub fn names_to_create(&self, word: &str) -> Result<Vec<String>, Error> {
        let mut names = ranges::expand(word)?;
        for name in &mut names {
            if let Some(contest) = self.implied_contest(name) {
                *name = format!("{contest}/{name}");
            }
            self.check_name(name)?;
        }
        Ok(names)
    }

    /// Makes the solution `NAME` or `CONTEST/NAME` from the template, with its contest and cases folder as needed.
    ///
    /// Whatever exists is kept. To use the solution, find the project again.
    pub fn create(&self, name: &str) -> Result<Created, Error> {
        self.check_name(name)?;
        let templates = Templates::checked(self)?;
        let (package, short) = match name.split_once('/') {
            Some((contest, short)) => (self.contest_package(contest)?, short),
            None => (self.main_package()?, name),
        };
        let existing = |name: &str| self.existing_source(&package, name.rsplit('/').next().unwrap_or(name));
        let problem = self.problem_called(self.owner(name, &package, |name| existing(name).is_some()));
        let (file, is_new) = match existing(short) {
            Some(file) => (file, false),
            None => {
                let role = Role::split(short).map(|(_, role)| role);
                let file = package.join("src/bin").join(format!("{short}.rs"));
                let is_new = create(&file, templates.text(role, &self.open_manifest(&package)?)?)?;
                (file, is_new)
            }
        };
        if !self.has_cases(&problem) {
            fs::create_dir_all(&problem.folder).map_err(Error::file("make", &problem.folder))?;
        }
        Ok(Created { name: name.to_owned(), file, is_new, problem })
    }

    /// The contest that the user is in, or else that of `a` for a name such as `a-gen`.
    fn implied_contest(&self, name: &str) -> Option<String> {
        if name.contains('/') {
            return None;
        }
        self.contest_here().map(|contest| folder_name(&contest)).or_else(|| {
            let solution = self.solution(Some(name.rsplit_once('-')?.0)).ok()?;
            let (contest, _) = solution.name.split_once('/')?;
            self.contest(contest).map(|_| contest.to_owned())
        })
    }

    fn check_name(&self, name: &str) -> Result<(), Error> {
        let refuse =
            |why: &str, help: &str| Err(Error::refused(format!("`{name}` cannot be a solution's name: {why}"), help));
        let (contest, short) = name.split_once('/').map_or((None, name), |(contest, short)| (Some(contest), short));
        if !self.exists() {
            Err(Error::refused("this folder is in no project", "make one with `bento init DIR`"))
        } else if !is_word(short) || !contest.is_none_or(is_word) {
            refuse(
                "it may hold only letters, digits, `_` and `-`",
                "write a name such as `abc400_a`, or `abc400/a` for one in a contest",
            )
        } else if RESERVED_BY_CARGO.contains(&short) || contest.is_some_and(|it| PACKAGE_FOLDERS.contains(&it)) {
            refuse("Cargo has its own use for that word", "choose another name")
        } else if contest.is_none() && self.contest(name).is_some() {
            refuse("a contest is called so", &format!("name a problem of it, such as `{name}/a`"))
        } else if contest
            .is_some_and(|it| self.contest(it).is_none() && bin_source(&self.solutions_folder(), it).is_some())
        {
            refuse(
                "a solution has the contest's name, and the two would share a cases folder",
                "choose another name for the contest",
            )
        } else {
            Ok(())
        }
    }

    fn main_package(&self) -> Result<PathBuf, Error> {
        let mut nearby = self.here.ancestors().take_while(|folder| folder.starts_with(&self.root));
        let is_package = |folder: &Path| read_manifest(&folder.join(MANIFEST)).contains_key("package");
        if is_package(&self.solutions_folder()) {
            return Ok(self.solutions_folder());
        }
        self.main_listing()?;
        nearby.find(|folder| is_package(folder)).map(Path::to_owned).ok_or_else(|| {
            let help = "go into a package's folder, or name a contest, as in `bento new abc400/a`";
            Error::refused("there is no `solutions` package to put it in", help)
        })
    }

    fn existing_source(&self, package: &Path, short: &str) -> Option<PathBuf> {
        bin_source(package, short).or_else(|| {
            let listing = self.listing(&package.join(MANIFEST)).ok()?;
            let entry = listing.entries.iter().find(|entry| entry.folder() == package && entry.is_called(short))?;
            Some(entry.target.source.clone())
        })
    }

    /// The manifest of a package in which Cargo finds a new file by itself.
    fn open_manifest(&self, package: &Path) -> Result<toml::Table, Error> {
        let path = package.join(MANIFEST);
        let manifest = read_manifest(&path);
        if manifest.get("package").and_then(|it| it.get("autobins")?.as_bool()) == Some(false) {
            return Err(Error::Invalid {
                place: self.shown(&path),
                cause: "`autobins = false` would hide a new solution from Cargo".to_owned(),
                help: Some("remove that line".to_owned()),
            });
        }
        Ok(manifest)
    }
}

fn bin_source(package: &Path, short: &str) -> Option<PathBuf> {
    let files = [format!("src/bin/{short}.rs"), format!("src/bin/{short}/main.rs")];
    files.into_iter().map(|file| package.join(file)).find(|file| file.exists())
}

fn is_word(word: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    (1..=LONGEST_NAME).contains(&word.len()) && !word.starts_with('-') && word.chars().all(is_allowed)
}
