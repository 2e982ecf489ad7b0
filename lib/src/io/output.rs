//! Buffered standard output.
//!
//! ```
//! use algo::{prelude::*, print, println};
//!
//! out!(3, "apples", vec![1, 2]); // 3 apples 1 2
//! println!("{:.3}", 0.5); // shares the buffer, so the order holds
//! ```
//!
//! The standard `print!` and `println!` cannot see this buffer, and Rust lets no glob import
//! replace them. So the macros here buffer only where both are imported by name. Elsewhere they
//! warn and write each line at once: slower, but in order. What they cannot see is
//! another module that uses only the standard macros: import the two in every module that prints.

use super::{exit, Print};
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard};

const FLUSH_AT: usize = 1 << 16;

/// Prints its arguments, separated by spaces, and a newline. [`Print`] lists the formats.
#[macro_export]
macro_rules! out {
    ($($value:expr),* $(,)?) => { $crate::emit!("\n" $(, $value)*) };
}

/// The standard `println!`, through the buffer of [`out!`](crate::out).
#[macro_export]
macro_rules! println {
    ("{algo_probe}" $($rest:tt)*) => { true };
    ($($($format:tt)+)?) => { $crate::emit!("\n" $(, format!($($format)+))?) };
}

/// The standard `print!`, through the buffer of [`out!`](crate::out).
#[macro_export]
macro_rules! print {
    ("{algo_probe}" $($rest:tt)*) => { true };
    ($($format:tt)+) => { $crate::emit!("", format!($($format)+)) };
}

// `print!` and `println!` below are whichever the caller has in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! emit {
    ($end:expr $(, $value:expr)*) => {{
        $crate::io::print_values(&[$(&&$value),*], $end);
        $crate::io::keep_order(|| (
            print!("{algo_probe}", algo_probe = $crate::io::UNBUFFERED),
            println!("{algo_probe}", algo_probe = $crate::io::UNBUFFERED),
        ))
    }};
}

/// Only the standard macros let the compiler see this name, and so its warning.
#[doc(hidden)]
#[deprecated = "this output is slow until you add `use algo::{print, println};`"]
pub const UNBUFFERED: &str = "";

/// Flushes unless both probes, which never run, have the type `bool` rather than std's `()`.
#[doc(hidden)]
pub fn keep_order<T>(_probes: fn() -> T) {
    if std::mem::size_of::<T>() < 2 {
        flush();
    }
}

#[doc(hidden)]
pub fn print_values(values: &[&dyn Print], end: &str) {
    #[cfg(windows)]
    exit::flush_with_thread();
    let mut buffer = buffer();
    if buffer.capacity() == 0 {
        buffer.reserve(FLUSH_AT);
        exit::flush_at_exit();
    }
    for (index, value) in values.iter().enumerate() {
        if index > 0 {
            buffer.push(b' ');
        }
        value.print(&mut buffer);
    }
    buffer.extend_from_slice(end.as_bytes());
    if buffer.len() >= FLUSH_AT {
        drop(buffer);
        flush();
    }
}

/// Writes the buffered output now. Needed only before using `std::io` or another crate's input
/// or output directly.
///
/// # Panics
/// If standard output cannot be written.
pub fn flush() {
    assert!(try_flush(), "cannot write the output");
}

pub(super) fn try_flush() -> bool {
    let (mut buffer, mut stdout) = (buffer(), io::stdout());
    let written = stdout.write_all(&buffer).is_ok();
    buffer.clear();
    written && stdout.flush().is_ok()
}

fn buffer() -> MutexGuard<'static, Vec<u8>> {
    static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    BUFFER.lock().unwrap_or_else(|poison| poison.into_inner())
}
