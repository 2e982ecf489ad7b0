//! Ctrl-C ends bento at once, with exit code 130.
//!
//! The judge's runs need no signal: they end when their pipe to this process closes.

use std::{
    process,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::exit::Exit;

type LastWords = Box<dyn FnOnce() + Send>;

static LAST_WORDS: Mutex<Vec<LastWords>> = Mutex::new(Vec::new());
static POSTPONED: Mutex<()> = Mutex::new(());

pub fn install() {
    // Without the handler Ctrl-C still ends the process, which a shell also reports as 130.
    let _ = ctrlc::set_handler(|| {
        let _exclusive = postpone();
        let last_words = std::mem::take(&mut *lock(&LAST_WORDS));
        last_words.into_iter().rev().for_each(|action| action());
        process::exit(Exit::Interrupted.code().into());
    });
}

/// Runs `action` on another thread if Ctrl-C comes, before the process ends.
pub fn before_exit(action: impl FnOnce() + Send + 'static) {
    lock(&LAST_WORDS).push(Box::new(action));
}

/// Holds Ctrl-C back while the guard lives, for a short step that must not be left half done. Does not nest.
pub fn postpone() -> MutexGuard<'static, ()> {
    lock(&POSTPONED)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
