//! A source's file or folder, which may have come out of an archive.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bento_judge::{CleanFile, natural_order};

use super::{invalid, naming::pattern, packages};
use crate::Error;

pub(super) struct Place {
    pub path: PathBuf,
    /// As the user knows it.
    pub shown: PathBuf,
}

impl Place {
    /// A package's manifest stands for the whole package.
    pub fn or_its_package(self) -> Self {
        let Some(folder) = packages::folder_of(&self.path).filter(|_| self.path.is_file()) else {
            return self;
        };
        let shown = self.shown.parent().filter(|it| *it != Path::new(""));
        Self { path: folder.to_owned(), shown: shown.unwrap_or(folder).to_owned() }
    }

    pub fn join(&self, inner: impl AsRef<Path>) -> Self {
        Self { path: self.path.join(&inner), shown: self.shown.join(&inner) }
    }

    /// In natural order.
    pub fn entries(&self) -> Vec<Self> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
        names.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
        names.iter().map(|name| self.join(name)).collect()
    }

    pub fn stem(&self) -> String {
        let stem = self.shown.file_stem().or(self.path.file_stem());
        let stem = stem.unwrap_or_default().to_string_lossy();
        // A browser numbers a second download.
        pattern(r" ?\(\d+\)$").replace(&stem, "").into_owned()
    }

    pub fn text(&self) -> Result<String, Error> {
        Ok(text(&fs::read(&self.path).map_err(Error::file("read", &self.shown))?))
    }

    pub fn invalid(&self, cause: impl ToString, help: &str) -> Error {
        invalid(self.shown.display(), cause, Some(help))
    }
}

/// In whatever encoding and with whatever line ends it was saved.
pub(super) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&CleanFile::bytes(bytes)).into_owned()
}
