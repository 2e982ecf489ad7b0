use crate::{Captured, Limits, Size, Verdict};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What one run did.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Execution {
    pub ending: Ending,
    /// User and system time, of all its threads and children.
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident memory.
    pub memory: Size,
    /// The size of its standard output, when that went to a file.
    pub output_size: Size,
    pub stderr: Captured,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Stopped by the judge, as are all that follow.
    OutOfTime,
    OutOfMemory,
    /// Out of memory, and most of it was stack.
    OutOfStack,
    OutOfOutput,
    /// It slept or waited for too long.
    Stalled,
    /// The other side of an interaction had decided the verdict.
    Dismissed,
}

impl Default for Ending {
    fn default() -> Self {
        Self::Exited(0)
    }
}

impl Execution {
    /// OLE, MLE, TLE or RE with its message, or `None` if the run kept its limits and exited with 0.
    pub fn fault(&self, limits: &Limits) -> Option<(Verdict, String)> {
        self.broken_limit(limits).or_else(|| Some((Verdict::RuntimeError, super::crash::describe(self)?)))
    }

    pub(crate) fn broken_limit(&self, limits: &Limits) -> Option<(Verdict, String)> {
        let ending = self.ending;
        Some(if ending == Ending::OutOfOutput || self.output_size > limits.output {
            (Verdict::OutputLimit, format!("printed more than {}", limits.output))
        } else if ending == Ending::OutOfStack || (self.memory > limits.memory && super::crash::is_overflow(self)) {
            (Verdict::MemoryLimit, format!("the stack outgrew {}: endless recursion?", limits.memory))
        } else if ending == Ending::OutOfMemory || self.memory > limits.memory {
            (Verdict::MemoryLimit, format!("used more than {} of memory", limits.memory))
        } else if ending == Ending::OutOfTime || self.cpu > limits.time.0 {
            (Verdict::TimeLimit, format!("used more than {} of CPU time", limits.time))
        } else if ending == Ending::Stalled {
            (Verdict::TimeLimit, format!("asleep or waiting; stopped after {:.1} s", self.wall.as_secs_f64()))
        } else {
            return None;
        })
    }
}
