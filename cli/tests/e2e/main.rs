//! Tests that drive the real binary, one module a topic.

// While the tests land one by one.
#![allow(dead_code, unused_imports)]

mod support;

mod bundle;
mod desktop;
mod diff;
mod import;
mod judging;
mod main_loop;
mod project;
mod run;
mod score;
mod stress;
mod usage;
mod watch;
