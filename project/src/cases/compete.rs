//! cargo-compete's test suites: one YAML file for each problem.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use bento_judge::{Case, CleanFile};
use yaml_rust2::{Yaml, YamlLoader};

use crate::{Error, project::join};

#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// As keys and values of `problem.toml`.
    pub settings: Vec<(&'static str, String)>,
    /// A Bash script that runs the suite's own checker by the `oj` protocol.
    pub checker: Option<String>,
    /// The cases that the file itself holds.
    pub texts: Vec<TextCase>,
    /// The cases that `extend` finds.
    pub files: Vec<Case>,
    /// Whether `extend` also asks for the contest's own tests, which bento does not download.
    pub wants_system_tests: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextCase {
    /// Unique in its suite, and safe as a file name.
    pub name: String,
    pub input: String,
    pub answer: Option<String>,
}

impl Suite {
    /// Reads the file at `path`, which errors call `shown`.
    pub fn read(path: &Path, shown: &str) -> Result<Self, Error> {
        let bytes = CleanFile::bytes(&fs::read(path).map_err(Error::file("read", path))?);
        let invalid = |place: String, cause: String| Error::Invalid {
            place,
            cause,
            help: Some("bento reads this file as a test suite of cargo-compete; mend it or move it away".to_owned()),
        };
        let documents = YamlLoader::load_from_str(&String::from_utf8_lossy(&bytes))
            .map_err(|error| invalid(format!("{shown}:{}", error.marker().line()), error.info().to_owned()))?;
        let folder = path.parent().unwrap_or(path);
        Self::from_yaml(documents.first().unwrap_or(&Yaml::Null), folder)
            .map_err(|cause| invalid(shown.to_owned(), cause))
    }

    fn from_yaml(yaml: &Yaml, folder: &Path) -> Result<Self, String> {
        let mut suite = Self::default();
        match yaml["type"].as_str() {
            Some("Batch" | "Unsubmittable") => {}
            Some("Interactive") => suite.settings.push(("interactive", "true".to_owned())),
            _ => return Err("`type` must be `Batch`, `Interactive` or `Unsubmittable`".to_owned()),
        }
        if let Some(text) = scalar(&yaml["timelimit"]) {
            let milliseconds =
                milliseconds(&text).ok_or_else(|| format!("`{text}` is not a time such as `2s 500ms`"))?;
            suite.settings.push(("time-limit", format!("{milliseconds}ms")));
        }
        suite.read_match(&yaml["match"])?;
        for case in list(yaml, "cases")? {
            suite.read_case(case)?;
        }
        for source in list(yaml, "extend")? {
            match source["type"].as_str() {
                Some("Text") => suite.files.extend(text_files(source, folder)?),
                Some("SystemTestCases") => suite.wants_system_tests = true,
                _ => return Err("the `type` of an entry of `extend` must be `Text` or `SystemTestCases`".to_owned()),
            }
        }
        Ok(suite)
    }

    fn read_match(&mut self, rule: &Yaml) -> Result<(), String> {
        let compare = match (rule.as_str(), rule["Checker"]["cmd"].as_str()) {
            _ if is_absent(rule) => return Ok(()),
            (Some("Exact"), _) => "exact",
            (Some("Lines"), _) => "lines",
            (Some("SplitWhitespace"), _) => "tokens",
            (_, Some(command)) => {
                self.settings.push(("protocol", "oj".to_owned()));
                let variables = "export INPUT=\"$1\" ACTUAL_OUTPUT=\"$2\" EXPECTED_OUTPUT=\"$3\"";
                self.checker = Some(format!("#!/usr/bin/env bash\n{variables}\n{command}\n"));
                return Ok(());
            }
            _ if rule["Float"].is_hash() => {
                let mut errors = Vec::new();
                for text in ["absolute_error", "relative_error"].iter().filter_map(|key| scalar(&rule["Float"][*key])) {
                    errors.push(text.parse::<f64>().map_err(|_| format!("`{text}` is not an error such as 1e-6"))?);
                }
                // bento has one figure for both kinds of error, and takes the stricter.
                let least = errors.into_iter().filter(|&error| error > 0.0).reduce(f64::min);
                self.settings.extend(least.map(|error| ("tolerance", format!("{error:e}"))));
                "tokens"
            }
            _ => {
                return Err("`match` must be `Exact`, `SplitWhitespace`, `Lines`, `Float` or `Checker`".to_owned());
            }
        };
        self.settings.push(("compare", compare.to_owned()));
        Ok(())
    }

    fn read_case(&mut self, case: &Yaml) -> Result<(), String> {
        let number = self.texts.len() + 1;
        let given = scalar(&case["name"]).unwrap_or_else(|| number.to_string());
        refuse_overrides(case, &format!("case `{given}`"))?;
        let mut name: String =
            given.chars().take(60).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
        while name.is_empty() || self.texts.iter().any(|other| other.name.eq_ignore_ascii_case(&name)) {
            name += &format!("_{number}");
        }
        let input = scalar(&case["in"]).ok_or_else(|| format!("case `{given}` has no text under `in`"))?;
        let answer = scalar(&case["out"]);
        if answer.is_none() && !is_absent(&case["out"]) {
            return Err(format!("`out` of case `{given}` is not a text"));
        }
        self.texts.push(TextCase { name, input, answer });
        Ok(())
    }
}

/// Pairs the inputs and answers of a `Text` source by their stems.
fn text_files(source: &Yaml, folder: &Path) -> Result<Vec<Case>, String> {
    refuse_overrides(source, "an entry of `extend`")?;
    let base = join(folder, Path::new(source["path"].as_str().ok_or("an entry of `extend` has no `path`")?));
    let find = |key: &str| -> Result<BTreeMap<String, PathBuf>, String> {
        let Some(pattern) = source[key].as_str() else {
            return Ok(BTreeMap::new());
        };
        let whole = format!("{}/{}", glob::Pattern::escape(&base.to_string_lossy()), pattern.trim_start_matches('/'));
        let mut files = BTreeMap::new();
        for path in glob::glob(&whole).map_err(|error| format!("`{pattern}`: {}", error.msg))?.flatten() {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if let Some(other) = files.insert(stem, path) {
                return Err(format!("{} has the same stem as another file of `{pattern}`", other.display()));
            }
        }
        Ok(files)
    };
    let mut answers = find("out")?;
    let cases =
        find("in")?.into_iter().map(|(name, input)| Case { answer: answers.remove(&name), name, input }).collect();
    match answers.into_values().next() {
        Some(answer) => Err(format!("{} has no input", answer.display())),
        None => Ok(cases),
    }
}

fn refuse_overrides(yaml: &Yaml, what: &str) -> Result<(), String> {
    match ["timelimit", "match"].into_iter().find(|key| !is_absent(&yaml[*key])) {
        Some(key) => Err(format!("{what} has its own `{key}`, but bento judges all cases of a problem alike")),
        None => Ok(()),
    }
}

fn list<'a>(yaml: &'a Yaml, key: &str) -> Result<&'a [Yaml], String> {
    match &yaml[key] {
        Yaml::Array(items) => Ok(items),
        other if is_absent(other) => Ok(&[]),
        _ => Err(format!("`{key}` must be a list")),
    }
}

fn is_absent(yaml: &Yaml) -> bool {
    yaml.is_null() || yaml.is_badvalue()
}

fn scalar(yaml: &Yaml) -> Option<String> {
    match yaml {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(switch) => Some(switch.to_string()),
        _ => None,
    }
}

/// Adds up the parts of a time such as `1m 2s 500ms`.
fn milliseconds(text: &str) -> Option<f64> {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let (mut rest, mut total) = (text.trim(), 0.0);
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let scale = match unit.trim() {
            "us" | "usec" => 0.001,
            "ms" | "msec" | "millis" => 1.0,
            "s" | "sec" | "secs" | "second" | "seconds" => 1000.0,
            "m" | "min" | "mins" | "minute" | "minutes" => 60_000.0,
            _ => return None,
        };
        total += number.parse::<f64>().ok()? * scale;
        rest = after;
    }
    (total > 0.0).then_some(total)
}
