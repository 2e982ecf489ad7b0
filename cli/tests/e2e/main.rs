//! Tests that drive the real binary, one module a topic.

// While the tests land one by one.
#![allow(dead_code, unused_imports)]

mod support;

mod bundle;
mod diff;
mod import;
mod judging;
mod project;
mod score;
mod usage;
