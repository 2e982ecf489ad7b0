//! Makes a failing input simpler by editing the generator's choices, never the input itself.
//!
//! Any edit is safe to try: the generator turns it into a valid input, and tells which choices it really made.

mod lists;
mod numbers;

use super::record::Record;

/// The generator and the failure, as the shrinker needs them.
pub trait Subject {
    /// Generates an input from `choices` and returns the choices that were made. `None` if the generator fails.
    fn replay(&mut self, choices: &Record) -> Option<Record>;

    /// Whether the input generated last shows the failure. If so, it is the new best.
    fn fails(&mut self) -> bool;

    fn is_out_of_time(&self) -> bool;
}

/// Edits `failing` until no edit helps, or time is up.
pub fn shrink(failing: Record, subject: &mut dyn Subject) {
    let mut shrinker = Shrinker { best: failing, subject };
    // Each pass is tried only when the cheaper ones before it have nothing left to give.
    let passes: [&[fn(&mut Shrinker)]; 3] = [
        &[lists::shorten, numbers::zero_blocks, numbers::lower_alike],
        &[numbers::lower_equal, numbers::lower_each],
        &[lists::drop_runs, numbers::shift_pairs],
    ];
    let mut level = 0;
    while level < passes.len() && !shrinker.subject.is_out_of_time() {
        let before = shrinker.best.clone();
        passes[level].iter().for_each(|pass| pass(&mut shrinker));
        level = if shrinker.best == before { level + 1 } else { 0 };
    }
}

struct Shrinker<'a> {
    best: Record,
    subject: &'a mut dyn Subject,
}

impl Shrinker<'_> {
    /// Adopts what the generator makes of `edited`, if that is simpler and still fails.
    fn attempt(&mut self, edited: &Record) -> bool {
        if self.is_done() || *edited == self.best {
            return false;
        }
        let Some(made) = self.subject.replay(edited) else {
            return false;
        };
        let is_better = made.is_simpler_than(&self.best) && self.subject.fails();
        if is_better {
            self.best = made;
        }
        is_better
    }

    fn is_done(&self) -> bool {
        self.subject.is_out_of_time()
    }
}

#[cfg(test)]
mod tests;
