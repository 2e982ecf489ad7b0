//! The kinds of token.

use super::Scanner;

/// What [`input!`](crate::input) can read: numbers, `String`, `char`, [`Bytes`], [`Chars`],
/// [`Usize1`], modular integers and points. A `char` is one character, not a whole token, so
/// `[[char; w]; h]` reads a grid with or without spaces.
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

    /// Takes a value from `scanner`, which stands at a token. `None` if the token is bad.
    /// It must not call `input!`, which holds the lock on `scanner`.
    fn parse(scanner: &mut Scanner) -> Option<Self::Value>;
}

macro_rules! parsable {
    ($($kind:ty),*: |$scanner:ident| $body:expr) => {$(
        impl Parse for $kind {
            type Value = Self;
            fn parse($scanner: &mut Scanner) -> Option<Self> {
                $body
            }
        }
    )*};
}
parsable!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize: |s| s.integer()?.try_into().ok());
parsable!(u128, i128, f32, f64, String: |s| std::str::from_utf8(s.token()).ok()?.parse().ok());
parsable!(char: |s| s.char());

/// Reads a token as a `Vec<u8>`.
pub struct Bytes;

impl Parse for Bytes {
    type Value = Vec<u8>;
    fn parse(scanner: &mut Scanner) -> Option<Vec<u8>> {
        Some(scanner.token().to_vec())
    }
}

/// Reads a token as a `Vec<char>`.
pub struct Chars;

impl Parse for Chars {
    type Value = Vec<char>;
    fn parse(scanner: &mut Scanner) -> Option<Vec<char>> {
        Some(std::str::from_utf8(scanner.token()).ok()?.chars().collect())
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
