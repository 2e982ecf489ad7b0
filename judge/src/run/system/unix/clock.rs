//! The wall-clock backstop. It counts only the time in which a program does not want a core, so a
//! busy machine cannot make it run out.

use std::time::{Duration, Instant};

/// How often a program is inspected. Most runs end before the first tick.
const TICK: Duration = Duration::from_millis(20);

/// What a group of threads is doing: the greatest of what each is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) enum Activity {
    /// Waiting for something else, or not known.
    #[default]
    Waiting,
    ReadingPipe,
    Sleeping,
    /// On a core, in the queue for one, or waiting for the disk.
    Running,
}

/// A look at a program and its descendants.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    pub(super) cpu: Duration,
    /// The resident bytes of the largest process.
    pub(super) memory: u64,
    pub(super) activity: Activity,
}

pub(super) struct Clock {
    last_tick: Instant,
    patience: Duration,
    idle: Duration,
}

impl Clock {
    pub(super) fn new(patience: Duration) -> Self {
        Self { last_tick: Instant::now(), patience, idle: Duration::ZERO }
    }

    pub(super) fn until_tick(&self) -> Duration {
        TICK.saturating_sub(self.last_tick.elapsed())
    }

    /// The time since the last tick, if another is due.
    pub(super) fn tick(&mut self) -> Option<Duration> {
        let interval = self.last_tick.elapsed();
        if interval < TICK {
            return None;
        }
        self.last_tick += interval;
        // One look says little about a long time in which the helper itself did not run.
        Some(interval.min(10 * TICK))
    }

    /// Counts `interval` as spent on `activity`, and says whether the patience is used up.
    pub(super) fn runs_out(&mut self, activity: Activity, interval: Duration) -> bool {
        // Running counts a little, so that even a wait for a dead disk ends.
        self.idle += if activity == Activity::Running { interval / 100 } else { interval };
        self.idle > self.patience
    }
}
