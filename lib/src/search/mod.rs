//! Searches over states and numbers.

mod state_space;

pub use state_space::{distances, fewest_moves, shortest_moves};
