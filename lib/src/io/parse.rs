//! The kinds of token.

use super::Scanner;

/// What [`input!`](crate::input) can read: numbers, `String`, `char`, [`Bytes`], [`Chars`],
/// [`Usize1`], modular integers and points. Inside a vector or a tuple a `char` is a [`Letter`],
/// so `[[char; w]; h]` reads a grid with or without spaces.
///
/// ```
/// use algo::io::{Parse, Scanner};
///
/// struct Bit;
/// impl Parse for Bit {
///     type Value = bool;
///     fn parse(scanner: &mut Scanner) -> Option<bool> {
///         Some(scanner.parse::<u8>()? == 1)
///     }
/// }
/// assert_eq!(Scanner::new(b"1".to_vec()).parse::<Bit>(), Some(true));
/// ```
pub trait Parse {
	/// What the token becomes.
	type Value;

	/// Takes a value from `scanner`. `None` at a bad token or the end.
	/// It must not call `input!`, which holds the lock on `scanner`.
	fn parse(scanner: &mut Scanner) -> Option<Self::Value>;
}

macro_rules! tokens {
	($s:ident $($($kind:ty),+ => $body:expr;)*) => {$($(
		impl Parse for $kind {
			type Value = Self;
			fn parse($s: &mut Scanner) -> Option<Self> { $body }
		}
	)*)*};
}

// Types, and how to take one from the scanner `s`.
tokens! { s
	u8, u16, u32, u64, usize, i8, i16, i32, i64, isize => integer(s)?.try_into().ok();
	u128, i128, f32, f64, char, String => word(s);
}

fn word<T: std::str::FromStr>(s: &mut Scanner) -> Option<T> {
	T::from_str(std::str::from_utf8(s.token()?).ok()?).ok()
}

/// Takes an integer of up to 38 digits. Eight digits in a row are joined at once, in pairs, fours
/// and eights.
pub(crate) fn integer(s: &mut Scanner) -> Option<i128> {
	let (bytes, mut start) = (&s.bytes[..], s.at);
	while let Some(..=b' ') = bytes.get(start) {
		start += 1;
	}
	let first = start + matches!(bytes.get(start), Some(b'-' | b'+')) as usize;
	let (mut at, mut sum) = (first, 0u64);
	while let (Some(Ok(x)), ..=8) = (bytes.get(at..at + 8).map(TryInto::try_into), at - first) {
		let x = u64::from_le_bytes(x) ^ 0x3030303030303030;
		let bits = ((x | x.wrapping_add(0x606060606060606)) & 0xf0f0f0f0f0f0f0f0).trailing_zeros();
		let join = |x: u64| {
			let x = (x * 10 + (x >> 8)) & 0xff00ff00ff00ff;
			let x = (x * 100 + (x >> 16)) & 0xffff0000ffff;
			(x & 0xffff) * 10000 + (x >> 32)
		};
		if bits < 64 {
			// A short number gets leading zeros, which spares a branch on its length.
			if at == first && bits > 7 {
				(at, sum) = (at + bits as usize / 8, join(x << (64 - bits / 8 * 8)));
			}
			break;
		}
		(at, sum) = (at + 8, sum * 100000000 + join(x));
	}
	let mut sum = sum as i128;
	while let (Some(&digit @ b'0'..=b'9'), ..=37) = (bytes.get(at), at - first) {
		(at, sum) = (at + 1, sum * 10 + (digit - b'0') as i128);
	}
	if at > first && bytes.get(at).map_or(!s.live, |&next| next <= b' ') {
		(s.start, s.at) = (start, at);
		return Some(if bytes[start] == b'-' { -sum } else { sum });
	}
	// The token is bad, or the buffer has cut it short. Once it is whole, a second try tells.
	let cut = at == bytes.len() && s.live;
	s.token().filter(|_| cut)?;
	s.at = s.start;
	integer(s)
}

/// Reads one ASCII character, where `char` reads a token. It is what `char` means inside a shape.
pub struct Letter;

impl Parse for Letter {
	type Value = char;
	fn parse(s: &mut Scanner) -> Option<char> {
		if s.bytes.get(s.at) <= Some(&b' ') && !s.has_token() {
			return None;
		}
		(s.start, s.at) = (s.at, s.at + 1);
		Some(s.bytes[s.start] as char).filter(char::is_ascii)
	}
}

/// Reads a token as a `Vec<u8>`.
pub struct Bytes;

impl Parse for Bytes {
	type Value = Vec<u8>;
	fn parse(scanner: &mut Scanner) -> Option<Vec<u8>> {
		scanner.token().map(<[u8]>::to_vec)
	}
}

/// Reads a token as a `Vec<char>`.
pub struct Chars;

impl Parse for Chars {
	type Value = Vec<char>;
	fn parse(scanner: &mut Scanner) -> Option<Vec<char>> {
		Some(std::str::from_utf8(scanner.token()?).ok()?.chars().collect())
	}
}

/// Reads an index that counts from 1 as a `usize` that counts from 0.
pub struct Usize1;

impl Parse for Usize1 {
	type Value = usize;
	fn parse(scanner: &mut Scanner) -> Option<usize> {
		usize::parse(scanner)?.checked_sub(1)
	}
}
