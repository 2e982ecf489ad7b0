//! What a build has to say while it runs.

use std::sync::{Mutex, PoisonError};

use crate::Compiler;

static TOLD: Mutex<Vec<Notice>> = Mutex::new(Vec::new());

/// One line for standard error, without a prefix.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Notice {
    /// A slow step starts.
    Progress(String),
    Note(String),
    Warning(String),
}

impl Compiler {
    pub(crate) fn tell(&self, notice: Notice) {
        let mut told = TOLD.lock().unwrap_or_else(PoisonError::into_inner);
        if !told.contains(&notice) {
            (self.listener)(&notice);
            told.push(notice);
        }
    }
}
