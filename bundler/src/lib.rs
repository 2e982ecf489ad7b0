//! Turns a Cargo target into one source file and its source map.
//!
//! This crate compiles nothing and prints nothing. What only rustc can know comes in through [`Options`].

mod edition;
mod error;
pub mod graph;
mod inputs;
mod options;
mod output;
mod source_map;

pub use edition::{Edition, Hazard, Migration, Patch};
pub use error::Error;
pub use graph::Graph;
pub use inputs::Inputs;
pub use options::{Migrate, Options, Pruning};
pub use output::{Bundle, Link, ModuleSize, SiteCrate};
pub use source_map::{Location, SourceMap};

/// Inlines what the solution of `graph` uses into one file.
pub fn bundle(_graph: &Graph, _options: &Options) -> Result<Bundle, Error> {
    todo!()
}

/// The chain of uses from the solution to the item at `path`, such as `algo::io::read`.
///
/// `None` means that the item exists and the bundle leaves it out.
pub fn why(_graph: &Graph, _options: &Options, _path: &str) -> Result<Option<Vec<Link>>, Error> {
    todo!()
}
