//! Splits a stream of bytes into tokens.

use std::io::{stdin, Read};

/// Reads tokens from standard input or from memory. It never waits for more input than the
/// token needs.
///
/// ```
/// let mut scanner = algo::io::Scanner::new(b"12 x".to_vec());
/// assert_eq!(scanner.parse::<u8>(), Some(12));
/// assert_eq!(scanner.parse::<u8>(), None);
/// assert_eq!(scanner.found(), "x");
/// ```
pub struct Scanner {
	pub(super) bytes: Vec<u8>,
	/// The last token is `bytes[start..at]`, and the rest is unread.
	pub(super) start: usize,
	pub(super) at: usize,
	/// Whether standard input may have more.
	pub(super) live: bool,
}

impl Scanner {
	pub(super) const STDIN: Self = Self { bytes: vec![], start: 0, at: 0, live: true };

	/// A scanner over `bytes`.
	pub fn new(bytes: Vec<u8>) -> Self {
		Self { bytes, start: 0, at: 0, live: false }
	}

	/// The next value, or `None` at a bad token or the end.
	pub fn parse<T: super::Parse>(&mut self) -> Option<T::Value> {
		T::parse(self)
	}

	/// What [`parse`](Self::parse) has just refused, for a message.
	pub fn found(&self) -> &str {
		match &self.bytes[self.start..self.at] {
			[] => "the end",
			token => std::str::from_utf8(token).unwrap_or("non-UTF-8"),
		}
	}

	/// The next token.
	pub fn token(&mut self) -> Option<&[u8]> {
		self.start = self.at;
		while self.at < self.bytes.len() || self.refill() {
			match self.bytes[self.at] {
				b'!'.. => {}
				_ if self.start < self.at => break,
				_ => self.start += 1,
			}
			self.at += 1;
		}
		(self.start < self.at).then(|| &self.bytes[self.start..self.at])
	}

	/// Whether a token is left.
	pub fn has_token(&mut self) -> bool {
		let found = self.token().is_some();
		self.at = self.start;
		found
	}

	/// The rest of the line that holds the next token, without its line break.
	pub fn line(&mut self) -> Option<String> {
		self.token()?;
		while (self.at < self.bytes.len() || self.refill()) && self.bytes[self.at] != b'\n' {
			self.at += 1;
		}
		let line = &self.bytes[self.start..self.at];
		Some(String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line)).into_owned())
	}

	/// Drops what is done with, and waits for more. False at the end.
	#[cold]
	fn refill(&mut self) -> bool {
		if self.live {
			super::flush();
			self.bytes.copy_within(self.start.., 0);
			(self.start, self.at) = (0, self.at - self.start);
			self.bytes.resize(self.at + 65536, 0);
			let count = stdin().read(&mut self.bytes[self.at..]).unwrap();
			self.bytes.truncate(self.at + count);
			self.live = count > 0;
		}
		self.live
	}
}
