//! Contests: packages of their own, which are opened only when they are meant.

use std::path::{Path, PathBuf};

use super::listing::{folder_name, folder_of, is_plain};
use crate::{
    Project,
    project::{MANIFEST, nearest_file, visible_entries},
};

impl Project {
    /// The package that takes a solution with no contest.
    pub(crate) fn solutions_folder(&self) -> PathBuf {
        let usual = self.root.join("solutions");
        if usual.join(MANIFEST).is_file() { usual } else { self.root.clone() }
    }

    /// Without a workspace at the root, as with cargo-compete, contests also lie right there.
    fn shelves(&self) -> impl Iterator<Item = PathBuf> {
        let root = Some(self.root.clone()).filter(|root| self.exists() && !root.join(MANIFEST).is_file());
        std::iter::once(self.root.join("solutions")).chain(root)
    }

    /// The folders that may be contests.
    pub(super) fn shelved(&self) -> impl Iterator<Item = PathBuf> {
        self.shelves().flat_map(|shelf| visible_entries(&shelf)).map(|entry| entry.path())
    }

    pub(crate) fn contests(&self) -> impl Iterator<Item = PathBuf> {
        self.shelved().filter(|folder| folder.join(MANIFEST).is_file())
    }

    pub(crate) fn contest(&self, name: &str) -> Option<PathBuf> {
        let here = || self.package_here().filter(|folder| folder.ends_with(name));
        let mut folders = self.shelves().filter(|_| is_plain(name)).map(|shelf| shelf.join(name));
        folders.find(|folder| folder.join(MANIFEST).is_file()).or_else(here)
    }

    /// The contest whose package or cases the user is in.
    pub(crate) fn contest_here(&self) -> Option<PathBuf> {
        match self.here.strip_prefix(self.root.join("cases")) {
            Ok(inside) => self.contest(inside.iter().next()?.to_str()?),
            Err(_) => self.package_here(),
        }
    }

    /// The package that the user is in, if it is shelved or outside the main workspace.
    fn package_here(&self) -> Option<PathBuf> {
        let manifest = nearest_file(&self.here, MANIFEST)?;
        let folder = folder_of(&manifest);
        let main = self.main_listing().ok().flatten();
        let is_member = main.is_some_and(|main| main.packages.iter().any(|package| package == folder));
        let is_shelved = self.shelves().any(|shelf| folder.parent() == Some(&shelf));
        let is_below = folder.starts_with(&self.root) && folder != self.root;
        (is_shelved || is_below && !is_member).then(|| folder.to_owned())
    }

    pub(super) fn some_contest_has(&self, short: &str) -> bool {
        let (file, folder) = (format!("src/bin/{short}.rs"), format!("src/bin/{short}/main.rs"));
        self.shelved().any(|contest| contest.join(&file).exists() || contest.join(&folder).exists())
    }

    pub(super) fn may_have_cases(&self, contest: &Path) -> bool {
        let stored = self.root.join("cases").join(folder_name(contest));
        let mut problems = visible_entries(&stored);
        problems.any(|problem| crate::cases::holds_cases(&problem.path()))
            || ["test", "testcases"].iter().any(|name| contest.join(name).is_dir())
    }
}

/// The bins that Cargo would find by itself in a package.
pub fn likely_names(package: &Path) -> impl Iterator<Item = String> + use<> {
    visible_entries(&package.join("src/bin")).filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        match name.strip_suffix(".rs") {
            Some(stem) => Some(stem.to_owned()),
            None => entry.path().join("main.rs").is_file().then_some(name),
        }
    })
}
