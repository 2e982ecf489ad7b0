//! Pairs inputs with answers by their paths alone.

use super::{Case, Cases, Skipped, natural_order};
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

/// Of two answers to one input the earlier kind is taken: in a Kattis package `.out` is not the answer.
const ANSWER_EXTENSIONS: [&str; 6] = ["ans", "out", "a", "ok", "expected", "output"];
const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_FOLDERS: [&str; 5] = ["ans", "answers", "out", "output", "outputs"];
/// In a Kattis package these hold data for its validators.
const NO_TEST_FOLDERS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "valid_output", "input_validators"];
/// In a Polygon package these hold copies of the samples, and tests of its checker and validator.
const POLYGON_FOLDERS: [&str; 3] = ["files", "statements", "statement-sections"];
/// Files that belong with cases, and need no mention.
const COMPANIONS: [&str; 6] =
    ["problem.toml", "problem.yaml", "problem.xml", "testdata.yaml", "test_group.yaml", "readme.md"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    /// The lowest rank is the answer.
    Answer(usize),
}

pub(super) fn pair(mut files: Vec<PathBuf>) -> Cases {
    files.sort();
    let texts: Vec<String> = files.iter().map(|file| file.to_string_lossy().replace('\\', "/")).collect();
    let all: HashSet<&str> = texts.iter().map(String::as_str).collect();
    let mut groups: BTreeMap<String, Vec<(Role, &str, PathBuf)>> = BTreeMap::new();
    let mut strays = Vec::new();
    for (file, text) in files.into_iter().zip(&texts) {
        match classify(text, &all) {
            Some((name, role)) => groups.entry(name).or_default().push((role, text, file)),
            None if COMPANIONS.contains(&split(text).1.to_lowercase().as_str()) => {}
            None => strays.push(file),
        }
    }
    let mut found = Cases::default();
    for (name, members) in groups {
        add_group(&mut found, name, members);
    }
    if !strays.is_empty() {
        found.skipped.push(Skipped::NotCases(strays));
    }
    found.cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    found
}

/// Turns the files that share a name into cases.
fn add_group(found: &mut Cases, name: String, mut members: Vec<(Role, &str, PathBuf)>) {
    members.sort_by_key(|(role, ..)| *role);
    let (inputs, answers) = members.split_at(members.partition_point(|(role, ..)| *role == Role::Input));
    let mut answers: Vec<_> = answers.iter().map(|(_, text, file)| (*text, file.clone())).collect();
    let mut used = None;
    for (_, text, input) in inputs {
        // `1.in` and `in/1.txt` are two cases: each goes by its path, and takes an answer of its own layout.
        let is_alone = inputs.len() == 1;
        let own = answers.iter().position(|(answer, _)| is_alone || layout_of(answer) == layout_of(text));
        let answer = own.map(|index| answers.remove(index).1);
        used = used.or(answer.clone());
        let name = if is_alone { name.clone() } else { (*text).into() };
        found.cases.push(Case { name, input: input.clone(), answer });
    }
    found.skipped.extend(answers.into_iter().map(|(_, file)| match used.clone() {
        Some(used) => Skipped::OtherAnswer { file, used },
        None => Skipped::AnswerWithoutInput(file),
    }));
}

/// What an input and its answer have in common, beside the case's name.
fn layout_of(path: &str) -> (bool, bool, Option<&str>) {
    let (folders, file) = split(path);
    let (_, extension) = split_extension(file);
    let is_sorted = folders.iter().any(|folder| folder_role(folder).is_some());
    let is_plain = extension_role(extension).is_none();
    (is_sorted, extension.is_empty() || extension == "a", is_plain.then_some(extension).filter(|e| !e.is_empty()))
}

/// The name of the case that a file belongs to, and its role in it.
fn classify(path: &str, all: &HashSet<&str>) -> Option<(String, Role)> {
    let (mut folders, file) = split(path);
    let is_polygon_extra =
        all.contains("problem.xml") && folders.first().is_some_and(|folder| POLYGON_FOLDERS.contains(folder));
    if is_polygon_extra || folders.iter().any(|folder| NO_TEST_FOLDERS.contains(folder) || folder.ends_with(".files")) {
        return None;
    }
    let sorted = folders.iter().rposition(|folder| folder_role(folder).is_some());
    let by_folder = sorted.and_then(|index| folder_role(folders.remove(index)));
    let (stem, extension) = split_extension(file);
    let (stem, role) = match (extension_role(extension), by_folder) {
        (Some(role), _) => (stem.into(), role),
        _ if COMPANIONS.contains(&file.to_lowercase().as_str()) => return None,
        (None, Some(role)) => (file.strip_suffix(".txt").unwrap_or(file).into(), role),
        _ if all.contains(format!("{path}.a").as_str()) => (file.into(), Role::Input),
        _ => by_name(file)?,
    };
    let stem: String = stem;
    folders.push(&stem);
    Some((folders.join("/"), role))
}

