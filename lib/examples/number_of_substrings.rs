//! Library Checker: counting distinct substrings.

use algo::{prelude::*, print, println};

fn main() {
    input! { text: Bytes }
    let repeats: usize = lcp_array(&text, &suffix_array(&text)).iter().sum();
    out!(text.len() * (text.len() + 1) / 2 - repeats);
}
