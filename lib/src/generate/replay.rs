//! Reads choices back from a record that bento may have edited.

/// More missing choices than this mean a loop that zeros never satisfy.
const MOST_MISSING: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
	Choice(u64),
	Open,
	Close,
}

#[derive(Debug)]
pub(super) struct Replay {
	/// The unread tokens, the next one last.
	tokens: Vec<Token>,
	missing: usize,
}

impl Replay {
	#[track_caller]
	pub(super) fn parse(record: &str) -> Self {
		let token = |word: &str| match word {
			"[" => Some(Token::Open),
			"]" => Some(Token::Close),
			_ => word.split('/').next()?.parse().ok().map(Token::Choice),
		};
		let tokens: Option<_> = record.split_whitespace().rev().map(token).collect();
		Self { tokens: tokens.expect("a record holds only `VALUE/MAX`, `[` and `]`"), missing: 0 }
	}

	/// The next choice, or 0 if a bracket comes first.
	pub(super) fn next_choice(&mut self) -> u64 {
		if let Some(&Token::Choice(value)) = self.tokens.last() {
			self.tokens.pop();
			return value;
		}
		self.missing += 1;
		assert!(self.missing < MOST_MISSING, "the record lacks too many choices");
		0
	}

	/// Enters the next group inside the present one, or an empty group if there is none.
	pub(super) fn enter_group(&mut self) {
		while let Some(Token::Choice(_)) = self.tokens.last() {
			self.tokens.pop();
		}
		if self.tokens.last() == Some(&Token::Open) {
			self.tokens.pop();
		} else {
			self.tokens.push(Token::Close);
		}
	}

	/// Skips what is left of the present group.
	pub(super) fn leave_group(&mut self) {
		let mut depth = 1;
		while depth > 0 {
			match self.tokens.pop() {
				Some(Token::Open) => depth += 1,
				Some(Token::Choice(_)) => {}
				Some(Token::Close) | None => depth -= 1,
			}
		}
	}
}
