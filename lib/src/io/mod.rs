//! Reading with [`input!`](crate::input) and printing with [`out!`](crate::out).
//!
//! Output is buffered. It is flushed before the program waits for input and when it exits, so
//! neither a batch nor an interactive solution ever flushes by hand. Both streams belong to the
//! process, not to a thread.

mod debug;
mod exit;
mod input;
mod output;
mod parse;
mod print;
mod scanner;

pub use input::{has_input, lock, read, read_line, take, Stdin};
pub use output::*;
pub(crate) use parse::integer;
pub use parse::{Bytes, Chars, Letter, Parse, Usize1};
pub use print::{yes_no, Print};
pub use scanner::Scanner;
