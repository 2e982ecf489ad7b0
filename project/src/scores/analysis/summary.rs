//! The figures of a run, or of a part of it.

use super::Bests;
use crate::{Objective, scores::Outcome};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub cases: usize,
    pub failures: usize,
    pub total: f64,
    /// Under `max` a failure counts as 0. Under `min` that would be a gain, so it is left out.
    pub mean: Option<f64>,
    /// The mean of [`Bests::relative`].
    pub relative: Option<f64>,
}

impl Summary {
    pub fn of<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, bests: &Bests) -> Self {
        let (mut cases, mut failures, mut total, mut relative) = (0, 0, 0.0, 0.0);
        for outcome in outcomes {
            cases += 1;
            failures += usize::from(outcome.score.is_none());
            total += outcome.score.unwrap_or(0.0);
            relative += bests.relative(outcome);
        }
        let counted = match bests.objective {
            Objective::Max => cases,
            Objective::Min => cases - failures,
        };
        Self {
            cases,
            failures,
            total,
            mean: (counted > 0).then(|| total / counted as f64),
            relative: (cases > 0).then(|| relative / cases as f64),
        }
    }
}
