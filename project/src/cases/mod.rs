//! Where a problem's cases lie: in `cases/NAME/`, or where oj or cargo-compete left them.

pub mod compete;
mod store;
mod suite;

use std::{
    fs,
    path::{Path, PathBuf},
};

use bento_judge::{Case, Cases, CleanFile, find_cases, natural_order};
pub use store::StoredCase;

use crate::{Error, Problem, Project, nearest, project::visible_entries};

impl Project {
    /// The cases of `problem`; there is at least one.
    pub fn cases(&self, problem: &Problem) -> Result<Cases, Error> {
        let folder = self.cases_folder(problem);
        let mut cases = if folder.exists() { find_cases(&folder, &self.cache)? } else { Cases::default() };
        let suite = self.suite_cases(problem)?;
        cases.skipped.extend(suite.skipped);
        for mut case in suite.cases {
            // `bento import` copies a suite's cases.
            if cases.cases.iter().any(|stored| is_copy(stored, &case)) {
                continue;
            }
            while cases.cases.iter().any(|other| other.name == case.name) {
                case.name.insert_str(0, "testcases/");
            }
            cases.cases.push(case);
        }
        cases.cases.sort_by(|a, b| natural_order(&a.name, &b.name));
        if cases.cases.is_empty() {
            return Err(self.no_cases(problem, &folder, &cases));
        }
        Ok(cases)
    }

    /// The cases in the folder or zip that `--cases` names; there is at least one.
    pub fn cases_at(&self, path: &Path) -> Result<Cases, Error> {
        let cases = find_cases(&self.absolute(path), &self.cache)?;
        if cases.cases.is_empty() {
            return Err(Error::NoCases {
                cause: format!("no cases in {}{}", path.display(), first_skipped(&cases)),
                help: "a case is a pair of files such as X.in and X.out".to_owned(),
            });
        }
        Ok(cases)
    }

    /// The folder that cases are read from: the problem's own, unless only oj's has any.
    pub fn cases_folder(&self, problem: &Problem) -> PathBuf {
        let own = [problem.folder.clone(), oj_folder(problem)].into_iter().filter(|folder| holds_cases(folder));
        let shared = [&self.here, &problem.home].map(|folder| folder.join("test"));
        let mut folders = own.chain(shared.into_iter().filter(|folder| holds_inputs(folder)));
        folders.next().unwrap_or_else(|| problem.folder.clone())
    }

    /// New cases join the old ones, unless those lie in a shared `test/` and the problem has a folder waiting.
    pub(crate) fn folder_to_add_to(&self, problem: &Problem) -> PathBuf {
        let folder = self.cases_folder(problem);
        let is_shared = folder != oj_folder(problem) && !problem.is_alone;
        if is_shared && problem.folder.is_dir() { problem.folder.clone() } else { folder }
    }

    /// Whether some folder is this problem's and no other's.
    pub(crate) fn has_own_cases(&self, problem: &Problem) -> bool {
        problem.folder.is_dir() || oj_folder(problem).is_dir() || suite::file_of(problem).is_file()
    }

    pub(crate) fn has_cases(&self, problem: &Problem) -> bool {
        holds_cases(&problem.folder)
            || holds_cases(&oj_folder(problem))
            || suite::file_of(problem).is_file()
            || problem.is_alone && holds_inputs(&problem.home.join("test"))
    }

    fn no_cases(&self, problem: &Problem, folder: &Path, found: &Cases) -> Error {
        let shown = self.shown(folder);
        let add = format!("put X.in and X.out into {shown}/, or use `bento add`, `bento listen` or --cases DIR");
        if folder.exists() {
            return Error::NoCases { cause: format!("no cases in {shown}{}", first_skipped(found)), help: add };
        }
        // Only a folder that no solution claims is likely to be a slip.
        let claimed = self.names();
        let prefix = problem.name.strip_suffix(problem.short_name()).unwrap_or_default();
        let siblings = visible_entries(folder.parent().unwrap_or(folder));
        let siblings = siblings.map(|entry| format!("{prefix}{}", entry.file_name().to_string_lossy()));
        let help = match nearest::suggestion(&problem.name, siblings.filter(|name| !claimed.contains(name))) {
            Some(suggestion) => format!("{suggestion} Name it with --problem, or {add}"),
            None => add,
        };
        Error::NoCases { cause: format!("no cases for `{}`: there is no folder {shown}", problem.name), help }
    }
}

fn is_copy(a: &Case, b: &Case) -> bool {
    let text = |path: &PathBuf| fs::read(path).ok().map(|bytes| CleanFile::bytes(&bytes));
    a.name == b.name && text(&a.input) == text(&b.input) && a.answer.as_ref().map(text) == b.answer.as_ref().map(text)
}

/// Where `oj download -d test/NAME` puts them.
fn oj_folder(problem: &Problem) -> PathBuf {
    problem.home.join("test").join(problem.short_name())
}

/// Whether a folder holds more than settings.
pub(crate) fn holds_cases(folder: &Path) -> bool {
    visible_entries(folder).any(|entry| {
        let is_source = bento_compiler::Language::of(&entry.path()).is_some();
        entry.file_name() != "problem.toml" && !is_source
    })
}

fn holds_inputs(folder: &Path) -> bool {
    visible_entries(folder).any(|entry| entry.path().extension().is_some_and(|extension| extension == "in"))
}

fn first_skipped(cases: &Cases) -> String {
    cases.skipped.first().map(|skipped| format!(" ({skipped})")).unwrap_or_default()
}
