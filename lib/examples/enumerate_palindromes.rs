//! Library Checker: the longest palindrome at each centre.

use algo::{prelude::*, print, println};

fn main() {
    input! { text: Bytes }
    out!(palindrome_lengths(&text));
}
