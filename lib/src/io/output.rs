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

use super::*;
use std::io::{stdout, Write};
use std::sync::Mutex;

static TEXT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Prints its arguments, separated by spaces, and a newline. [`Print`](crate::io::Print) lists the
/// formats.
#[macro_export]
macro_rules! out {
	($($value:expr),* $(,)?) => {
		// These `print!` and `println!` are whichever the caller has in scope.
		$crate::io::emit(&[$(&&$value),*], true, || (
			print!("{algo}", algo = $crate::io::SLOW),
			println!("{algo}", algo = $crate::io::SLOW),
		))
	};
}

/// The standard `println!`, through the buffer of [`out!`](crate::out).
#[macro_export]
macro_rules! println {
	("{algo}", algo = $_:path) => { true };
	($($($format:tt)+)?) => { $crate::out!($(format!($($format)+))?) };
}

/// The standard `print!`, through the buffer of [`out!`](crate::out).
#[macro_export]
macro_rules! print {
	("{algo}", algo = $_:path) => { true };
	($($format:tt)+) => {
		$crate::io::emit(&[&format!($($format)+)], false, || {
			(true, println!("{algo}", algo = $crate::io::SLOW))
		})
	};
}

/// Only the standard macros let the compiler see this name, and so its warning.
#[doc(hidden)]
#[deprecated = "add `use algo::{print, println};` for fast output"]
pub const SLOW: u8 = 0;

/// Buffers a row. The probes never run: their types tell the macros above (`bool`) from the
/// standard ones (`()`), after which nothing may be left in the buffer.
#[doc(hidden)]
pub fn emit<T>(row: &[&dyn Print], newline: bool, _: fn() -> T) {
	if append(row, newline) > 1 << 16 || std::mem::size_of::<T>() < 2 {
		flush();
	}
}

fn append(row: &[&dyn Print], newline: bool) -> usize {
	let mut text = TEXT.lock().unwrap();
	exit::arm(text.capacity() == 0);
	print::row(row, &mut text);
	if newline {
		text.push(b'\n');
	}
	text.len()
}

/// Writes the buffered output now. Needed only before using `std::io` or another crate's input
/// or output directly.
///
/// # Panics
/// If standard output cannot be written.
pub fn flush() {
	// A panic while printing has poisoned the lock, and has said what went wrong.
	let Ok(mut text) = TEXT.lock() else { return };
	stdout().write_all(&text).unwrap();
	stdout().flush().unwrap();
	text.clear();
}
