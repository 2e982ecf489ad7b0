//! What the programs for AHC011, "Sliding Tree Puzzle", share. Each includes this folder by
//! `#[path]`, so that a mistake here cannot break the solutions of other problems.

// No program needs all of it, and bento leaves the rest out of a submission.
#![allow(dead_code)]

pub mod board;
pub mod chacha;
pub mod generator;
pub mod grid;
pub mod matching;
pub mod plan;
pub mod rules;
pub mod score;
pub mod spanning_tree;
pub mod tree_search;
