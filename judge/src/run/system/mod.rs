//! All that the judge asks of the operating system. Another system is one more module with these four names.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod platform;

pub use platform::enter_helper;
pub(super) use platform::{Helper, signal_name, stand_in};
