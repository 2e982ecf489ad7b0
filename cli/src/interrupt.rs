//! Ctrl-C ends bento with exit code 130.
//!
//! By default it does so at once: the judge's runs end when their pipe to this process closes. A command that has
//! something to save first holds a [`Catch`].

use std::{
    process,
    sync::{Mutex, MutexGuard, PoisonError},
};

use bento_judge::Cancel;

use crate::{desktop::copy, exit::Exit, terminal};

static CATCHER: Mutex<Option<Cancel>> = Mutex::new(None);

/// While this lives, the first Ctrl-C only cancels `cancel`, and the command must return soon. A second still exits.
pub struct Catch {
    pub cancel: Cancel,
}

pub fn install() {
    // Without the handler Ctrl-C still ends the process, which a shell also reports as 130.
    let _ = ctrlc::set_handler(|| {
        let catcher = catcher().take();
        match catcher {
            Some(cancel) => cancel.cancel(),
            None => {
                terminal::clear_status();
                copy::settle();
                process::exit(Exit::Interrupted.code().into());
            }
        }
    });
}

pub fn catch() -> Catch {
    let cancel = Cancel::new();
    *catcher() = Some(cancel.clone());
    Catch { cancel }
}

impl Drop for Catch {
    fn drop(&mut self) {
        *catcher() = None;
    }
}

fn catcher() -> MutexGuard<'static, Option<Cancel>> {
    CATCHER.lock().unwrap_or_else(PoisonError::into_inner)
}