/// USACO's `I.1` and `O.1`, Polygon's `01`, AtCoder's `0000.txt`, and `1.in.txt` as Notepad saves it.
fn by_name(file: &str) -> Option<(String, Role)> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let file = file.strip_suffix(".txt").unwrap_or(file);
    let (stem, extension) = split_extension(file);
    let (name, role) = match stem {
        "I" | "i" if is_number(extension) => (extension, Role::Input),
        "O" | "o" if is_number(extension) => (extension, Role::Answer(0)),
        _ if is_number(file) => (file, Role::Input),
        _ => (stem, extension_role(extension)?),
    };
    Some((name.into(), role))
}

fn extension_role(extension: &str) -> Option<Role> {
    role(extension, &["in", "input"], &ANSWER_EXTENSIONS)
}

fn folder_role(folder: &str) -> Option<Role> {
    role(folder, &INPUT_FOLDERS, &ANSWER_FOLDERS)
}

fn role(word: &str, inputs: &[&str], answers: &[&str]) -> Option<Role> {
    let position = |words: &[&str]| words.iter().position(|known| known.eq_ignore_ascii_case(word));
    position(inputs).map(|_| Role::Input).or_else(|| position(answers).map(Role::Answer))
}

fn split(path: &str) -> (Vec<&str>, &str) {
    let mut folders: Vec<_> = path.split('/').collect();
    let file = folders.pop().unwrap_or_default();
    (folders, file)
}

fn split_extension(file: &str) -> (&str, &str) {
    file.rsplit_once('.').unwrap_or((file, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as `name=input>answer`, then the notes.
    fn paired(files: &str) -> String {
        let found = pair(files.split(' ').map(PathBuf::from).collect());
        let cases = found.cases.iter().map(|Case { name, input, answer }| {
            format!("{name}={}>{}", input.display(), answer.clone().unwrap_or_default().display())
        });
        cases.chain(found.skipped.iter().map(Skipped::to_string)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn reads_every_layout() {
        for (files, cases) in [
            ("10.in 10.out 2.in 2.ans problem.toml", "2=2.in>2.ans 10=10.in>10.out"),
            (
                "sample/a.b.in sample/a.b.ans secret/g/1.in",
                "sample/a.b=sample/a.b.in>sample/a.b.ans secret/g/1=secret/g/1.in>",
            ),
            ("tests/01 tests/01.a tests/02", "tests/01=tests/01>tests/01.a tests/02=tests/02>"),
            ("big big.a", "big=big>big.a"),
            ("A/in/x.txt A/out/x.txt", "A/x=A/in/x.txt>A/out/x.txt"),
            ("in/x.1 out/x.1 in/x.2 out/x.2", "x.1=in/x.1>out/x.1 x.2=in/x.2>out/x.2"),
            ("in/r_00.in out/r_00.out", "r_00=in/r_00.in>out/r_00.out"),
            ("I.1 O.1 I.10 O.10", "1=I.1>O.1 10=I.10>O.10"),
            ("0000.txt 0001.txt", "0000=0000.txt> 0001=0001.txt>"),
            ("A.IN A.OUT b.in.txt b.out.txt", "A=A.IN>A.OUT b=b.in.txt>b.out.txt"),
        ] {
            assert_eq!(paired(files), cases);
        }
    }

    #[test]
    fn names_all_that_it_leaves_out() {
        for (files, cases) in [
            ("1.in 2.out", "1=1.in> skipped 2.out: an answer with no input"),
            ("1.in 1.out 1.ans", "1=1.in>1.ans skipped 1.out: the answer is 1.ans"),
            ("1.in 1.otu notes.txt", "1=1.in> skipped 1.otu, notes.txt: not named like a case"),
            ("data/invalid_input/1.in", "skipped data/invalid_input/1.in: not named like a case"),
            ("problem.xml files/tests/01", "skipped files/tests/01: not named like a case"),
        ] {
            assert_eq!(paired(files), cases);
        }
    }

    #[test]
    fn two_layouts_with_one_name_stay_apart() {
        assert_eq!(
            paired("1.in 1.out in/1.txt out/1.txt I.1 O.1"),
            "1.in=1.in>1.out I.1=I.1>O.1 in/1.txt=in/1.txt>out/1.txt"
        );
    }
}
