//! A package in Kattis's format, in its legacy version or a later one.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use bento_compiler::Language;
use bento_judge::{Case, Skipped, find_cases};
use yaml_rust2::{Yaml, YamlLoader};

use super::files_in;
use crate::{
    Error, Role,
    import::{
        invalid,
        naming::pattern,
        place::Place,
        task::{Data, Origin, Task},
    },
};

pub const MANIFEST: &str = "problem.yaml";
/// What the format says that a judge usually allows.
const USUAL_MEMORY: &str = "2048";
const VALIDATOR: &str = "validator";

pub fn is_package(folder: &Path) -> bool {
    let has = |path: &str| folder.join(path).exists();
    has(MANIFEST) || has("data/secret") || has("domjudge-problem.ini")
}

pub fn read(folder: &Place) -> Result<Task, Error> {
    let manifest = yaml(&folder.join(MANIFEST))?;
    let mut task = Task::new(Origin::Package);
    let name = &manifest["name"];
    let first_name = name.as_hash().and_then(|names| names.values().next()?.as_str());
    task.set_title(name.as_str().or(name["en"].as_str()).or(first_name).unwrap_or_default());
    read_limits(&mut task, folder, &manifest["limits"]);
    let cases = read_cases(&mut task, folder)?;
    let flags = flags(&mut task, folder, &manifest, &cases)?;
    cases.into_iter().for_each(|case| task.add_case(case));

    let kinds = [words(&manifest["type"]), words(&manifest["validation"])].concat();
    let is = |kind: &str| kinds.iter().any(|it| it == kind);
    for kind in ["multi-pass", "submit-answer"].into_iter().filter(|kind| is(kind)) {
        task.warn(format!("bento cannot judge a {kind} problem"));
    }
    if is("interactive") {
        task.set("interactive", "true");
        take_validator(&mut task, folder, Role::Interactor, &flags);
    } else if is("custom") || !is("default") && folder.path.join("output_validator").exists() {
        take_validator(&mut task, folder, Role::Checker, &flags);
    } else {
        follow_default_validator(&mut task, &flags);
    }
    Ok(task)
}

