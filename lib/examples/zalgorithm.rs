//! Library Checker: the prefix that each suffix shares with the text.

use algo::{prelude::*, print, println};

fn main() {
    input! { text: Bytes }
    out!(z_array(&text));
}
