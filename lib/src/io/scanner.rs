//! Splits a stream of bytes into tokens.

use super::{flush, Parse};
use std::io::{self, Read};

/// How far a word-sized load may reach past the data.
const PADDING: usize = 8;

/// Reads tokens from standard input or from memory. It never waits for more input than the
/// token needs.
///
/// ```
/// let mut scanner = algo::io::Scanner::new(b"12 x".to_vec());
/// assert_eq!(scanner.parse::<u8>(), Some(12));
/// assert_eq!(scanner.parse::<u8>(), None);
/// assert_eq!(scanner.complaint::<u8>(), r#"expected u8, found "x""#);
/// ```
pub struct Scanner {
    bytes: Vec<u8>,
    /// Where the last token began.
    start: usize,
    /// The first unread byte.
    next: usize,
    /// The end of the whole tokens: the byte before it is white space.
    whole: usize,
    /// The end of the data.
    filled: usize,
    ended: bool,
}

impl Scanner {
    pub(super) const STDIN: Self =
        Self { bytes: Vec::new(), start: 0, next: 0, whole: 0, filled: 0, ended: false };

    /// A scanner over `bytes`.
    pub fn new(mut bytes: Vec<u8>) -> Self {
        let filled = bytes.len() + 1;
        bytes.resize(filled + PADDING, b'\n');
        Self { bytes, start: 0, next: 0, whole: filled, filled, ended: true }
    }

    /// The next value, or `None` at a bad token or the end.
    pub fn parse<T: Parse>(&mut self) -> Option<T::Value> {
        if self.has_token() {
            T::parse(self)
        } else {
            None
        }
    }

    /// Says why [`parse`](Self::parse) has just failed.
    #[cold]
    pub fn complaint<T>(&mut self) -> String {
        let kind = std::any::type_name::<T>();
        self.next = self.start;
        match self.token() {
            [] => format!("expected {kind}, found the end"),
            token => {
                let token = String::from_utf8_lossy(&token[..token.len().min(40)]);
                format!("expected {kind}, found {token:?}")
            }
        }
    }

    /// Skips white space, and tells whether anything follows.
    #[inline]
    pub fn has_token(&mut self) -> bool {
        while self.next < self.whole || self.refill() {
            if self.bytes[self.next] > b' ' {
                break;
            }
            self.next += 1;
        }
        self.start = self.next;
        self.next < self.whole
    }

    /// Takes the bytes up to the next white space.
    pub fn token(&mut self) -> &[u8] {
        let start = self.next;
        while self.next < self.whole && self.bytes[self.next] > b' ' {
            self.next += 1;
        }
        &self.bytes[start..self.next]
    }

    /// Takes the rest of the line that holds the next token, without its line break.
    pub fn line(&mut self) -> Option<String> {
        let mut line = self.has_token().then(Vec::new)?;
        while (self.next < self.whole || self.refill()) && self.bytes[self.next] != b'\n' {
            line.push(self.bytes[self.next]);
            self.next += 1;
        }
        Some(String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(&line)).into_owned())
    }

    /// Takes one character of a token.
    pub(super) fn char(&mut self) -> Option<char> {
        let bytes = &self.bytes[self.next..];
        let length = bytes[0].leading_ones().max(1) as usize;
        self.next += length;
        std::str::from_utf8(&bytes[..length]).ok()?.chars().next()
    }

    /// Takes an integer whose magnitude fits 64 bits, eight digits at a time.
    #[inline]
    pub(crate) fn integer(&mut self) -> Option<i128> {
        const POWERS: [u64; 9] = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];
        let negative = self.bytes[self.next] == b'-';
        let first = self.next + (negative || self.bytes[self.next] == b'+') as usize;
        let (mut end, mut value, mut count) = (first, 0u64, 8);
        while count == 8 {
            let word = u64::from_le_bytes(self.bytes[end..end + 8].try_into().ok()?);
            let word = word ^ 0x3030_3030_3030_3030;
            let others = (word.wrapping_add(0x7676_7676_7676_7676) | word) & 0x8080_8080_8080_8080;
            count = others.trailing_zeros() as usize / 8;
            let ones = word.checked_shl(64 - 8 * count as u32).unwrap_or(0);
            let twos = (ones.wrapping_mul(0xa01) >> 8) & 0xff_00ff_00ff_00ff;
            let fours = (twos.wrapping_mul(0x64_0001) >> 16) & 0xffff_0000_ffff;
            let eight = fours.wrapping_mul(0x2710_0000_0001) >> 32;
            value = value.checked_mul(POWERS[count])?.checked_add(eight)?;
            end += count;
        }
        self.next = end;
        let value = if negative { -(value as i128) } else { value as i128 };
        (end > first && self.bytes[end] <= b' ').then_some(value)
    }

    /// Reads until a whole token or some white space has arrived. False at the end.
    #[cold]
    fn refill(&mut self) -> bool {
        if self.ended {
            return false;
        }
        flush();
        self.bytes.copy_within(self.whole..self.filled, 0);
        (self.filled, self.next, self.whole) = (self.filled - self.whole, 0, 0);
        while self.whole == 0 {
            let (old, room) = (self.filled, self.filled + (1 << 16));
            self.bytes.resize(self.bytes.len().max(room + PADDING), 0);
            let Ok(count) = io::stdin().read(&mut self.bytes[old..room]) else {
                panic!("cannot read the input")
            };
            self.filled += count;
            if count == 0 {
                (self.bytes[old], self.filled, self.ended) = (b'\n', old + 1, true);
            }
            if let Some(last) = self.bytes[old..self.filled].iter().rposition(|&b| b <= b' ') {
                self.whole = old + last + 1;
            }
        }
        true
    }
}
