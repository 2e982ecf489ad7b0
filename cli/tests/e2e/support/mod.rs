//! Temporary projects outside the checkout, and what bento did in them.

mod background;
mod outcome;
mod sandbox;

pub use background::{Background, wait_until};
pub use outcome::Outcome;
pub use sandbox::{Sandbox, checkout};

/// A solution for [`Sandbox::project`] that prints the sum of its input.
pub const SUM: &str = "fn main() {\n    println!(\"{}\", algo::numbers().iter().sum::<i64>());\n}\n";
