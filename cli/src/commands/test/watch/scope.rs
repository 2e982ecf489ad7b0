//! Which files a round depends on. What a round itself writes must never be among them.

use std::{
    collections::BTreeSet,
    fs,
    path::{self, Path, PathBuf},
};

use bento_compiler::{Language, Source};
use bento_project::{Problem, Project};
use notify::{EventKind, event::ModifyKind};

use super::{Args, Memory, follows_saves};
use crate::task::{self, JUDGING, Selection, Subject};

/// Besides source files, these can change a build wherever they lie.
const BUILD_EXTENSIONS: [&str; 4] = ["toml", "h", "hpp", "hh"];
/// In a cases folder, these are taken for a program's or a shell's droppings.
const NO_CASE_EXTENSIONS: [&str; 9] = ["swp", "swx", "tmp", "bak", "log", "err", "html", "svg", "pyc"];

pub struct Scope<'a> {
    project: &'a Project,
    /// Folders in which, at any depth, source files and manifests count.
    code: BTreeSet<PathBuf>,
    /// Folders in which, at any depth, every file counts.
    cases: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
    /// The programs of the round. `None` if a save of any solution counts.
    programs: Option<Vec<Source>>,
    /// Where the round leaves its [`Memory`].
    memory: Option<PathBuf>,
}

impl<'a> Scope<'a> {
    /// Takes in what can be found; the round reports what cannot.
    pub fn of(project: &'a Project, selection: &Selection, args: &Args) -> Self {
        let resolved = selection.resolve(project, args.cases.as_deref()).ok().filter(|_| !args.all);
        let is_narrow = resolved.is_some() && !follows_saves(args);
        let mut scope = Self {
            project,
            code: BTreeSet::from_iter((!is_narrow).then(|| project.root().to_owned())),
            cases: BTreeSet::from_iter(args.cases.iter().flat_map(path::absolute)),
            files: ["bento.toml", "Cargo.toml"].map(|name| project.root().join(name)).into(),
            programs: is_narrow.then(Vec::new),
            memory: None,
        };
        match resolved {
            Some((_, subject, problem)) => {
                scope.memory = Some(task::folder(project, &subject, &problem, "out"));
                scope.add_problem(&problem, args);
                match subject {
                    Subject::Solution(solution) => scope.add_program(solution.source),
                    Subject::Command(_) => scope.add_words(selection.cmd.as_deref().unwrap_or_default()),
                }
            }
            None => drop(scope.cases.insert(project.root().join("cases"))),
        }
        for solution in args.all.then(|| project.all()).into_iter().flatten().flatten() {
            scope.add_problem(&solution.problem, args);
            scope.add_program(solution.source);
        }
        scope.recall_inputs();
        scope
    }

    /// Adds the files that the last round's bundle included, and says whether any was new.
    pub fn recall_inputs(&mut self) -> bool {
        let inputs = self.memory.iter().flat_map(|folder| Memory::load(folder).inputs);
        let target = self.project.cache().parent().unwrap_or(self.project.cache());
        let is_users = |file: &PathBuf| !file.starts_with(target) && !file.ends_with("Cargo.lock") && file.is_file();
        let new: Vec<_> = inputs.filter(is_users).filter(|file| !self.files.contains(file)).collect();
        self.files.extend(new.iter().cloned());
        !new.is_empty()
    }

