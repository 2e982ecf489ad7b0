//! `bento stress`: find a failing input, shrink it, store it as a case.

use std::{
    fs,
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use bento_judge::{
    CaseResult, Size, TimeLimit, Verdict,
    stress::{self, BrokenHelper, Finding, Helper, Method, Reduced, Search, Stress, Workplace},
};
use bento_project::Role;

use crate::{
    error::Failure,
    exit::Exit,
    flags::{Jobs, SettingsFlags},
    interrupt, report,
    task::{JUDGING, Programs, Selection, Task},
    terminal::{self, escape, style::DIM},
};

const EXAMPLES: &str = "\
Examples:
  bento stress a
  bento stress a --runs 100000
  bento stress a.cpp --gen gen.py --brute slow.py";

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Find a failing input, shrink it, and store it as a case
///
/// PROBLEM-gen makes the inputs. PROBLEM-brute, a checker or an interactor tells whether the solution is right.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// How many seeds to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The longest time to spend on making a failing input smaller
    #[arg(long, value_name = "TIME", default_value = "10s")]
    shrink_time: TimeLimit,
    /// Keep the first failing input as it is
    #[arg(long, conflicts_with = "shrink_time")]
    no_shrink: bool,
    /// Store the case in this folder
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    settings: SettingsFlags,
}

pub fn run(args: Args) -> Result<Exit> {
    let project = args.selection.project()?;
    let task = args.selection.task(&project, args.cases.as_deref(), &args.settings.pairs())?;
    let (programs, stress) = prepare(&task)?;
    outln!("{}\n", heading(&task, &programs));

    let catch = interrupt::catch();
    let folder = work_folder(&task)?;
    let workplace = Workplace { jobs: args.jobs.for_work(usize::MAX), folder: &folder, cancel: &catch.cancel };
    let mut search = search(&stress, &args, &workplace)?;
    let exit = match search.finding.take() {
        None => report_no_failure(&task, &search, catch.cancel.is_cancelled()),
        Some(Finding::BrokenHelper(broken)) => bail!(blame_helper(broken, &programs)),
        Some(Finding::Failure(failure)) if failure.result.verdict == Verdict::JudgeError => {
            bail!(blame_judge(*failure, &programs))
        }
        Some(Finding::Failure(failure)) => {
            let result = reduce(&stress, *failure, &args, &workplace)?;
            store(&task, &programs, result, &args)?;
            Exit::Failed
        }
    };
    // After an error the folder stays, with the input that the error names.
    let _ = fs::remove_dir_all(&folder);
    Ok(if catch.cancel.is_cancelled() { Exit::Interrupted } else { exit })
}

fn prepare(task: &Task) -> Result<(Programs, Stress)> {
    let found = task.helpers(&[Role::Gen, Role::Interactor])?;
    let no_generator = || task.missing(Role::Gen, "has no generator");
    if !found.contains_key(&Role::Gen) {
        bail!(no_generator());
    }
    // With an interactor there is no answer to compute.
    let brute = (!found.contains_key(&Role::Interactor)).then_some(Role::Brute);
    let programs = task.build(&Vec::from_iter(JUDGING.into_iter().chain([Role::Gen]).chain(brute)))?;
    let command = programs.command(Role::Gen).ok_or_else(no_generator)?;
    let stress = Stress {
        judge: task.judge(&programs),
        generator: task.generator(command),
        brute: programs.command(Role::Brute),
    };
    Ok((programs, stress))
}

fn work_folder(task: &Task) -> Result<PathBuf> {
    let parent = task.folder("stress");
    let folder = fs::create_dir_all(&parent).and_then(|()| tempfile::TempDir::with_prefix_in("", &parent));
    Ok(folder.with_context(|| format!("cannot write {}", terminal::path(&parent)))?.keep())
}

fn heading(task: &Task, programs: &Programs) -> String {
    let helpers = programs.helpers.values().map(|helper| escape(&helper.name));
    format!("{}  {DIM}with {}{DIM:#}", task.heading(None), Vec::from_iter(helpers).join(", "))
}

fn search(stress: &Stress, args: &Args, workplace: &Workplace) -> Result<Search> {
    let (start, runs, shown) = (Instant::now(), AtomicU64::new(0), AtomicU64::new(0));
    let on_run = || {
        let runs = runs.fetch_add(1, Ordering::Relaxed) + 1;
        let tick = start.elapsed().div_duration_f64(PROGRESS_INTERVAL) as u64;
        if shown.swap(tick, Ordering::Relaxed) != tick {
            terminal::status(&format!("{runs} of {} runs", args.runs));
        }
    };
    Ok(stress.search(args.seed..args.seed.saturating_add(args.runs), workplace, &on_run)?)
}

