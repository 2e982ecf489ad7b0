//! Temporary projects outside the checkout, and what bento did in them.

mod background;
mod outcome;
mod sandbox;

pub use background::{Background, wait_until};
pub use outcome::Outcome;
pub use sandbox::{Sandbox, checkout};
