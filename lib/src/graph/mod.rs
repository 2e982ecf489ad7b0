//! Graphs on the vertices `0..n`.

mod adjacency;
mod assignment;
mod bellman_ford;
mod bridges;
mod floyd_warshall;
mod grid;
mod lists;
mod matching;
mod max_flow;
mod min_cost_flow;
mod scc;
mod shortest_paths;
mod spanning_tree;
mod topological_order;
mod traversal;
mod two_sat;

pub use adjacency::{AsEdge, Graph};
pub use assignment::assignment;
pub use bellman_ford::{bellman_ford, Distance};
pub use bridges::{articulation_points, bridges, two_edge_components};
pub use floyd_warshall::floyd_warshall;
pub use grid::{find_cell, grid_distances, neighbors4, neighbors8, rotated, transposed};
pub use lists::Lists;
pub use matching::bipartite_matching;
pub use max_flow::{FlowEdge, MaxFlow};
pub use min_cost_flow::MinCostFlow;
pub use scc::strong_components;
pub use shortest_paths::{bfs, dijkstra, ShortestPaths};
pub use spanning_tree::minimum_spanning_tree;
pub use topological_order::topological_order;
pub use traversal::{connected_components, dfs, two_coloring, Visit};
pub use two_sat::TwoSat;

/// No vertex, where vertices are stored in 32 bits.
const NONE: u32 = u32::MAX;