fn report_no_failure(task: &Task, search: &Search, is_interrupted: bool) -> Exit {
    let runs = search.accepted + search.unchecked;
    let verdict = if search.accepted > 0 { Verdict::Accepted } else { Verdict::Unchecked };
    let distinct = search.distinct_inputs();
    let variety =
        distinct.filter(|&distinct| (distinct as u64) < runs).map(|distinct| format!(" ({distinct} distinct)"));
    outln!("{}  no failure in {runs} runs{}", report::verdict(verdict), variety.unwrap_or_default());
    if distinct == Some(1) && runs > 1 {
        warn!("every input was the same: the generator must use its first argument as the seed");
    }
    if verdict == Verdict::Unchecked && !is_interrupted {
        let brute = Role::Brute.name_for(&task.problem.name);
        warn!("only crashes and limits were checked; to check answers, write a brute force with `bento new {brute}`");
    }
    verdict.into()
}

/// Shows the first failure at once, then makes it smaller.
fn reduce(stress: &Stress, failure: stress::Failure, args: &Args, workplace: &Workplace) -> Result<CaseResult> {
    let size = |bytes| Size(bytes).rounded();
    let (verdict, before) = (report::verdict(failure.result.verdict), failure.bytes);
    outln!("  {verdict}  seed {}, {} of input", failure.seed, size(before));
    if args.no_shrink || workplace.cancel.is_cancelled() {
        return Ok(failure.result);
    }
    let on_better = |bytes| terminal::status(&format!("shrinking: {}; Ctrl-C keeps this one", size(bytes)));
    on_better(before);
    let Reduced { failure, method, tries, is_finished } =
        stress.reduce(failure, args.shrink_time.0, workplace, &on_better)?;
    let after = size(failure.bytes);
    let outcome = match method {
        Method::Shrinking => format!("shrunk to {after} in {tries} tries"),
        Method::MoreSeeds if failure.bytes == before => {
            format!("no smaller failure among {tries} more seeds")
        }
        Method::MoreSeeds => {
            format!("seed {}, {after}, is the smallest failure among {tries} more seeds", failure.seed)
        }
    };
    let is_cut_short = !is_finished && !workplace.cancel.is_cancelled();
    outln!("  {verdict}  {outcome}{}", if is_cut_short { "; --shrink-time allows more" } else { "" });
    Ok(failure.result)
}

/// Shows the failure and stores its case. Its output goes where `bento test` would keep it.
fn store(task: &Task, programs: &Programs, mut result: CaseResult, args: &Args) -> Result<()> {
    let input = fs::read(&result.case.input)?;
    let answer = result.case.answer.as_ref().map(fs::read).transpose()?;
    let problem = match &args.cases {
        Some(folder) => &task.project.problem_at(folder),
        None => &task.problem,
    };
    let stored = task.project.add_case(problem, "stress", &input, answer.as_deref());
    if let Ok(stored) = &stored {
        result.case = stored.case.clone();
        let folder = task.folder("out");
        fs::create_dir_all(&folder)?;
        for file in [&mut result.output, &mut result.stderr_file, &mut result.picture].into_iter().flatten() {
            let kept = folder.join(&stored.case.name).with_added_extension(file.extension().unwrap_or_default());
            fs::rename(&*file, &kept)?;
            *file = kept;
        }
    }
    programs.translate(&mut result);
    outln!("\n{}", report::details(&result, terminal::report_width()));
    outln!("{}  {}", report::verdict(result.verdict), result.message);
    let stored = stored?;
    let place = terminal::path(&stored.case.input);
    outln!("{} as {place}", if stored.is_new { "stored" } else { "already stored" });
    Ok(())
}

fn blame_helper(mut broken: BrokenHelper, programs: &Programs) -> Failure {
    let role = if broken.helper == Helper::Generator { Role::Gen } else { Role::Brute };
    let helper = &programs.helpers[&role];
    helper.translate(&mut broken.execution.stderr.bytes);
    note!("{}", report::block("standard error", &broken.execution.stderr.bytes, terminal::report_width()));
    let BrokenHelper { helper: kind, seed, cause, .. } = &broken;
    let help = match &broken.input {
        Some(input) => {
            format!("mend it, or have the generator make smaller inputs; this one is {}", terminal::path(input))
        }
        None => format!("the solution did not run; see it fail with `bento run {} -- {seed}`", helper.name),
    };
    Failure::new(format!("the {kind} `{}` failed on seed {seed}: {cause}", helper.name)).help(help)
}

fn blame_judge(mut failure: stress::Failure, programs: &Programs) -> Failure {
    let result = &mut failure.result;
    programs.translate(result);
    noteln!("{}", report::details(result, terminal::report_width()));
    let input = terminal::path(&result.case.input);
    let help = match result.case.answer {
        None if programs.helpers.contains_key(&Role::Checker) => {
            format!("a checker that reads the answer needs a brute force; the input is {input}")
        }
        _ => format!("this is no verdict on the solution; the input is {input}"),
    };
    Failure::new(format!("seed {} could not be judged: {}", failure.seed, result.message)).help(help)
}
