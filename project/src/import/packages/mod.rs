//! Folders that bring programs along with their cases.

mod heuristic;
mod kattis;
mod polygon;

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{place::Place, task::Task};
use crate::Error;

/// `None` if the folder is no package.
pub(super) fn read(folder: &Place) -> Result<Option<Task>, Error> {
    if folder.path.join(polygon::MANIFEST).is_file() {
        polygon::read(folder).map(Some)
    } else if kattis::is_package(&folder.path) {
        kattis::read(folder).map(Some)
    } else {
        heuristic::read(folder)
    }
}

/// The package that `file` describes.
pub(super) fn folder_of(file: &Path) -> Option<&Path> {
    let is_manifest = file.ends_with(polygon::MANIFEST) || file.ends_with(kattis::MANIFEST);
    file.parent().filter(|folder| is_manifest && (file.ends_with(polygon::MANIFEST) || folder.join("data").is_dir()))
}

/// The visible files below `folder`, as paths from it, without what a build left there.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let is_wanted = |name: &str| !name.starts_with('.') && name != "target" && name != "__pycache__";
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| entry.file_name().to_str().is_some_and(is_wanted)).flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned())).collect()
}
