//! Checkers by the testlib protocol (`CHECKER IN OUT ANS`), and token files for scorers.
//!
//! ```no_run
//! use algo::{checker::*, prelude::*};
//!
//! // Any proper divisor is right.
//! check(|input, output, _answer| {
//!     input! { from input, n: u64 }
//!     let divisor = output.read_in(2..n);
//!     ensure!(n % divisor == 0, "{divisor} does not divide {n}");
//! });
//! ```

use crate::io::{Parse, Scanner};
use std::fmt::{Debug, Display};
use std::ops::RangeBounds;
use std::panic::{catch_unwind, AssertUnwindSafe};

pub use crate::ensure;

/// Rejects the output with a formatted message unless the condition holds.
#[macro_export]
macro_rules! ensure {
	($condition:expr, $($message:tt)+) => {
		if let false = $condition {
			$crate::checker::reject(format!($($message)+))
		}
	};
}

/// Runs `judge` on the input, the output and the stored answer, then exits. The output is
/// accepted if `judge` returns having read all of it. A panic is the checker's failure.
pub fn check(judge: impl FnOnce(&mut Tokens, &mut Tokens, &mut Tokens)) -> ! {
	let paths: Vec<_> = std::env::args_os().skip(1).collect();
	let [input, output, answer, ..] = &paths[..] else { fail("usage: CHECKER IN OUT ANS") };
	let mut input = Tokens::trusted(input);
	let mut output = Tokens::untrusted(output);
	let mut answer = Tokens::trusted(answer);
	if catch_unwind(AssertUnwindSafe(|| judge(&mut input, &mut output, &mut answer))).is_err() {
		fail("the checker panicked");
	}
	output.expect_end();
	quit(0, "ok", "")
}

/// Exits with a wrong answer (code 1).
pub fn reject(message: impl Display) -> ! {
	quit(1, "wrong answer ", message)
}

/// Exits with a failure of the checker or the case, not of the solution (code 3).
pub fn fail(message: impl Display) -> ! {
	quit(3, "FAIL ", message)
}

fn quit(code: i32, verdict: &str, message: impl Display) -> ! {
	eprintln!("{verdict}{message}");
	std::process::exit(code)
}

/// A file for `input! { from tokens, … }`. A bad token ends the process with a verdict.
pub struct Tokens {
	scanner: Scanner,
	/// The file's name if its faults are not the solution's.
	trusted: Option<String>,
	/// How many values have been asked for.
	count: usize,
}

impl Tokens {
	/// Opens an input or a stored answer: a bad token in it is a [`fail`]ure.
	pub fn trusted(path: impl AsRef<std::path::Path>) -> Self {
		Self { trusted: Some(path.as_ref().display().to_string()), ..Self::untrusted(path) }
	}

	/// Opens a solution's output: a bad token in it is a wrong format (code 2).
	pub fn untrusted(path: impl AsRef<std::path::Path>) -> Self {
		let bytes = std::fs::read(&path).unwrap_or_else(|error| {
			fail(format!("cannot read {}: {error}", path.as_ref().display()))
		});
		Self { scanner: Scanner::new(bytes), trusted: None, count: 0 }
	}

	/// The next value.
	pub fn read<T: Parse>(&mut self) -> T::Value {
		self.count += 1;
		self.scanner.parse::<T>().unwrap_or_else(|| {
			let (kind, found) = (std::any::type_name::<T>(), self.scanner.found());
			self.refuse(format!("expected {kind}, found {found:.40}"))
		})
	}

	/// The next value, which must lie in `range`.
	pub fn read_in<T>(&mut self, range: impl RangeBounds<T> + Debug) -> T
	where
		T: Parse<Value = T> + PartialOrd + Debug,
	{
		let value = self.read::<T>();
		if !range.contains(&value) {
			self.refuse(format!("{value:?} is outside {range:?}"));
		}
		value
	}

	/// Takes the next token, which must be `word`.
	pub fn expect(&mut self, word: &str) {
		let token = self.read::<String>();
		if token != word {
			self.refuse(format!("expected {word}, found {token:.40}"));
		}
	}

	/// Whether a token is left.
	pub fn has_token(&mut self) -> bool {
		self.scanner.has_token()
	}

	/// Demands that no token is left.
	pub fn expect_end(&mut self) {
		if self.has_token() {
			self.count += 1;
			self.refuse("expected the end".to_owned());
		}
	}

	/// `read!` asks this of every source; only standard input holds a lock.
	#[doc(hidden)]
	pub fn release(&self) {}

	fn refuse(&self, complaint: String) -> ! {
		match &self.trusted {
			Some(path) => fail(format!("{path}, token {}: {complaint}", self.count)),
			None => quit(2, "wrong output format ", format!("token {}: {complaint}", self.count)),
		}
	}
}
