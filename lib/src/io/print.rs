//! How values look in the output.

/// What [`out!`](crate::out) can print.
///
/// | value | output |
/// | --- | --- |
/// | number, `char`, string | as `Display` shows it |
/// | tuple of two or three | its parts, with spaces |
/// | vector, slice, array | numbers and strings with spaces; `char`s joined; tuples and rows one a line |
/// | `Option` | the value, or `-1` |
///
/// ```
/// use algo::io::Print;
///
/// let mut text = Vec::new();
/// vec![(Some(1), "a"), (None, "b")].print(&mut text);
/// assert_eq!(text, b"1 a\n-1 b");
/// ```
pub trait Print {
	/// Appends the value to `text`, and returns what separates it from the next in a list.
	/// It must not call `out!`, which holds the lock on `text`.
	fn print(&self, text: &mut Vec<u8>) -> Option<u8>;
}

/// `"Yes"` or `"No"`.
pub fn yes_no(answer: bool) -> &'static str {
	if answer {
		"Yes"
	} else {
		"No"
	}
}

macro_rules! formats {
	($x:ident $text:ident $($($kind:ty $({$($t:tt)*})?),+ => $body:expr;)*) => {$($(
		impl<$($($t)*)?> Print for $kind {
			fn print(&self, $text: &mut Vec<u8>) -> Option<u8> {
				let $x = self;
				$body
			}
		}
	)*)*};
}

// Types, with their generics in braces, and how to print one called `x`.
formats! { x text
	u8, u16, u32, u64, usize, i8, i16, i32, i64, isize => integer(*x as i128, text);
	u128, i128, f32, f64, str, String => display(&x, text);
	char => display(x, text).and(None);
	&T {T: Print + ?Sized} => T::print(x, text);
	Option<T> {T: Print} => x.as_ref().map_or(&-1 as &dyn Print, |x| x).print(text);
	Vec<T> {T: Print}, [T; N] {T: Print, const N: usize}, [T] {T: Print} => list(x, text);
	(A, B) {A: Print, B: Print} => row(&[&x.0, &x.1], text);
	(A, B, C) {A: Print, B: Print, C: Print} => row(&[&x.0, &x.1, &x.2], text);
}

fn display(x: &dyn std::fmt::Display, text: &mut Vec<u8>) -> Option<u8> {
	std::io::Write::write_fmt(text, format_args!("{x}")).ok().and(Some(b' '))
}

pub fn row(mut parts: &[&dyn Print], text: &mut Vec<u8>) -> Option<u8> {
	while let [part, rest @ ..] = parts {
		part.print(text);
		if !rest.is_empty() {
			text.push(b' ');
		}
		parts = rest;
	}
	Some(b'\n')
}

fn list(items: &[impl Print], text: &mut Vec<u8>) -> Option<u8> {
	let mut gap = None;
	for item in items {
		text.extend(gap);
		gap = item.print(text);
	}
	Some(b'\n')
}

/// Finds eight digits at a time, by splitting a word into two lanes, then four, then eight.
fn integer(x: i128, text: &mut Vec<u8>) -> Option<u8> {
	let n = x.unsigned_abs() as u64;
	let (high, low) = (n / 100000000, n % 100000000);
	let fours = low / 10000 + ((low % 10000) << 32);
	let top = (fours * 10486) >> 20 & 0x7f0000007f;
	let twos = top + ((fours - top * 100) << 16);
	let top = (twos * 103) >> 10 & 0xf000f000f000f;
	let ones = top + ((twos - top * 10) << 8);
	let mut zeros = (ones | 1 << 56).trailing_zeros() as usize / 8;
	if x < 0 {
		text.push(b'-');
	}
	if high > 0 {
		integer(high as i128, text);
		zeros = 0;
	}
	text.extend(&(ones >> (8 * zeros) | 0x3030303030303030).to_le_bytes());
	text.truncate(text.len() - zeros);
	Some(b' ')
}
