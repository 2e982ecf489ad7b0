//! Flushes the output when the process ends: by returning, by a panic or by `process::exit`.

use super::output::try_flush;

// Edition 2024 demands `unsafe extern`, which Rust 1.75 rejects, and a bundle must suit both.
// Only in 2024 is `_` an `expr`.
macro_rules! declare {
    ($edition_2024:expr, $item:item) => { unsafe extern "C" { $item } };
    (_, $item:item) => { #[allow(unknown_lints, missing_unsafe_on_extern)] extern "C" { $item } };
}
declare!(_, fn atexit(hook: extern "C" fn()) -> i32;);

extern "C" fn on_exit() {
    let _ = try_flush();
}

/// Call once, before the first output.
pub(super) fn flush_at_exit() {
    // SAFETY: every C library has `atexit` with this signature, and the hook does not unwind.
    unsafe { atexit(on_exit) };
}

/// On Windows `process::exit` skips `atexit`, but it drops the calling thread's locals.
#[cfg(windows)]
pub(super) fn flush_with_thread() {
    struct Guard;
    impl Drop for Guard {
        fn drop(&mut self) {
            on_exit();
        }
    }
    thread_local!(static GUARD: Guard = const { Guard });
    let _ = GUARD.try_with(|_| ());
}
