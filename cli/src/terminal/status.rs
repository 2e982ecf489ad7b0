//! One line of progress, which the next thing printed replaces.

use std::{
    io::{self, Write},
    sync::{Mutex, MutexGuard, PoisonError},
};

use unicode_width::UnicodeWidthChar;

use super::{escape, shows_progress, style::DIM};

const ERASE_LINE: &[u8] = b"\r\x1b[K";

static IS_SHOWN: Mutex<bool> = Mutex::new(false);

/// Shows `text` until something else is printed, if a person is looking.
pub fn status(text: &str) {
    if !shows_progress() {
        return;
    }
    // A line that wraps could not be erased.
    let mut room = terminal_size::terminal_size_of(io::stderr()).map_or(80, |(columns, _)| usize::from(columns.0));
    let fits = |character: &char| {
        room = room.saturating_sub(character.width().unwrap_or(0));
        room > 0
    };
    let text: String = escape(text).chars().take_while(fits).collect();
    let mut is_shown = erase();
    *is_shown = super::print(io::stderr(), format_args!("{DIM}{text}{DIM:#}")).is_ok();
}

pub fn clear_status() {
    drop(erase());
}

/// No other thread shows a status while the guard lives.
pub(super) fn erase() -> MutexGuard<'static, bool> {
    let mut is_shown = IS_SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::take(&mut *is_shown) {
        let _ = io::stderr().write_all(ERASE_LINE);
    }
    is_shown
}
