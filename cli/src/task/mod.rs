//! From NAME and flags to programs that can run. Every command that runs or bundles a solution starts here.

mod programs;

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};
use bento_compiler::{Compiler, Notice, Source, Submission};
use bento_judge::{Case, Cases, Command, Size};
use bento_project::{Problem, Project, Settings, Solution};
pub use programs::{JUDGING, Programs, Runnable, show_warnings};

use crate::{
    error::Failure,
    flags::Pairs,
    terminal::{
        self, escape, escape_lines,
        style::{BOLD, DIM},
    },
};

/// The arguments that say what to run.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Selection {
    /// A target's name, a source file or an executable [default: the solution edited last]
    pub name: Option<String>,
    /// Use this problem's cases, settings and helpers
    #[arg(long, value_name = "NAME")]
    pub problem: Option<String>,
    /// Run this command line instead, split by shell quoting rules. NAME is then the problem
    #[arg(long, value_name = "COMMAND")]
    pub cmd: Option<String>,
}

/// A solution with its problem and settings.
pub struct Task<'a> {
    pub project: &'a Project,
    /// The solution's name, or its command line.
    pub name: String,
    pub subject: Subject,
    pub problem: Problem,
    pub settings: Settings,
}

pub enum Subject {
    Solution(Solution),
    Command(Command),
}

impl Selection {
    pub fn project(&self) -> Result<Project> {
        Ok(Project::find_for(self.name.as_deref())?)
    }

    /// Finds what the arguments stand for, and says so if that took a guess. `cases` is what `--cases` names.
    pub fn task<'a>(&self, project: &'a Project, cases: Option<&Path>, flags: &Pairs) -> Result<Task<'a>> {
        let (name, subject, problem) =
            self.resolve(project, cases).inspect_err(|error| self.discard_stale(project, error))?;
        if matches!(&subject, Subject::Solution(solution) if solution.is_guess) {
            let reason = if self.name.is_none() { ", which was edited last" } else { "" };
            noteln!("{DIM}taking {}{reason}{DIM:#}", escape(&name));
        }
        let settings = project.settings(Some(&problem), flags)?;
        Ok(Task { project, name, subject, problem, settings })
    }

    /// Like [`Self::task`], silently and without reading any settings.
    pub fn resolve(&self, project: &Project, cases: Option<&Path>) -> Result<(String, Subject, Problem)> {
        let named = |name: &Option<String>| name.as_deref().map(|name| project.problem(name)).transpose();
        let Some(line) = &self.cmd else {
            let solution = project.solution(self.name.as_deref())?;
            let problem = named(&self.problem)?.unwrap_or_else(|| solution.problem.clone());
            return Ok((solution.name.clone(), Subject::Solution(solution), problem));
        };
        let problem = match (named(&self.problem.clone().or(self.name.clone()))?, cases) {
            (Some(problem), _) => problem,
            (None, Some(folder)) => project.problem_at(folder),
            (None, None) => match project.solution(None) {
                Ok(solution) => solution.problem,
                Err(_) => project.problem_at(Path::new("cases")),
            },
        };
        Ok((line.clone(), Subject::Command(Command::parse(line)?), problem))
    }

    /// A manifest that Cargo rejects stops the bundling before it starts, and the old bundle must go all the same.
    fn discard_stale(&self, project: &Project, error: &anyhow::Error) {
        let is_plain = |name: &&String| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        if let (Some(bento_project::Error::Cargo(_)), Some(name), None) =
            (error.downcast_ref(), self.name.as_ref().filter(is_plain), &self.cmd)
        {
            let _ = Submission::discard(&project.root().join("submissions").join(format!("{name}.rs")));
        }
    }
}

impl<'a> Task<'a> {
    pub fn of(project: &'a Project, solution: Solution, flags: &Pairs) -> Result<Self> {
        Ok(Self {
            project,
            name: solution.name.clone(),
            problem: solution.problem.clone(),
            settings: project.settings(Some(&solution.problem), flags)?,
            subject: Subject::Solution(solution),
        })
    }

    /// `None` for `--cmd`.
    pub fn source(&self) -> Option<&Source> {
        match &self.subject {
            Subject::Solution(solution) => Some(&solution.source),
            Subject::Command(_) => None,
        }
    }

    /// Where the bundle goes. Only a Cargo target has one.
    pub fn submission_path(&self) -> Option<PathBuf> {
        match &self.subject {
            Subject::Solution(solution @ Solution { source: Source::Target(_), .. }) => {
                Some(self.project.submission(solution))
            }
            _ => None,
        }
    }

    /// The compiler for the solution. Its notices are printed.
    pub fn compiler(&self) -> Compiler {
        Compiler { listener: show_notice, ..self.project.compiler(&self.settings) }
    }

    /// The cases at `path`, or else the problem's. There is at least one; files that are no case are named.
    pub fn cases(&self, path: Option<&Path>) -> Result<Cases> {
        let cases = match path {
            Some(path) => self.project.cases_at(path)?,
            None => self.project.cases(&self.problem)?,
        };
        cases.skipped.iter().for_each(|skipped| warn!("{skipped}"));
        Ok(cases)
    }

    /// A folder in the cache for this solution's files of one `kind`, such as `out`.
    pub fn folder(&self, kind: &str) -> PathBuf {
        folder(self.project, &self.subject, &self.problem, kind)
    }

    /// A report's first line: what runs, and how it was built.
    pub fn heading(&self, submission: Option<&Submission>) -> String {
        let mut parts = vec![format!("{BOLD}{}{BOLD:#}", escape(&self.name))];
        if let (Some(path), Some(submission)) = (self.submission_path(), submission) {
            parts.extend([terminal::path(&path), Size(submission.text().len() as u64).rounded()]);
            parts.extend(submission.is_minified.then(|| "minified".to_owned()));
            parts.extend(self.settings.site.as_ref().map(|site| escape(&site.name)));
        }
        parts.extend((self.settings.debug && self.source().is_some()).then(|| "debug build".to_owned()));
        parts.join("  ")
    }

    /// The problem's page.
    pub fn url(&self) -> Result<&str> {
        match &self.settings.url {
            Some(url) => Ok(url),
            None => {
                let file = terminal::path(&self.problem.settings_file());
                bail!(
                    Failure::new(format!("the page of `{}` is not known", self.problem.name))
                        .help(format!("add `url = \"https://…\"` to {file}"))
                )
            }
        }
    }
}

/// [`Task::folder`], for a caller without settings.
pub fn folder(project: &Project, subject: &Subject, problem: &Problem, kind: &str) -> PathBuf {
    let owner = match subject {
        Subject::Solution(solution) => &solution.name,
        Subject::Command(_) => &format!("{}-cmd", problem.name.trim_start_matches('/')),
    };
    project.cache().join(kind).join(owner)
}

/// The help for a case's name that matches nothing.
pub fn some_names(cases: &[Case]) -> String {
    let names: Vec<_> = cases.iter().take(8).map(|case| case.name.as_str()).collect();
    match cases.len() - names.len() {
        0 => format!("the cases are {}", names.join(", ")),
        more => format!("the cases are {} and {more} more", names.join(", ")),
    }
}

fn show_notice(notice: &Notice) {
    match notice {
        Notice::Progress(step) => terminal::status(step),
        Notice::Note(note) => noteln!("{BOLD}note:{BOLD:#} {}", escape_lines(note)),
        Notice::Warning(warning) => warn!("{warning}"),
    }
}
