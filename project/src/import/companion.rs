//! The JSON of Competitive Companion, and CPH's `.prob`, which has the same fields.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::{
    naming::{anonymous, word},
    task::{Data, Origin, Task},
};
use crate::Role;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a problem")]
struct Problem {
    name: Option<String>,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// Milliseconds.
    time_limit: Option<Value>,
    /// Megabytes.
    memory_limit: Option<Value>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
    /// Only CPH has this and the next.
    src_path: Option<String>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a test with its input and output")]
struct Test {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    pattern: Option<String>,
}

/// One problem, a list of them, or several in a row. `file` is `None` for a request, which may name no other file.
pub(super) fn read(text: &str, file: Option<&Path>) -> Result<Vec<Task>, serde_json::Error> {
    // The extension sends this line first to one of its ports.
    let json = text.strip_prefix("json").unwrap_or(text);
    let problems: Vec<Problem> = if json.trim_start().starts_with('[') {
        serde_json::from_str(json)?
    } else {
        serde_json::Deserializer::from_str(json).into_iter().collect::<Result<_, _>>()?
    };
    Ok(problems.into_iter().map(|problem| problem.into_task(file)).collect())
}

impl Problem {
    fn into_task(self, file: Option<&Path>) -> Task {
        let source = self.src_path.as_deref().filter(|_| file.is_some());
        let is_cph = source.is_some();
        let mut task = Task::new(if is_cph { Origin::Collection } else { Origin::Statement });
        let title = self.name.unwrap_or_default();
        task.name = match source.map(base_name) {
            Some(name) => Some(word(name.rsplit_once('.').map_or(name, |(stem, _)| stem))),
            None if file.is_some() => None,
            None => Some(anonymous(&format!("{}\n{title}", self.group.unwrap_or_default()))),
        };
        task.set_title(&title);
        task.set_url(self.url.as_deref().unwrap_or_default());
        if let Some(limit) = self.time_limit {
            task.set_time_limit(&format!("{}ms", number(&limit)));
        }
        if let Some(limit) = self.memory_limit {
            task.set_size("memory-limit", &format!("{}MiB", number(&limit)));
        }
        if self.interactive == Some(true) {
            task.set("interactive", "true");
        }
        let streams = self.input.iter().chain(&self.output);
        task.warn_of_files(streams.filter_map(|it| it.file_name.as_deref().or(it.pattern.as_deref())));
        // In CPH an empty box is an answer that nobody has filled in.
        let answer = |output: Option<String>| output.filter(|text| !is_cph || !text.trim().is_empty());
        task.add_samples(self.tests.into_iter().map(|test| (test.input, answer(test.output))));
        if let (Some(checker), Some(file)) = (self.custom_checker_path.filter(|it| !it.trim().is_empty()), file) {
            take_checker(&mut task, &checker, file);
        }
        task
    }
}

/// The stored path goes stale when the folder moves, and may lead anywhere, so only its last part is used.
fn take_checker(task: &mut Task, stored: &str, file: &Path) {
    let mut beside = file.ancestors().skip(1).take(2).map(|folder| folder.join(base_name(stored.trim())));
    match beside.find(|path| path.is_file() && path.extension().is_some_and(|it| it == "py")) {
        Some(path) => {
            task.tools.insert("checker.py".into(), Data::File(path));
            task.set_helper(Role::Checker, Path::new("checker.py"));
            task.set("protocol", "oj");
        }
        None => task.warn(format!(
            "the checker {stored} is not beside the solution; set `checker` to it, and `protocol` to \"oj\""
        )),
    }
}

/// Of a path from any system.
fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\', ':']).next().unwrap_or(path)
}

fn number(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
