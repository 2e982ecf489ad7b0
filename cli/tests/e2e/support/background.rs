use std::{
    fs,
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use tempfile::NamedTempFile;

/// Long enough for a loaded machine; only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(120);

/// Polls until `condition` holds, and says whether it ever did.
#[must_use]
pub fn wait_until(mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(20));
    }
    true
}

/// A running bento, with both output streams in one log. Dropping it kills the process.
pub struct Background {
    child: Child,
    log: NamedTempFile,
    seen: usize,
}

impl Background {
    pub fn start(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let stream = || log.as_file().try_clone().unwrap();
        let child = command.stdout(stream()).stderr(stream()).spawn().unwrap();
        Self { child, log, seen: 0 }
    }

    /// Everything printed so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// Waits for `text`, and returns what was printed since the last wait, up to its end.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        let found = wait_until(|| self.log()[self.seen..].contains(text));
        let log = self.log();
        assert!(found, "no {text:?} after byte {} of\n{log}", self.seen);
        let start = self.seen;
        self.seen += log[start..].find(text).unwrap() + text.len();
        log[start..self.seen].to_owned()
    }

    /// Sends what Ctrl-C sends, and returns the exit code.
    #[cfg(unix)]
    pub fn interrupt(&mut self) -> Option<i32> {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        self.wait()
    }

    /// Ends the process with no chance to clean up.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Waits for the end, and returns the exit code.
    #[track_caller]
    pub fn wait(&mut self) -> Option<i32> {
        let ended = wait_until(|| self.child.try_wait().unwrap().is_some());
        assert!(ended, "still running after\n{}", self.log());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.kill();
    }
}
