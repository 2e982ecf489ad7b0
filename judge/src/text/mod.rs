//! Bytes from outside, made fit to judge and to show.

mod clean;
mod escape;

pub use clean::CleanFile;
pub(crate) use clean::Encoding;
pub use escape::escape;
pub(crate) use escape::one_line;
