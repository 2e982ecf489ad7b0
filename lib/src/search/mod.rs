//! Searches over states and numbers.

mod binary;
mod state_space;

pub use binary::{bisect, first_true, last_true, SortedSlice};
pub use state_space::{distances, fewest_moves, shortest_moves};
