//! Graphs on the vertices `0..n`.

mod assignment;
mod lists;
mod max_flow;
mod min_cost_flow;

pub use assignment::assignment;
pub use lists::Lists;
pub use max_flow::{FlowEdge, MaxFlow};
pub use min_cost_flow::MinCostFlow;
