//! A second look at the first WA or RE, in a debug build.

use anyhow::Result;
use bento_compiler::Compiler;
use bento_judge::{CaseResult, Judge, Limits, Runner, TimeLimit, Verdict};

use crate::{
    interrupt, report,
    task::{Programs, Runnable, Task},
    terminal::{self, escape, style::BOLD},
};

/// Checks make a program slower, and the user is waiting: a rerun may take this many time limits.
const SLOWDOWN: u32 = 2;

/// Prints what the debug build adds, if anything. The verdict stands whatever it finds.
pub fn first_failure(task: &Task, programs: &Programs, results: &[CaseResult]) -> Result<()> {
    let is_telling = |result: &&CaseResult| matches!(result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    let (Some(failed), Some(source), false) = (results.iter().find(is_telling), task.source(), task.settings.debug)
    else {
        return Ok(());
    };
    let built = Compiler { debug: true, ..task.compiler() }.build(source);
    terminal::clear_status();
    let debug = match built {
        Ok(program) => Runnable::new(&task.name, program),
        Err(error) => {
            warn!("no debug rerun: {error}; `--debug` shows why");
            return Ok(());
        }
    };
    if debug.command == programs.solution.command {
        return Ok(());
    }
    let limits = task.settings.limits;
    let judge = Judge {
        solution: debug.command.clone(),
        limits: Limits { time: TimeLimit(limits.time.0 * SLOWDOWN), ..limits.for_helper() },
        ..task.judge(programs)
    };
    let catch = interrupt::catch();
    let mut runner = Runner::new(&task.folder("out"), &catch.cancel)?;
    let mut again = judge.judge_case(&mut runner, &failed.case)?;
    debug.translate(&mut again.execution.stderr.bytes);
    out!("{}", findings(failed, &again));
    Ok(())
}

fn findings(release: &CaseResult, debug: &CaseResult) -> String {
    let stderr = &debug.execution.stderr.bytes;
    let says_more = !stderr.is_empty() && *stderr != release.execution.stderr.bytes;
    let differs =
        debug.verdict != release.verdict && matches!(debug.verdict, Verdict::Accepted | Verdict::RuntimeError);
    if !says_more && !differs {
        return String::new();
    }
    let (name, verdict) = (escape(&debug.case.name), report::verdict(debug.verdict));
    let mut text = format!("\n{BOLD}{name} in a debug build:{BOLD:#} {verdict}");
    if differs && !debug.message.is_empty() {
        text += &format!("  {}", debug.message);
    }
    text += "\n";
    if says_more {
        text += &report::block("standard error", stderr, terminal::report_width());
    }
    if debug.verdict == Verdict::Accepted {
        text += &report::hint("look for undefined behaviour, randomness, or work done only in debug code");
    }
    text
}