    /// The folders to watch. For a place that does not exist yet, that is the nearest one that does.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let places = self.files.iter().chain(&self.cases);
        let parents = places.filter_map(|place| place.ancestors().skip(1).find(|folder| folder.is_dir()));
        let mut folders: BTreeSet<_> = parents.map(Path::to_owned).collect();
        let mut unvisited: Vec<_> = self.code.iter().chain(&self.cases).cloned().collect();
        let mut visited = BTreeSet::new();
        while let Some(folder) = unvisited.pop() {
            if let (true, Ok(entries)) = (visited.insert(folder.clone()), fs::read_dir(&folder)) {
                let inner = entries.flatten().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
                unvisited.extend(inner.map(|entry| entry.path()).filter(|inner| self.is_entered(inner)));
                folders.insert(folder);
            }
        }
        folders
    }

    pub fn is_changed_by(&self, path: &Path, kind: EventKind) -> bool {
        if path.is_dir() {
            // Some systems report a folder as changed whenever one of its files is.
            let is_new = matches!(kind, EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_)));
            return is_new && (self.is_entered(path) || self.cases.iter().any(|cases| cases.starts_with(path)));
        }
        if self.files.contains(path) {
            return true;
        }
        if is_scratch(path) {
            return false;
        }
        if is_inside(&self.cases, path) {
            return !has_extension(path, &NO_CASE_EXTENSIONS);
        }
        let is_code = Language::of(path).is_some() || has_extension(path, &BUILD_EXTENSIONS);
        let is_near = is_inside(&self.code, path) || self.files.iter().any(|file| is_sibling_source(file, path));
        is_code && is_near && !self.is_of_other_solution(path)
    }

    fn add_problem(&mut self, problem: &Problem, args: &Args) {
        self.files.insert(problem.settings_file());
        if args.cases.is_none() {
            self.cases.extend([problem.folder.clone(), self.project.cases_folder(problem)]);
        }
        let Ok(settings) = self.project.settings(Some(problem), &args.settings.pairs()) else {
            return;
        };
        for role in JUDGING {
            if let Ok(Some(helper)) = self.project.helper(problem, role, &settings) {
                self.add_program(helper.source);
            }
        }
    }

    fn add_program(&mut self, source: Source) {
        match &source {
            Source::File(file) => drop(self.files.insert(file.clone())),
            Source::Target(target) => {
                let compiler = self.project.compiler(&Default::default());
                self.code.extend(compiler.source_folders(&source));
                self.files.insert(target.source.clone());
            }
        }
        self.programs.iter_mut().for_each(|programs| programs.push(source.clone()));
    }

    /// The files that a command line names.
    fn add_words(&mut self, line: &str) {
        let words = shlex::split(line).unwrap_or_default();
        let paths = words.iter().flat_map(path::absolute);
        self.files.extend(paths.filter(|path| path.is_file()));
    }

    fn is_entered(&self, folder: &Path) -> bool {
        let root = self.project.root();
        let is_output = self.project.cache().starts_with(folder)
            || folder == root.join("submissions")
            || folder.join("CACHEDIR.TAG").exists();
        if is_output || is_scratch(folder) {
            return false;
        }
        let is_other_package = self.programs.is_some() && folder.join("Cargo.toml").exists();
        is_inside(&self.cases, folder)
            || (is_inside(&self.code, folder) && !is_other_package && folder != root.join("cases"))
    }

    fn is_of_other_solution(&self, file: &Path) -> bool {
        let Some(programs) = &self.programs else {
            return false;
        };
        // The file may be newer than `self.project`.
        let owner = Project::around(self.project.root()).solution_with(file);
        matches!(owner, Ok(Some(owner)) if !programs.contains(&owner.source))
    }
}

fn is_inside(folders: &BTreeSet<PathBuf>, path: &Path) -> bool {
    path.ancestors().any(|folder| folders.contains(folder))
}

/// Whether `other` may be a header or a module of the lone source `file`.
fn is_sibling_source(file: &Path, other: &Path) -> bool {
    let may_be_read = match Language::of(file) {
        Some(Language::C | Language::Cpp) => Language::of(other).is_none(),
        Some(Language::Python) => Language::of(other) == Some(Language::Python),
        _ => false,
    };
    may_be_read && file.parent() == other.parent()
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found == *extension))
}

/// Hidden files, editors' locks and backups, and tools' caches. Vim tests a folder by making `4913`.
fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || name.ends_with("__")
        || ["4913", "node_modules"].contains(&&*name)
}
