//! Flushes the output when the process ends: by returning, by a panic or by `process::exit`.

// Edition 2024 demands `unsafe extern`, which Rust 1.75 rejects, and a bundle must suit both.
// Only in 2024 is `_` an `expr`.
macro_rules! c {
	($new:expr, $f:item) => { unsafe extern "C" { $f } };
	(_, $f:item) => { extern "C" { $f } };
}
c!(_, fn atexit(hook: extern "C" fn()) -> i32;);

extern "C" fn hook() {
	super::flush();
}

/// Call before each output; `first` says that there has been none.
pub fn arm(first: bool) {
	if first {
		// SAFETY: every C library has `atexit`, with this signature.
		unsafe { atexit(hook) };
	}
	// On Windows `process::exit` skips `atexit`, but it drops the calling thread's locals.
	#[cfg(windows)]
	{
		struct Guard;
		impl Drop for Guard {
			fn drop(&mut self) {
				hook()
			}
		}
		thread_local!(static GUARD: Guard = const { Guard });
		_ = GUARD.try_with(|_| ());
	}
}
