//! Unpacks a zip file of cases, once.

use crate::Error;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use zip::ZipArchive;

type Archive = ZipArchive<BufReader<File>>;

/// Unpacks the zip file at `path`, and returns a folder inside `cache` that is named after the archive's contents.
pub fn unpack(path: &Path, cache: &Path) -> Result<PathBuf, Error> {
    let bad = |cause: io::Error| Error::BadArchive { path: path.into(), cause: cause.to_string() };
    let file = File::open(path).map_err(Error::reading(path))?;
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|error| bad(error.into()))?;
    let folder = cache.join(format!("zip-{:016x}", fingerprint(&mut archive).map_err(bad)?));
    if !folder.is_dir() {
        let staging = fs::create_dir_all(cache).and_then(|()| TempDir::new_in(cache)).map_err(Error::writing(cache))?;
        extract(&mut archive, staging.path()).map_err(bad)?;
        // Another bento may have got there first, with the same files.
        if let Err(error) = fs::rename(staging.path(), &folder)
            && !folder.is_dir()
        {
            return Err(Error::writing(&folder)(error));
        }
    }
    Ok(without_wrapper(folder))
}

fn fingerprint(archive: &mut Archive) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        (entry.name_raw(), entry.size(), entry.crc32()).hash(&mut hasher);
    }
    Ok(hasher.finish())
}

fn extract(archive: &mut Archive, folder: &Path) -> io::Result<()> {
    let mut links = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let name = crate::escape(entry.name_raw());
        let path = folder.join(entry.enclosed_name().ok_or_else(|| outside(&name))?);
        if entry.is_dir() {
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        if entry.is_symlink() {
            links.push((name, path, io::read_to_string(entry)?));
        } else {
            io::copy(&mut entry, &mut File::create(path)?)?;
        }
    }
    // Kattis packages share cases between groups by links. Copies cannot point outside the folder.
    let folder = folder.canonicalize()?;
    for (name, path, target) in links {
        let target = path.with_file_name(target).canonicalize().ok();
        match target.filter(|target| target.starts_with(&folder) && target.is_file()) {
            Some(target) => fs::copy(target, path)?,
            None => {
                return Err(io::Error::other(format!("{name} is a link to no file of the archive")));
            }
        };
    }
    Ok(())
}

fn outside(name: &str) -> io::Error {
    io::Error::other(format!("{name} would lie outside its folder"))
}

/// A zip of a folder has the same cases as that folder.
fn without_wrapper(folder: PathBuf) -> PathBuf {
    let entries = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let entries: Vec<_> = entries.filter(|path| !path.ends_with("__MACOSX")).collect();
    match &entries[..] {
        [only] if only.is_dir() && !only.ends_with("in") => only.clone(),
        _ => folder,
    }
}