fn read_limits(task: &mut Task, folder: &Place, limits: &Yaml) {
    let text = |name: &str| folder.join(name).text().unwrap_or_default();
    let given = words(&limits["time_limit"]).pop();
    let noted = || text(".timelimit").split_whitespace().next().map(str::to_owned);
    let domjudge = || {
        let line = pattern(r#"(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)"#);
        Some(line.captures(&text("domjudge-problem.ini"))?[1].to_owned())
    };
    match given.or_else(noted).or_else(domjudge) {
        Some(seconds) => task.set_time_limit(&seconds),
        None => task.warn("the package gives no time limit; set `time-limit` in problem.toml"),
    }
    task.set_size("memory-limit", words(&limits["memory"]).first().map_or(USUAL_MEMORY, String::as_str));
    if let Some(mebibytes) = words(&limits["output"]).first() {
        task.set_size("output-limit", mebibytes);
    }
}

fn read_cases(task: &mut Task, folder: &Place) -> Result<Vec<Case>, Error> {
    let mut cases = Vec::new();
    for group in ["sample", "secret"] {
        let path = folder.path.join("data").join(group);
        if !path.is_dir() {
            continue;
        }
        let found = find_cases(&path, &path)?;
        for skipped in found.skipped.iter().filter(|it| matches!(it, Skipped::AnswerWithoutInput(_))) {
            task.warn(format!("data/{group}: {skipped}"));
        }
        cases.extend(found.cases.into_iter().map(|case| {
            Case {
                name: format!("{group}/{}", case.name),
                // An `.out` file is an example to show, never the answer.
                answer: case.answer.filter(|answer| answer.extension().is_none_or(|it| it != "out")),
                input: case.input,
            }
        }));
    }
    Ok(cases)
}

/// The validator's arguments. bento judges all cases alike, so those of the last secret case stand for all.
fn flags(task: &mut Task, folder: &Place, manifest: &Yaml, cases: &[Case]) -> Result<Vec<String>, Error> {
    let mut flags = Vec::new();
    let mut kinds = BTreeSet::new();
    for case in cases {
        flags = flags_of(folder, &case.input)?;
        kinds.insert(flags.clone());
    }
    if kinds.len() > 1 {
        task.warn(format!("its groups differ in their validator's flags; `{}` is taken for all", flags.join(" ")));
    }
    Ok([words(&manifest["validator_flags"]), flags].concat())
}

/// The nearest file that has any: the case's own, or that of a group around it.
fn flags_of(folder: &Place, input: &Path) -> Result<Vec<String>, Error> {
    let input = input.strip_prefix(&folder.path).unwrap_or(input);
    let groups = input.ancestors().skip(1);
    let groups = groups.flat_map(|group| ["test_group.yaml", "testdata.yaml"].map(|name| group.join(name)));
    for file in [input.with_extension("yaml")].into_iter().chain(groups) {
        let settings = yaml(&folder.join(file))?;
        let given = ["output_validator_args", "output_validator_flags"].map(|key| &settings[key]);
        if let Some(flags) = given.into_iter().find(|flags| !flags.is_badvalue()) {
            return Ok(words(flags));
        }
    }
    Ok(Vec::new())
}

fn follow_default_validator(task: &mut Task, flags: &[String]) {
    let has = |flag: &str| flags.iter().any(|it| it == flag);
    task.set("ignore-case", (!has("case_sensitive")).to_string());
    if has("space_change_sensitive") {
        task.set("compare", "exact");
    }
    let after = |flag: &str| flags.windows(2).rfind(|pair| pair[0] == flag)?[1].parse::<f64>().ok();
    let errors = ["float_absolute_tolerance", "float_relative_tolerance"];
    match errors.map(|flag| after(flag).or_else(|| after("float_tolerance"))) {
        [Some(absolute), Some(relative)] => task.set_tolerance(absolute.min(relative)),
        [Some(error), None] | [None, Some(error)] => {
            task.set_tolerance(error);
            task.warn(
                "the package allows only one kind of error, and `tolerance` passes an absolute or a relative one",
            );
        }
        [None, None] => {}
    }
}

/// Takes the validator's files, and finds the one to run among them.
fn take_validator(task: &mut Task, folder: &Place, role: Role, flags: &[String]) {
    let homes = ["output_validator", "output_validators"].map(|name| folder.path.join(name));
    let home = homes.iter().find(|home| home.is_dir()).unwrap_or(&homes[0]);
    let files = files_in(home);
    for file in &files {
        task.tools.insert(Path::new(VALIDATOR).join(file), Data::File(home.join(file)));
    }
    let Some(program) = main_file(task, home, &files) else {
        return task.warn(format!(
            "its output validator is not one program in Rust, C, C++, Python or Java; build it in .tools/{VALIDATOR}, \
             and set `{role}` to the executable and `protocol` to \"kattis\""
        ));
    };
    task.set_helper(role, &Path::new(VALIDATOR).join(program));
    task.set("protocol", "kattis");
    if !flags.is_empty() {
        task.set("validator-flags", flags.join(" "));
    }
}

fn main_file(task: &mut Task, home: &Path, files: &[PathBuf]) -> Option<PathBuf> {
    let sources: Vec<_> = files.iter().filter(|file| Language::of(file).is_some()).collect();
    let entry = pattern(r"\bmain\s*\(|__main__");
    let has_entry = |file: &&&PathBuf| {
        file.file_stem().is_some_and(|stem| stem == "__main__" || stem == "main")
            || std::fs::read(home.join(file)).is_ok_and(|text| entry.is_match(&String::from_utf8_lossy(&text)))
    };
    let main = match sources[..] {
        [] => return files.iter().find(|file| file.ends_with("run")).cloned(),
        [only] => return Some(only.clone()),
        _ => match sources.iter().filter(has_entry).collect::<Vec<_>>()[..] {
            [main] => *main,
            _ => return None,
        },
    };
    if !matches!(Language::of(main), Some(Language::C | Language::Cpp)) {
        return Some(main.clone());
    }
    // bento compiles one file, so that one includes the others. Only a plain path may stand in its text.
    let plain = pattern(r"^[\w./+-]+$");
    let parts = sources.iter().filter(|file| Language::of(file) == Language::of(main));
    let lines = parts.map(|file| Some(format!("#include \"{}\"\n", file.to_str().filter(|it| plain.is_match(it))?)));
    let whole = Path::new("all-sources").with_extension(main.extension()?);
    task.tools.insert(Path::new(VALIDATOR).join(&whole), Data::Text(lines.collect::<Option<_>>()?));
    Some(whole)
}

/// A missing file is an empty one.
fn yaml(file: &Place) -> Result<Yaml, Error> {
    if !file.path.is_file() {
        return Ok(Yaml::Null);
    }
    let mut documents = YamlLoader::load_from_str(&file.text()?).map_err(|error| {
        let place = format!("{}:{}", file.shown.display(), error.marker().line());
        invalid(place, error.info(), Some("mend this line; the file must be YAML"))
    })?;
    match documents.pop().unwrap_or(Yaml::Null) {
        document @ (Yaml::Hash(_) | Yaml::Null) => Ok(document),
        Yaml::BadValue => Ok(Yaml::Null),
        _ => Err(file.invalid("it holds no settings", "each line is `key: value`")),
    }
}

/// The words of a text, or of a list.
fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.split_whitespace().map(str::to_owned).collect(),
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        _ => Vec::new(),
    }
}
