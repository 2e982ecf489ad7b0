//! From positions in a bundle back to the user's files.

use std::{fmt, path::PathBuf};

use serde::{Deserialize, Serialize};

/// A place in a source file. Lines and columns count from 1, and columns count characters, as rustc's do.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Location {
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SourceMap {}

impl SourceMap {
    /// Where a position of the bundle came from; `None` for lines that the bundler wrote.
    pub fn locate(&self, _line: usize, _column: usize) -> Option<Location> {
        todo!()
    }

    /// Whether a line of the bundle holds the solution's own code, not a library's.
    pub fn is_solution(&self, _line: usize) -> bool {
        todo!()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}
