//! What the history remembers of an input.

use std::{fs, path::Path};

use bento_judge::CleanFile;

use crate::Error;

/// A first line with more tokens than this is data, not a list of sizes.
const MOST_PARAMETERS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub hash: String,
    pub parameters: Vec<Option<f64>>,
}

impl Input {
    /// Takes the tokens of the first line, or the first `named` tokens if those are more.
    pub fn read(path: &Path, named: usize) -> Result<Self, Error> {
        let bytes = fs::read(path).map_err(Error::file("read", path))?;
        Ok(Self::of(&bytes, named))
    }

    fn of(bytes: &[u8], named: usize) -> Self {
        // Line ends and encodings do not reach the solution, so they do not make another input.
        let text = CleanFile::bytes(bytes);
        let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let count = tokens(first_line).take(MOST_PARAMETERS).count().max(named);
        Self { hash: fingerprint(&text), parameters: tokens(&text).take(count).map(number).collect() }
    }
}

/// XXH3's 64 bits in hexadecimal. Stored histories depend on it.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn number(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fingerprint_is_xxh3() {
        assert_eq!(fingerprint(b""), "2d06800538d394c2");
    }

    #[test]
    fn line_ends_do_not_make_another_input() {
        let plain = Input::of(b"6 0.5\n7\n", 0);
        assert_eq!(Input::of(b"\xef\xbb\xbf6 0.5\r\n7", 0), plain);
        assert_ne!(Input::of(b"6 0.5\n8\n", 0).hash, plain.hash);
    }

    #[test]
    fn parameters_are_the_first_line_unless_more_are_named() {
        let text = b"6 abc nan\n7 8\n";
        assert_eq!(Input::of(text, 1).parameters, [Some(6.0), None, None]);
        assert_eq!(Input::of(text, 4).parameters[3..], [Some(7.0)]);
    }
}
