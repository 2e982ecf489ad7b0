//! Which problem a program belongs to.

use std::path::{Path, PathBuf};

use super::{
    Entry, Listing, Role,
    listing::{folder_name, folder_of, is_plain},
};
use crate::{Error, Project};

/// What cases, settings, helpers and scores belong to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Such as `abc332_d` or `abc400/a`. It is safe as a relative path.
    pub name: String,
    /// `cases/NAME`, which may not exist.
    pub folder: PathBuf,
    /// The folder of its solution's package or file, where other tools keep their cases.
    pub(crate) home: PathBuf,
    /// Whether `home` holds no other problem's solution.
    pub(crate) is_alone: bool,
    pub(crate) url: Option<String>,
}

impl Problem {
    /// The name without its contest.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// `problem.toml`, which may not exist.
    pub fn settings_file(&self) -> PathBuf {
        self.folder.join("problem.toml")
    }
}

impl Project {
    /// The problem called `name`, or the problem of the solution called so. It need have neither cases nor a solution.
    pub fn problem(&self, name: &str) -> Result<Problem, Error> {
        let name = name.trim_end_matches('/');
        let is_stored = is_problem_name(name) && self.root.join("cases").join(name).is_dir();
        match self.find_program(name, &[&self.here]) {
            Ok(Some(solution)) if !is_stored || solution.problem.short_name() == name => {
                return Ok(solution.problem);
            }
            Ok(Some(solution)) if solution.problem.name == name => return Ok(solution.problem),
            Err(error) if !is_stored => return Err(error),
            _ => {}
        }
        if !is_stored && self.absolute(name).starts_with(self.root.join("cases")) && self.absolute(name).is_dir() {
            return Ok(self.problem_at(Path::new(name)));
        }
        if !is_problem_name(name) {
            return Err(self.unknown("problem", name));
        }
        let contest = self.contest_here().filter(|_| !is_stored && !name.contains('/'));
        Ok(match contest {
            Some(contest) => self.problem_called(&format!("{}/{name}", folder_name(&contest))),
            None => self.problem_called(name),
        })
    }

    /// The problem whose cases are in `folder`, for `--cmd` with `--cases` and no name.
    pub fn problem_at(&self, folder: &Path) -> Problem {
        let folder = self.absolute(folder);
        let name = match folder.strip_prefix(self.root.join("cases")) {
            Ok(inside) if inside != Path::new("") => inside.to_string_lossy().replace('\\', "/"),
            _ => folder_name(&folder),
        };
        Problem { folder, ..self.problem_called(&name) }
    }

    /// The problem with exactly this name, which the caller has checked.
    pub(crate) fn problem_called(&self, name: &str) -> Problem {
        let contest = name.split_once('/').and_then(|(contest, _)| self.contest(contest));
        self.problem_in(name, &contest.unwrap_or_else(|| self.solutions_folder()))
    }

    fn problem_in(&self, name: &str, home: &Path) -> Problem {
        Problem {
            name: name.to_owned(),
            folder: self.root.join("cases").join(name),
            home: home.to_owned(),
            is_alone: false,
            url: None,
        }
    }

    pub(super) fn problem_of(&self, entry: &Entry, listing: &Listing) -> Problem {
        let siblings = || listing.entries.iter().filter(|other| other.target.manifest == entry.target.manifest);
        let name = self.owner(&entry.name, entry.folder(), |name| siblings().any(|other| other.name == name));
        let is_of_it =
            |other: &Entry| other.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
        Problem { is_alone: siblings().all(is_of_it), url: entry.url.clone(), ..self.problem_in(name, entry.folder()) }
    }

    pub(super) fn problem_of_file(&self, file: &Path) -> Problem {
        let home = folder_of(file);
        if home.starts_with(self.root.join("cases")) && home != self.root.join("cases") {
            return self.problem_at(home);
        }
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let shelf = home.strip_prefix(self.root.join("solutions")).ok().and_then(|inside| inside.iter().next());
        let name = match shelf.and_then(|contest| self.contest(contest.to_str()?)) {
            Some(contest) => format!("{}/{stem}", folder_name(&contest)),
            None => stem.into_owned(),
        };
        let name = self.owner(&name, home, |name| super::helpers::source_file(home, name).is_some());
        self.problem_in(name, home)
    }

    /// The `P` of `P-anything`. A name with hyphens of its own stays whole unless something shows that `P` exists.
    pub(crate) fn owner<'a>(&self, name: &'a str, home: &Path, is_program: impl Fn(&str) -> bool) -> &'a str {
        let start = name.rfind('/').map_or(0, |slash| slash + 1);
        let hyphens = name.match_indices('-').map(|(at, _)| at).filter(|&at| at > start);
        let prefixes: Vec<&str> = hyphens.map(|at| &name[..at]).collect();
        if prefixes.is_empty() {
            return name;
        }
        let has_folder = |name: &&str| self.has_own_cases(&self.problem_in(name, home));
        let has_program =
            |name: &&str| is_program(name) || Role::ALL.iter().any(|role| is_program(&role.name_for(name)));
        (prefixes.iter().copied().chain([name]).rfind(has_folder))
            .or_else(|| prefixes.iter().copied().find(has_program))
            .or_else(|| Role::split(name).map(|(problem, _)| problem))
            .unwrap_or(name)
    }
}

fn is_problem_name(name: &str) -> bool {
    name.split('/').all(is_plain)
}
