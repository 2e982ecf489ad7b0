//! All that helps to understand one case's verdict.

use bento_judge::{CaseResult, Verdict};

use super::{INDENT, block, difference};
use crate::terminal::{
    self,
    style::{BOLD, DIM},
};

const INPUT_LINES: usize = 15;
const OUTPUT_LINES: usize = 10;
/// The output of an unchecked case is there to be checked by eye.
const UNCHECKED_LINES: usize = 40;

/// The input, the difference or output or dialogue, standard error, and what to try next.
pub fn details(result: &CaseResult, width: usize) -> String {
    let mut text = block::file("input", &result.case.input, true, INPUT_LINES, width);
    text += &evidence(result, width);
    text += &block::block("judge's message", &result.feedback.bytes, width);
    text += &block::block("standard error", &result.execution.stderr.bytes, width);
    let is_output_named = result.difference.is_none() && result.dialogue.is_none();
    let is_stderr_long = result.execution.stderr.bytes.iter().filter(|&&byte| byte == b'\n').nth(24).is_some();
    for (name, path) in [
        ("full output", result.output.as_ref().filter(|_| !is_output_named)),
        ("full standard error", result.stderr_file.as_ref().filter(|_| is_stderr_long)),
        ("picture", result.picture.as_ref()),
    ] {
        text.extend(path.map(|path| format!("{INDENT}{DIM}{name}: {}{DIM:#}\n", terminal::path(path))));
    }
    text + &result.hint.as_deref().map(hint).unwrap_or_default()
}

pub fn hint(hint: &str) -> String {
    format!("{INDENT}{BOLD}hint:{BOLD:#} {hint}\n")
}

fn evidence(result: &CaseResult, width: usize) -> String {
    if let Some(found) = &result.difference {
        return difference(found, width);
    }
    if let Some(dialogue) = &result.dialogue {
        return block::dialogue(dialogue, width);
    }
    let rows = if result.verdict == Verdict::Unchecked { UNCHECKED_LINES } else { OUTPUT_LINES };
    let output = result.output.as_ref().map(|path| block::file("output", path, false, rows, width));
    let answer =
        result.case.answer.as_ref().filter(|_| matches!(result.verdict, Verdict::WrongAnswer | Verdict::Unchecked));
    let answer = answer.map(|path| block::file("stored answer", path, true, rows, width));
    output.into_iter().chain(answer).collect()
}
