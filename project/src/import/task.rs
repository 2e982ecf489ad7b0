//! A problem as some source describes it, before it is stored.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    str::FromStr,
};

use bento_judge::{Case, CleanFile, Size, TimeLimit};

use super::{address::Address, naming::case_name};
use crate::Error;

/// Where a problem's folder keeps the programs that came with it. Hidden, so that none is taken for a case.
pub(super) const TOOLS: &str = ".tools";
/// Where the executables go, inside [`TOOLS`].
pub(super) const BUILT: &str = "bin";
const LONGEST_TITLE: usize = 200;

#[derive(Clone, Debug)]
pub struct Task {
    /// Safe as a path and as a Cargo target. `None` if the source gives no clue.
    pub(super) name: Option<String>,
    /// Its place in a contest whose name is unknown, as safe as `name`.
    pub(super) letter: Option<String>,
    /// Whether the user chose the name, so that no other may be taken.
    pub(super) is_named_by_user: bool,
    pub(super) origin: Origin,
    /// Keys of `problem.toml`, with valid values.
    pub(super) settings: BTreeMap<String, String>,
    /// Settings that replace what the user's file has.
    pub(super) orders: BTreeMap<String, String>,
    pub(super) cases: Vec<TaskCase>,
    /// By their path inside [`TOOLS`].
    pub(super) tools: BTreeMap<PathBuf, Data>,
    /// What could not be carried over.
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// A page, whether saved or sent by the browser.
    Statement,
    Package,
    HeuristicTools,
    /// Cases that the user collected, with any tool.
    Collection,
}

#[derive(Clone, Debug)]
pub(super) struct TaskCase {
    pub name: String,
    pub input: Data,
    pub answer: Option<Data>,
}

#[derive(Clone, Debug)]
pub(super) enum Data {
    Text(String),
    File(PathBuf),
}

impl Origin {
    /// As the record of imports has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Statement => "statement",
            Self::Package => "package",
            Self::HeuristicTools => "tools",
            Self::Collection => "collection",
        }
    }
}

impl Data {
    pub fn read(&self) -> Result<Vec<u8>, Error> {
        match self {
            Self::Text(text) => Ok(CleanFile::bytes(text.as_bytes())),
            Self::File(path) => fs::read(path).map_err(Error::file("read", path)),
        }
    }
}

impl Task {
    pub(super) fn new(origin: Origin) -> Self {
        Self {
            name: None,
            letter: None,
            is_named_by_user: false,
            origin,
            settings: BTreeMap::new(),
            orders: BTreeMap::new(),
            cases: Vec::new(),
            tools: BTreeMap::new(),
            warnings: Vec::new(),
        }
    }

    /// Sets a key whatever the source or the user's file says. The caller has checked the value.
    pub fn order(&mut self, key: &str, value: &str) {
        self.orders.insert(key.to_owned(), value.to_owned());
    }

    pub(super) fn set(&mut self, key: &str, value: impl Into<String>) {
        self.settings.insert(key.to_owned(), value.into());
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.settings.get(key).map(String::as_str)
    }

    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    pub(super) fn set_title(&mut self, title: &str) {
        let words = title.split_whitespace().collect::<Vec<_>>().join(" ");
        if !words.is_empty() {
            self.set("title", String::from_iter(words.chars().take(LONGEST_TITLE)));
        }
    }

    /// Takes the name and the site from a web address. Anything else is passed over.
    pub(super) fn set_url(&mut self, url: &str) {
        let Some(address) = Address::parse(url) else {
            return;
        };
        self.name = Some(address.name());
        self.set("url", url.trim());
        if let Some(site) = address.site() {
            self.set("site", site);
        }
    }

    /// `text` is a number and its unit.
    pub(super) fn set_time_limit(&mut self, text: &str) {
        self.set_quantity::<TimeLimit>("time-limit", text);
    }

    pub(super) fn set_size(&mut self, key: &str, text: &str) {
        self.set_quantity::<Size>(key, text);
    }

    fn set_quantity<T: FromStr + ToString>(&mut self, key: &str, text: &str) {
        match text.parse::<T>() {
            Ok(value) => self.set(key, value.to_string().replace(' ', "")),
            Err(_) => self.warn(format!("`{text}` is no {key}, and is left out")),
        }
    }

    pub(super) fn set_tolerance(&mut self, error: f64) {
        match bento_judge::Tolerance::new(error) {
            Some(tolerance) => self.set("tolerance", tolerance.to_string()),
            None => self.warn(format!("a tolerance of {error} needs a checker, and is left out")),
        }
    }

    /// Names the files that a solution must use on the site, if it has any.
    pub(super) fn warn_of_files<'a>(&mut self, files: impl IntoIterator<Item = &'a str>) {
        let files: Vec<_> = files.into_iter().collect();
        if !files.is_empty() {
            self.warn(format!(
                "the site's judge uses files ({}), and bento uses standard input and output",
                files.join(", ")
            ));
        }
    }

    pub(super) fn add_samples(&mut self, samples: impl IntoIterator<Item = (String, Option<String>)>) {
        // What an interactive problem shows is a dialogue, not an input.
        if self.get("interactive").is_some() {
            return;
        }
        let prefix = if self.origin == Origin::Statement { "sample" } else { "test" };
        for (number, (input, answer)) in (1..).zip(samples) {
            self.cases.push(TaskCase {
                name: format!("{prefix}-{number}"),
                input: Data::Text(input),
                // A heuristic problem's sample shows one output of many.
                answer: answer.filter(|_| !self.is_heuristic()).map(Data::Text),
            });
        }
    }

    pub(super) fn add_case(&mut self, case: Case) {
        self.cases.push(TaskCase {
            name: case_name(&case.name),
            input: Data::File(case.input),
            answer: case.answer.map(Data::File),
        });
    }

    /// Makes `file`, a path among the tools, the program of `role`.
    pub(super) fn set_helper(&mut self, role: crate::Role, file: &Path) {
        let file = file.to_string_lossy().replace('\\', "/");
        self.set(role.key(), format!("{TOOLS}/{file}"));
    }

    pub(super) fn is_heuristic(&self) -> bool {
        let address = self.get("url").and_then(Address::parse);
        self.get("objective").is_some() || address.is_some_and(|it| it.is_heuristic())
    }
}
