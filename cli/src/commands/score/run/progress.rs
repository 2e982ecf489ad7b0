//! The progress bar.

use std::time::{Duration, Instant};

use crate::terminal;

const WIDTH: usize = 20;
const INTERVAL: Duration = Duration::from_millis(50);

pub struct Progress {
    total: usize,
    done: usize,
    started: Instant,
    drawn: Instant,
}

impl Progress {
    pub fn start(total: usize, remark: &str) -> Self {
        let now = Instant::now();
        let progress = Self { total, done: 0, started: now, drawn: now };
        terminal::status(&progress.line(remark));
        progress
    }

    pub fn advance(&mut self, remark: &str) {
        self.done += 1;
        // Slow cases often end in a burst, and the last of it must not go unshown for long.
        if self.drawn.elapsed() >= INTERVAL || self.pace() >= INTERVAL {
            self.drawn = Instant::now();
            terminal::status(&self.line(remark));
        }
    }

    fn pace(&self) -> Duration {
        self.started.elapsed().div_f64(self.done.max(1) as f64)
    }

    fn line(&self, remark: &str) -> String {
        let Self { total, done, .. } = *self;
        let filled = WIDTH * done / total.max(1);
        let bar = "█".repeat(filled) + &"░".repeat(WIDTH - filled);
        let seconds = self.pace().mul_f64((total - done) as f64).as_secs();
        let left = match done {
            0 => String::new(),
            _ => format!("  {}:{:02} left", seconds / 60, seconds % 60),
        };
        format!("{bar} {done}/{total}{left}  {remark}")
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        terminal::clear_status();
    }
}
