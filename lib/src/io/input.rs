//! Standard input.

use super::{Parse, Scanner};
use std::sync::{Mutex, MutexGuard};

static SCANNER: Mutex<Scanner> = Mutex::new(Scanner::STDIN);

/// Declares variables and reads them, in proconio's notation.
///
/// A shape is a [`Parse`] type of one word, a tuple of shapes, `[shape; length]` for a `Vec`, or
/// `[shape]` for a `Vec` whose length comes first. `from source,` reads a checker's
/// [`Tokens`](crate::checker::Tokens) instead of standard input.
///
/// ```no_run
/// # use algo::prelude::*;
/// input! { h: usize, w: usize, mut grid: [[i64; w]; h], name: Bytes, edges: [(Usize1, Usize1)] }
/// let k = read!(usize);
/// ```
///
/// # Panics
/// At a bad token or an early end, naming what it expected and what it found.
#[macro_export]
macro_rules! input {
	// Plain tokens share one lock.
	($($($name:ident)+: $kind:ident),* $(,)?) => {
		let mut stdin = $crate::io::lock();
		$(let $($name)+ = $crate::io::take::<$kind>(&mut stdin);)*
		drop(stdin);
	};
	($($($name:ident)+: $shape:tt),* $(,)?) => {
		$(let $($name)+ = $crate::read!($shape);)*
	};
	(from $source:expr, $($($name:ident)+: $shape:tt),* $(,)?) => {
		$(let $($name)+ = $crate::read!(from $source, $shape);)*
	};
}

/// [`input!`](crate::input) as an expression: reads one shape.
// The commonest rules come first: a bundle leaves out those after the last that it uses.
#[macro_export]
macro_rules! read {
	($kind:ident) => {{ $crate::input!(x: $kind); x }};
	($shape:tt) => {{
		let mut stdin = $crate::io::Stdin::default();
		$crate::read!(from stdin, $shape)
	}};
	(from $source:expr, [$item:tt; $length:expr]) => {{
		$source.release();
		let length: usize = $length;
		let mut items = Vec::with_capacity(length.min(1 << 22));
		for _ in 0..length {
			items.push($crate::read!(from $source, $item));
		}
		items
	}};
	(from $source:expr, [$item:tt]) => {
		$crate::read!(from $source, [$item; $source.read::<usize>()])
	};
	(from $source:expr, ($($part:tt),*)) => { ($($crate::read!(from $source, $part),)*) };
	(from $source:expr, char) => { $source.read::<$crate::io::Letter>() };
	(from $source:expr, $kind:ty) => { $source.read::<$kind>() };
}

/// The next value.
///
/// # Panics
/// At a bad token or an early end.
#[track_caller]
pub fn read<T: Parse>() -> T::Value {
	take::<T>(&mut lock())
}

#[doc(hidden)]
pub fn lock() -> MutexGuard<'static, Scanner> {
	SCANNER.lock().unwrap()
}

#[doc(hidden)]
#[track_caller]
pub fn take<T: Parse>(s: &mut Scanner) -> T::Value {
	let Some(value) = T::parse(s) else {
		panic!("expected {}, found {:.40}", std::any::type_name::<T>(), s.found())
	};
	value
}

/// Standard input as a source for the macros, which keeps the lock from one token to the next.
#[doc(hidden)]
#[derive(Default)]
pub struct Stdin(Option<MutexGuard<'static, Scanner>>);

impl Stdin {
	#[inline]
	#[track_caller]
	pub fn read<T: Parse>(&mut self) -> T::Value {
		take::<T>(self.0.get_or_insert_with(lock))
	}

	/// Lets the expression for a length read too.
	pub fn release(&mut self) {
		self.0 = None;
	}
}

/// Whether a token is left, for inputs that do not give their length.
pub fn has_input() -> bool {
	lock().has_token()
}

/// The line from the next token on, spaces included, or `None` at the end of the input.
pub fn read_line() -> Option<String> {
	lock().line()
}
