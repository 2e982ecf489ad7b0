//! The user's clipboard and browser.

pub mod browser;
pub mod clipboard;
pub mod copy;
