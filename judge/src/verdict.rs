use crate::{Captured, Case, Dialogue, Difference, Execution};
use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// A checker, interactor or scorer failed.
    JudgeError,
    /// It ran, with nothing to check it by.
    Unchecked,
}

impl Verdict {
    pub const ALL: [Self; 9] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
        Self::JudgeError,
        Self::Unchecked,
    ];

    /// JE if any is, else the first failure, else AC if any is, else UNCHECKED.
    pub fn overall(verdicts: impl IntoIterator<Item = Self>) -> Self {
        let rank = |verdict: &Self| match verdict {
            Self::JudgeError => 0,
            Self::Accepted => 2,
            Self::Unchecked => 3,
            _ => 1,
        };
        verdicts.into_iter().min_by_key(rank).unwrap_or(Self::Unchecked)
    }

    /// Anything but AC and UNCHECKED.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Unchecked)
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
            Self::Unchecked => "UNCHECKED",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

/// All that is known about one run on one case.
#[derive(Clone, Debug)]
pub struct CaseResult {
    pub case: Case,
    pub verdict: Verdict,
    /// One line that explains the verdict, safe to print. May be empty.
    pub message: String,
    /// What to try next.
    pub hint: Option<String>,
    /// From a scorer, an `ahc` interactor or a checker that gives points. Only an AC has one.
    pub score: Option<f64>,
    /// The solution's time, memory, ending and standard error.
    pub execution: Execution,
    pub difference: Option<Box<Difference>>,
    pub dialogue: Option<Dialogue>,
    /// All that the checker, interactor or scorer said, when `message` does not hold it all.
    pub feedback: Captured,
    /// The solution's standard output, if it was kept.
    pub output: Option<PathBuf>,
    /// The solution's standard error, if it wrote any and it was kept.
    pub stderr_file: Option<PathBuf>,
    /// What the scorer drew (`.html` or `.svg`), if it was kept.
    pub picture: Option<PathBuf>,
}

#[cfg(test)]
mod tests {
    use super::Verdict::{self, *};

    #[test]
    fn overall_prefers_judge_errors_then_the_first_failure() {
        assert_eq!(Verdict::overall([Accepted, TimeLimit, WrongAnswer]), TimeLimit);
        assert_eq!(Verdict::overall([WrongAnswer, JudgeError]), JudgeError);
        assert_eq!(Verdict::overall([Unchecked, Accepted]), Accepted);
        assert_eq!(Verdict::overall([]), Unchecked);
    }
}
