//! Algorithms on strings, which are slices of bytes, `char`s or numbers.

mod aho_corasick;
mod lcp;
mod manacher;
mod rolling_hash;
mod suffix_array;
mod z_algorithm;

pub use aho_corasick::AhoCorasick;
pub use lcp::lcp_array;
pub use manacher::palindrome_lengths;
pub use rolling_hash::{Fingerprint, RollingHash};
pub use suffix_array::suffix_array;
pub use z_algorithm::{find_all, z_array};
