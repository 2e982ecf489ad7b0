//! Each input's best score so far.

use std::collections::HashMap;

use crate::{
    Objective,
    scores::{Outcome, Run},
};

#[derive(Clone, Debug)]
pub struct Bests {
    pub objective: Objective,
    by_input: HashMap<String, f64>,
}

impl Bests {
    pub fn of<'a>(runs: impl IntoIterator<Item = &'a Run>, objective: Objective) -> Self {
        let mut bests = Self { objective, by_input: HashMap::new() };
        let outcomes = runs.into_iter().flat_map(|run| &run.outcomes);
        outcomes.for_each(|outcome| bests.add(outcome));
        bests
    }

    pub fn add(&mut self, outcome: &Outcome) {
        if let Some(score) = outcome.score
            && (self.best(outcome).is_none() || self.is_beaten_by(outcome))
        {
            self.by_input.insert(outcome.input_hash.clone(), score);
        }
    }

    /// The best score on the input of `outcome`.
    pub fn best(&self, outcome: &Outcome) -> Option<f64> {
        self.by_input.get(&outcome.input_hash).copied()
    }

    /// Whether there is a best, and `outcome` is better.
    pub fn is_beaten_by(&self, outcome: &Outcome) -> bool {
        let scores = outcome.score.zip(self.best(outcome));
        scores.is_some_and(|(score, best)| self.objective.gain(score - best) > 0.0)
    }

    /// 1 for the best score, or where there is none yet; less for a worse one; 0 for a failure.
    pub fn relative(&self, outcome: &Outcome) -> f64 {
        let Some(score) = outcome.score else {
            return 0.0;
        };
        let best = self.best(outcome).unwrap_or(score);
        match self.objective {
            // A ratio means nothing across 0, so the distance stands in for it.
            _ if score < 0.0 || best < 0.0 => (1.0 + self.objective.gain(score - best) / best.abs()).max(0.0),
            Objective::Max => score / best,
            Objective::Min => best / score,
        }
    }
}

impl Objective {
    /// A change of score, with the sign that makes it positive when it is for the better.
    pub fn gain(self, change: f64) -> f64 {
        match self {
            Self::Max => change,
            Self::Min => -change,
        }
    }
}
