//! `bento add`.

mod entry;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, bail};
use bento_judge::{Case, CleanFile, Input, Output, Runner, Streams};
use bento_project::{Project, Role, StoredCase};
use clap::ValueHint::{AnyPath, FilePath};
use entry::Entry;

use crate::{
    error::Failure,
    exit::Exit,
    interrupt,
    task::{Runnable, Selection, Subject, Task},
    terminal::{
        self, escape, escape_bytes,
        style::{BOLD, DIM},
    },
};

const PREFIX: &str = "added";
/// How much of a brute force's answer is shown.
const SHOWN_LINES: usize = 5;
const SHOWN_BYTES: usize = 100;

const EXAMPLES: &str = "\
Examples:
  bento add a                                   type or paste the input, then the answer
  bento add a --input big.txt --answer big.ans
  bento add a --paste --brute                   the clipboard's input, with the answer of a-brute
  bento run a-gen -- 7 | bento add a

With no answer given, the problem's brute force supplies it, if there is one.";

/// Store a case from the terminal, files or the clipboard
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The solution or its problem [default: the solution edited last]
    name: Option<String>,
    /// Take the input from this file [default: standard input]
    #[arg(long, short, alias = "in", value_name = "FILE", value_hint = FilePath)]
    input: Option<PathBuf>,
    /// Take the input from the clipboard
    #[arg(long, alias = "clipboard", conflicts_with = "input")]
    paste: bool,
    /// Take the answer from this file, or with - from standard input
    #[arg(long, short, aliases = ["output", "out"], value_name = "FILE", value_hint = FilePath, group = "answers")]
    answer: Option<PathBuf>,
    /// Take the answer from the clipboard; after --paste, wait for Enter first
    #[arg(long, group = "answers")]
    paste_answer: bool,
    /// Take the answer from a brute force [default: PROBLEM-brute]
    #[arg(long, value_name = "PROGRAM", value_hint = AnyPath, group = "answers")]
    brute: Option<Option<String>>,
    /// Store the input alone
    #[arg(long, group = "answers")]
    no_answer: bool,
    /// The case's name [default: added-1, added-2 and so on]
    #[arg(long = "as", value_name = "CASE")]
    case: Option<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    let project = Project::find_for(args.name.as_deref())?;
    let task = task(&project, &args)?;
    let has_brute = project.helper(&task.problem, Role::Brute, &task.settings)?.is_some();
    if args.brute.is_some() && !has_brute {
        bail!(task.missing(Role::Brute, "has no brute force"));
    }
    let (input, answer) = Entry::new(&args, has_brute)?.read()?;
    // The input is safe before anything slow begins.
    let StoredCase { mut case, is_new } = store(&task, args.case.as_deref(), &input, answer.as_deref())?;
    let from_brute = case.answer.is_none() && has_brute && !args.no_answer;
    if from_brute {
        let answer = brute_answer(&task, &case)
            .with_context(|| format!("{} is stored without an answer", terminal::path(&case.input)));
        project.add_answer(&mut case, &answer?)?;
    }
    show(&task, &case, is_new || from_brute);
    if let (Some(answer), true) = (&case.answer, from_brute) {
        show_start(&fs::read(answer)?);
    }
    Ok(Exit::Done)
}

/// A problem needs no solution to take a case, but it must exist, or a slip would make a new one.
fn task<'a>(project: &'a Project, args: &Args) -> Result<Task<'a>> {
    let flags: Vec<_> = args.brute.clone().flatten().map(|program| ("brute", program)).into_iter().collect();
    let selection = Selection { name: args.name.clone(), ..Selection::default() };
    selection.task(project, None, &flags).or_else(|unknown| {
        let problem = args.name.as_deref().and_then(|name| project.problem(name).ok());
        let problem = problem.filter(|problem| problem.folder.is_dir()).ok_or(unknown)?;
        Ok(Task {
            project,
            name: problem.name.clone(),
            subject: Subject::Command(bento_judge::Command::new(&problem.name)),
            settings: project.settings(Some(&problem), &flags)?,
            problem,
        })
    })
}

fn store(task: &Task, name: Option<&str>, input: &[u8], answer: Option<&[u8]>) -> Result<StoredCase> {
    let (project, problem) = (task.project, &task.problem);
    if let Some(name) = name {
        let case = project.add_named_case(problem, name, input, answer)?;
        let taken =
            || Failure::new(format!("`{}` has a case `{name}` already", problem.name)).help("choose another name");
        return Ok(StoredCase { case: case.ok_or_else(taken)?, is_new: true });
    }
    let mut stored = project.add_case(problem, PREFIX, input, None)?;
    match (answer, &stored.case.answer) {
        (None, _) => Ok(stored),
        (Some(answer), None) => {
            project.add_answer(&mut stored.case, answer)?;
            Ok(StoredCase { is_new: true, ..stored })
        }
        (Some(_), Some(other)) => {
            let second = project.add_case(problem, PREFIX, input, answer)?;
            if second.is_new {
                warn!("{} is another answer to the same input", terminal::path(other));
            }
            Ok(second)
        }
    }
}

fn brute_answer(task: &Task, case: &Case) -> Result<Vec<u8>> {
    let brute: Runnable =
        task.build_helper(Role::Brute)?.ok_or_else(|| task.missing(Role::Brute, "has no brute force"))?;
    let catch = interrupt::catch();
    let mut runner = Runner::new(&task.folder("out"), &catch.cancel)?;
    let (answer, limits) = (runner.scratch().join("answer"), task.settings.limits.for_helper());
    // One answer is worth waiting for, and Ctrl-C ends the wait.
    let limits = bento_judge::Limits { time: bento_judge::TimeLimit::UNLIMITED, ..limits };
    let streams = Streams { stdin: Input::File(&case.input), stdout: Output::File(&answer), stderr: Output::Discard };
    terminal::status(&format!("running {}; Ctrl-C leaves the case without an answer", brute.name));
    let execution = runner.run(&brute.command, &limits, streams);
    terminal::clear_status();
    let mut execution = execution?;
    brute.translate(&mut execution.stderr.bytes);
    if let Some((_, cause)) = execution.fault(&limits) {
        note!("{}", escape_bytes(&execution.stderr.bytes));
        bail!(Failure::new(format!("the brute force failed: {cause}")).help("mend it, and add the same input again"));
    }
    Ok(CleanFile::bytes(&fs::read(&answer)?))
}

fn show(task: &Task, case: &Case, is_new: bool) {
    let answer = case.answer.as_deref().map_or_else(|| "no answer".to_owned(), terminal::path);
    outln!(
        "{BOLD}{}{BOLD:#}  {}  {}  {answer}",
        escape(&task.problem.name),
        if is_new { "stored" } else { "has it already:" },
        terminal::path(&case.input)
    );
}

fn show_start(answer: &[u8]) {
    let mut lines = answer.trim_ascii_end().split(|&byte| byte == b'\n');
    let mut label = "brute force";
    for line in lines.by_ref().take(SHOWN_LINES) {
        let more = if line.len() > SHOWN_BYTES { "…" } else { "" };
        outln!("  {DIM}{label:11}{DIM:#}  {}{more}", escape_bytes(&line[..line.len().min(SHOWN_BYTES)]));
        label = "";
    }
    if lines.next().is_some() {
        outln!("  {label:11}  …");
    }
}
