//! Library Checker: the sorted suffixes of a text.

use algo::{prelude::*, print, println};

fn main() {
    input! { text: Bytes }
    out!(suffix_array(&text));
}
