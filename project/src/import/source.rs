//! Tells what a path holds, by its contents rather than its name, and hands it to the right reader.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use bento_judge::{find_cases, unpack};
use tempfile::TempDir;

use super::{
    companion, compete,
    naming::{contest_word, pattern, word},
    packages, pages,
    place::{Place, text},
    task::{Origin, Task},
};
use crate::{Error, Project};

const KINDS: &str = "bento imports a saved AtCoder, Codeforces or Kattis page, Competitive Companion's JSON, CPH's .prob, \
    cargo-compete's YAML, a Kattis or Polygon package, a tools.zip, or a folder or zip of cases";
/// How deep a folder is searched: a Polygon contest has `problems/NAME/`.
const DEPTH: usize = 3;
const LARGEST_TEXT: u64 = 256 << 20;

/// Reads paths for one project. Its tasks may point into archives that stay unpacked only as long as it lives.
pub struct Sources<'a> {
    project: &'a Project,
    scratch: TempDir,
}

impl<'a> Sources<'a> {
    pub fn new(project: &'a Project) -> Result<Self, Error> {
        let cache = project.cache();
        let scratch = fs::create_dir_all(cache).and_then(|()| TempDir::with_prefix_in("import-", cache));
        Ok(Self { project, scratch: scratch.map_err(Error::file("write to", cache))? })
    }

    /// The problems at `path`; there is at least one. `name` names the only problem, or the contest of several.
    pub fn read(&self, path: &Path, name: Option<&str>) -> Result<Vec<Task>, Error> {
        let place = Place { path: self.project.absolute(path), shown: path.to_owned() }.or_its_package();
        let mut tasks = self.read_place(&place)?;
        let is_contest = tasks.len() > 1;
        for (number, task) in (1..).zip(&mut tasks) {
            let own = task.name.as_deref().and_then(|name| name.rsplit('/').next());
            let short = own.or(task.letter.as_deref()).map_or_else(|| number.to_string(), str::to_owned);
            task.is_named_by_user = name.is_some();
            task.name = Some(match (name, task.name.take()) {
                (Some(name), _) if is_contest && name.contains('/') => {
                    return Err(place.invalid("it holds several problems", "give --name only the contest's name"));
                }
                (Some(name), _) if is_contest => format!("{name}/{short}"),
                (Some(name), _) => name.to_owned(),
                (None, Some(own)) => own,
                _ if is_contest => format!("{}/{short}", contest_word(&place.stem())),
                _ if task.origin == Origin::HeuristicTools => {
                    return Err(
                        place.invalid("it does not say which contest it is for", "add `--name ahc050/a` or the like")
                    );
                }
                _ => word(&place.stem()),
            });
        }
        Ok(tasks)
    }

    fn read_place(&self, place: &Place) -> Result<Vec<Task>, Error> {
        let metadata = fs::metadata(&place.path).map_err(Error::file("read", &place.shown))?;
        if metadata.is_dir() {
            self.read_folder(place)
        } else if metadata.is_file() && is_zip(&place.path) {
            self.read_folder(&self.unpack(place)?)
        } else {
            self.read_file(place)
        }
    }

    fn unpack(&self, zip: &Place) -> Result<Place, Error> {
        let path = unpack(&zip.path, self.scratch.path()).map_err(|error| {
            let cause = match error {
                bento_judge::Error::BadArchive { cause, .. } => {
                    format!("cannot unpack it: {cause}")
                }
                other => other.to_string(),
            };
            zip.invalid(cause, "download it again, or unpack it and import the folder")
        })?;
        Ok(Place { path, shown: zip.shown.clone() })
    }

