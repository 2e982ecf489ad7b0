//! Verdicts and differences, for people and as JSON.
//!
//! Nothing here prints: each function returns styled text, in which all that came from a program or a file is escaped.

mod block;
mod details;
mod difference;
pub mod json;
mod line;
mod table;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bento_judge::Verdict;

pub use self::{
    block::block,
    details::{details, hint},
    difference::difference,
    table::Report,
};
use crate::terminal::style::{BAD, GOOD, WARNING};

/// The width to assume when there is no terminal.
pub const DEFAULT_WIDTH: usize = 100;
/// What the details of a case are indented by.
const INDENT: &str = "      ";

/// A verdict's code in its colour.
pub fn verdict(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Unchecked | Verdict::JudgeError => WARNING,
        _ => BAD,
    };
    format!("{style}{verdict}{style:#}")
}

pub fn duration(time: Duration) -> String {
    match time.as_millis() {
        ..10_000 => format!("{:.0} ms", time.as_secs_f64() * 1e3),
        _ => format!("{:.1} s", time.as_secs_f64()),
    }
}

/// `1 line`, `2 lines`.
fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
