//! Turns bundles and source files into executables, as a contest site would.
//!
//! [`Compiler::build`] is the one call that most callers need. This crate prints nothing and runs no solution.

mod error;
mod notice;
mod program;
mod site;
mod submission;

use std::path::{Path, PathBuf};

use bento_bundler::Link;
pub use bento_bundler::graph::Target;
pub use error::Error;
pub use notice::Notice;
pub use program::{Diagnostic, Language, Program, Source};
pub use site::{Site, SiteTable, SizeLimit, SizeUnit};
pub use submission::Submission;

/// How to build. It holds no state, so threads and processes may share one cache.
#[derive(Clone, Debug)]
pub struct Compiler {
    /// An absolute path. Messages show files relative to it, and it picks the Rust toolchain.
    pub root: PathBuf,
    /// An absolute path, such as `target/bento`. Always safe to delete.
    pub cache: PathBuf,
    pub site: Option<Site>,
    /// Overflow checks, debug assertions and a backtrace.
    pub debug: bool,
    pub minify: bool,
    /// Whether a coarser bundle may stand in for one that does not compile.
    pub fallback: bool,
    /// Hears each distinct notice once in a process.
    pub listener: fn(&Notice),
}

/// Whether [`Compiler::bundle`] has rustc check its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Types,
    Skip,
}

impl Compiler {
    /// A release build for no site, with the fallback on and nobody listening.
    pub fn new(root: &Path, cache: &Path) -> Self {
        Self {
            root: root.to_owned(),
            cache: cache.to_owned(),
            site: None,
            debug: false,
            minify: false,
            fallback: true,
            listener: |_| {},
        }
    }

    /// Makes `source` runnable. A target is bundled, and the bundle compiled alone.
    pub fn build(&self, _source: &Source) -> Result<Program, Error> {
        todo!()
    }

    /// Makes the submission without an executable.
    pub fn bundle(&self, _target: &Target, _check: Check) -> Result<Submission, Error> {
        todo!()
    }

    /// The chain of uses that keeps the item at `path` in the bundle; `None` if it is left out.
    pub fn why(&self, _target: &Target, _path: &str) -> Result<Option<Vec<Link>>, Error> {
        todo!()
    }

    /// The folders of the user's own crates that `source` is made from, even while it does not compile.
    pub fn source_folders(&self, _source: &Source) -> Vec<PathBuf> {
        todo!()
    }
}