    fn read_file(&self, place: &Place) -> Result<Vec<Task>, Error> {
        let mut bytes = Vec::new();
        let read = File::open(&place.path).and_then(|file| file.take(LARGEST_TEXT).read_to_end(&mut bytes));
        if read.map_err(Error::file("read", &place.shown))? as u64 == LARGEST_TEXT {
            return Err(place.invalid("it is too large to be a page or a list of cases", KINDS));
        }
        let text = text(&bytes);
        let tasks = if bytes.starts_with(b"%PDF") {
            return Err(place.invalid("bento cannot read a PDF", "copy each sample, and store it with `bento add`"));
        } else if pages::is_page(&bytes) {
            pages::read(&bytes)
        } else if pattern(r"(?m)^type\s*:").is_match(&text) {
            vec![compete::read(self.project, place)?]
        } else if pattern(r"^\s*(?:json\s*)?[\[{]").is_match(&text) {
            companion::read(&text, Some(&place.path)).map_err(|cause| place.invalid(cause, KINDS))?
        } else if text.trim().is_empty() {
            return Err(place.invalid("it is empty", "save it again"));
        } else {
            return Err(place.invalid("its kind is unknown", &format!("{KINDS}; `bento add` stores a single case")));
        };
        match tasks.is_empty() {
            true if pages::is_page(&bytes) => Err(place.invalid(
                "it holds no statement of AtCoder, Codeforces or Kattis",
                "save the problem's own page once it has loaded; for another site, use `bento listen`",
            )),
            true => Err(place.invalid("it holds no problem", KINDS)),
            false => Ok(tasks),
        }
    }

    fn read_folder(&self, place: &Place) -> Result<Vec<Task>, Error> {
        let mut tasks = self.search(place, DEPTH)?;
        let plain_cases = || find_cases(&place.path, self.scratch.path());
        if tasks.iter().all(|task| task.origin == Origin::Statement)
            && let Some(last) = tasks.last_mut()
            && plain_cases().is_ok_and(|found| !found.cases.is_empty())
        {
            last.warn(format!(
                "{} holds plain cases too, which are left out; import them from a folder of their own, with --name",
                place.shown.display()
            ));
        }
        if !tasks.is_empty() {
            return Ok(tasks);
        }
        let found = plain_cases()?;
        if found.cases.is_empty() {
            return Err(place.invalid("it holds no problem and no cases", KINDS));
        }
        let mut task = Task::new(Origin::Collection);
        found.skipped.iter().for_each(|skipped| task.warn(skipped.to_string()));
        found.cases.into_iter().for_each(|case| task.add_case(case));
        Ok(vec![task])
    }

    /// The package that a folder is, or else the problems in it. Files of no known kind are passed over.
    fn search(&self, place: &Place, depth: usize) -> Result<Vec<Task>, Error> {
        if let Some(task) = packages::read(place)? {
            return Ok(vec![task]);
        }
        let mut tasks = Vec::new();
        for inner in place.entries() {
            let name = inner.shown.file_name().unwrap_or_default().to_string_lossy();
            let extension = inner.path.extension().map(|it| it.to_string_lossy().to_lowercase());
            let mut found = match extension.as_deref() {
                _ if name.starts_with('.') && name != ".cph" && !name.ends_with(".prob") => {
                    continue;
                }
                // A browser puts a page's pictures and frames in the latter.
                _ if name == "target" || name.ends_with("_files") => continue,
                _ if inner.path.is_dir() && depth > 0 => self.search(&inner, depth - 1)?,
                Some("zip" | "kpp") if depth > 0 && is_zip(&inner.path) => {
                    self.search(&self.unpack(&inner)?, depth - 1)?
                }
                Some("prob") => self.read_file(&inner)?,
                Some("yml") if place.path.ends_with("testcases") => self.read_file(&inner)?,
                Some("html" | "htm" | "mhtml" | "mht" | "webarchive" | "json" | "yml" | "yaml") => {
                    self.read_file(&inner).unwrap_or_default()
                }
                _ => continue,
            };
            if let [only] = &mut found[..]
                && only.origin != Origin::HeuristicTools
            {
                only.name.get_or_insert_with(|| word(&inner.stem()));
            }
            tasks.extend(found);
        }
        Ok(tasks)
    }
}

fn is_zip(path: &Path) -> bool {
    let mut mark = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut mark)).is_ok() && mark == *b"PK"
}
