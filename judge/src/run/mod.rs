//! Runs programs under limits.
//!
//! A child's peak memory starts at its parent's, and a parent that is killed cannot clean up. So a
//! [`Runner`] does not start programs itself: it sends each request to a small helper process,
//! which starts, watches and reaps them, and kills them all when its connection closes.

#![cfg_attr(not(unix), allow(dead_code))]

mod cancel;
mod capture;
mod crash;
mod dialogue;
mod execution;
mod request;
mod runner;
mod system;

pub use cancel::Cancel;
pub use capture::Captured;
pub(crate) use crash::uncaught_error;
pub use dialogue::{Dialogue, Speaker, Utterance};
pub use execution::{Ending, Execution};
pub(crate) use request::{Interaction, Job};
pub(crate) use runner::Wrapped;
pub use runner::{Input, Output, Runner, Streams};
pub use system::enter_helper;
