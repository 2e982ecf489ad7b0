//! Data structures.

mod fast_hash;
mod union_find;

pub use fast_hash::{FastHasher, FastMap, FastSet, FastState};
pub use union_find::UnionFind;
