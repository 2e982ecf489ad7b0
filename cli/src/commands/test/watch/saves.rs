//! Hears of saves. Folders are watched rather than files, since many editors save by renaming a new file over the old.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use notify::{Config, Event, EventKindMask, PathOp, PollWatcher, RecommendedWatcher, Watcher};

use super::Scope;

/// A save is over when nothing has changed for this long.
const QUIET: Duration = Duration::from_millis(40);
/// How often files are read where the system has no watches left.
const POLL: Duration = Duration::from_millis(300);

pub struct Saves {
    watcher: Option<Box<dyn Watcher>>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
}

impl Saves {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        Self { watcher: None, sender, events }
    }

    /// Watches just these folders from now on. The old watcher goes only once the new one is in place.
    pub fn watch(&mut self, folders: BTreeSet<PathBuf>) -> Result<()> {
        let watcher = self.start::<RecommendedWatcher>(&folders).or_else(|_| self.start::<PollWatcher>(&folders));
        self.watcher = Some(watcher.context("cannot watch for saves")?);
        Ok(())
    }

    /// The files of the next change that matters, unless `patience` runs out first.
    pub fn next(&self, scope: &Scope, patience: Option<Duration>) -> Option<Vec<PathBuf>> {
        let deadline = patience.map(|patience| Instant::now() + patience);
        loop {
            let event = match deadline {
                Some(deadline) => self.events.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()?,
                None => self.events.recv().ok()?,
            };
            let Ok(mut event) = event else { continue };
            event.paths.retain(|path| scope.is_changed_by(path, event.kind));
            if !event.paths.is_empty() || event.need_rescan() {
                return Some(event.paths);
            }
        }
    }

    /// Waits for the rest of a save that began with `saved`, and returns all its files.
    pub fn settle(&self, mut saved: Vec<PathBuf>, scope: &Scope) -> Vec<PathBuf> {
        while let Some(more) = self.next(scope, Some(QUIET)) {
            saved.extend(more);
        }
        saved.dedup();
        saved
    }

    fn start<W: Watcher + 'static>(&self, folders: &BTreeSet<PathBuf>) -> notify::Result<Box<dyn Watcher>> {
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_poll_interval(POLL)
            .with_compare_contents(true);
        let mut watcher = W::new(self.sender.clone(), config)?;
        let readable = folders.iter().filter(|folder| folder.read_dir().is_ok());
        watcher.update_paths(readable.map(PathOp::watch_non_recursive).collect()).map_err(|failure| failure.source)?;
        Ok(Box::new(watcher))
    }
}
