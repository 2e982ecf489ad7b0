//! A Polygon package, as its `problem.xml` describes it.

use std::path::{Path, PathBuf};

use bento_compiler::Language;
use bento_judge::Case;
use roxmltree::{Document, Node};

use super::files_in;
use crate::{
    Error, Role,
    import::{
        naming::{case_name, pattern, word},
        place::Place,
        task::{Data, Origin, Task},
    },
};

pub const MANIFEST: &str = "problem.xml";
const MAIN_TESTSET: &str = "tests";
const MOST_TESTS: usize = 100_000;
const FULL_PACKAGE: &str = "download the full package (Linux or Windows), which holds every test";

pub fn read(folder: &Place) -> Result<Task, Error> {
    let manifest = folder.join(MANIFEST);
    let help = "bento reads this file as Polygon writes it; download the package again";
    let text = manifest.text()?;
    let document = Document::parse(text.trim_start()).map_err(|cause| manifest.invalid(cause, help))?;
    let problem = document.root_element();
    let mut testsets = below(problem, "judging/testset");
    testsets.sort_by_key(|testset| testset.attribute("name") != Some(MAIN_TESTSET));
    let main = *testsets.first().ok_or_else(|| manifest.invalid("it has no <testset> under <judging>", help))?;

    let mut package = Package { folder, task: Task::new(Origin::Package) };
    package.read_heading(problem, main);
    for testset in testsets {
        let group = testset.attribute("name").filter(|_| testset != main);
        package.read_tests(testset, group)?;
    }
    package.read_helpers(problem)?;
    Ok(package.task)
}

struct Package<'a> {
    folder: &'a Place,
    task: Task,
}

impl Package<'_> {
    fn read_heading(&mut self, problem: Node, testset: Node) {
        self.task.name = problem.attribute("short-name").map(word);
        let names = below(problem, "names/name");
        let english = names.iter().find(|name| name.attribute("language") == Some("english"));
        let title = english.or(names.first()).and_then(|name| name.attribute("value"));
        self.task.set_title(title.unwrap_or_default());
        self.task.set_time_limit(&format!("{}ms", value(testset, "time-limit")));
        self.task.set_size("memory-limit", &format!("{}B", value(testset, "memory-limit")));
        let files = ["input-file", "output-file"].map(|key| testset.parent()?.attribute(key));
        let files = files.into_iter().flatten();
        self.task.warn_of_files(files.filter(|file| !["", "stdin", "stdout"].contains(file)));
    }

    fn read_tests(&mut self, testset: Node, group: Option<&str>) -> Result<(), Error> {
        let count = value(testset, "test-count").parse().unwrap_or(below(testset, "tests/test").len());
        let (mut no_input, mut no_answer) = (0, 0);
        for number in 1..=count.min(MOST_TESTS) {
            let file = |key| self.file(&numbered(value(testset, key), number));
            let Some(input) = file("input-path-pattern")? else {
                no_input += 1;
                continue;
            };
            let answer = file("answer-path-pattern")?.or_else(|| self.example_answer(&input));
            no_answer += usize::from(answer.is_none());
            let name = group.map_or_else(|| format!("{number:02}"), |group| format!("{group}/{number:02}"));
            self.task.add_case(Case { name, input, answer });
        }
        for (missing, part) in [(no_input, "input"), (no_answer, "answer")] {
            if missing > 0 {
                self.task.warn(format!("the package has no {part} for {missing} of {count} tests; {FULL_PACKAGE}"));
            }
        }
        Ok(())
    }

    /// A package without answers still has those that its statement shows.
    fn example_answer(&self, input: &Path) -> Option<PathBuf> {
        let text = |path: &Path| Place { path: path.to_owned(), shown: PathBuf::new() }.text().ok();
        let statements = self.folder.path.join("statements");
        let mut answers = files_in(&statements).into_iter().map(|file| statements.join(file));
        answers.find(|answer| {
            answer.extension().is_some_and(|it| it == "a") && text(&answer.with_extension("")) == text(input)
        })
    }

    fn read_helpers(&mut self, problem: Node) -> Result<(), Error> {
        let interactor = below(problem, "assets/interactor").pop();
        if let Some(interactor) = interactor {
            self.task.set("interactive", "true");
            self.take_helper(Role::Interactor, interactor)?;
        }
        let Some(checker) = below(problem, "assets/checker").pop() else {
            return Ok(());
        };
        // The judge does what the usual standard checkers do, with nothing to compile and a better report.
        match checker.attribute("name").filter(|_| interactor.is_none()) {
            Some("std::wcmp.cpp" | "std::ncmp.cpp" | "std::hcmp.cpp") => self.task.set("compare", "tokens"),
            Some("std::yesno.cpp" | "std::nyesno.cpp") => self.task.set("ignore-case", "true"),
            Some("std::rcmp4.cpp") => self.task.set_tolerance(1e-4),
            Some("std::rcmp6.cpp") => self.task.set_tolerance(1e-6),
            Some("std::rcmp9.cpp") => self.task.set_tolerance(1e-9),
            _ => self.take_helper(Role::Checker, checker)?,
        }
        Ok(())
    }

    /// Takes the program's source, and the headers of the package, such as `testlib.h`.
    fn take_helper(&mut self, role: Role, asset: Node) -> Result<(), Error> {
        let mut sources = Vec::new();
        for node in below(asset, "source").into_iter().chain(below(asset, "copy")) {
            sources.extend(self.file(node.attribute("path").unwrap_or_default())?);
        }
        let Some(source) = sources.into_iter().find(|source| Language::of(source).is_some()) else {
            self.task.warn(format!(
                "the package has no {role} in Rust, C, C++, Python or Java; build it, and set `{role}` to the executable"
            ));
            return Ok(());
        };
        let resources = self.folder.path.join("files");
        for header in files_in(&resources) {
            if header.extension().is_some_and(|it| it == "h" || it == "hpp") {
                self.task.tools.insert(header.clone(), Data::File(resources.join(header)));
            }
        }
        let name = PathBuf::from(case_name(&source.file_name().unwrap_or_default().to_string_lossy()));
        self.task.set_helper(role, &name);
        self.task.set("protocol", "testlib");
        self.task.tools.insert(name, Data::File(source));
        Ok(())
    }

    /// A file that the manifest names, if it is there.
    fn file(&self, path: &str) -> Result<Option<PathBuf>, Error> {
        let path = path.replace('\\', "/");
        if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
            let cause = format!("`{path}` would lie outside the package");
            return Err(self.folder.join(MANIFEST).invalid(cause, "mend that path"));
        }
        Ok(Some(self.folder.path.join(path)).filter(|file| file.is_file()))
    }
}

/// The elements at a path of tags, each a direct child of the one before.
fn below<'a, 'text>(node: Node<'a, 'text>, path: &str) -> Vec<Node<'a, 'text>> {
    path.split('/').fold(vec![node], |nodes, tag| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(tag)).collect()
    })
}

fn value<'a>(node: Node<'a, '_>, tag: &str) -> &'a str {
    below(node, tag).first().and_then(Node::text).unwrap_or_default().trim()
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(form: &str, number: usize) -> String {
    let fill = |parts: &regex_lite::Captures| format!("{number:0width$}", width = parts[1].parse().unwrap_or(0));
    pattern(r"%0?(\d?)d").replace(form, fill).into_owned()
}
