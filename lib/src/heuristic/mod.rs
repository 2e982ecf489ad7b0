//! Tools for heuristic contests, where every valid answer has a score.
//!
//! | need | use |
//! | --- | --- |
//! | stop in time | [`Budget`] |
//! | improve an answer by small changes | [`Annealer`] |
//! | build an answer move by move | [`BeamSearch`] or [`ChokudaiSearch`], on a [`SearchState`] |
//! | recognise a state | [`Zobrist`] |
//! | tune a constant without a rebuild | [`param`] |

mod annealing;
mod budget;
mod param;
mod search;
mod zobrist;

pub use annealing::Annealer;
pub use budget::Budget;
pub use param::param;
pub use search::{BeamSearch, ChokudaiSearch, Route, SearchState, Step, Undo};
pub use zobrist::Zobrist;
