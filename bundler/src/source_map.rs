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
pub struct SourceMap {
    /// Each with whether it belongs to the solution's own crate.
    files: Vec<(PathBuf, bool)>,
    /// In the bundle's order.
    segments: Vec<Segment>,
}

/// A line and a column.
pub(crate) type Position = (usize, usize);

/// From this position to the next segment or the line's end, the bundle follows that file from that position.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Segment(Position, usize, Position);

impl SourceMap {
    /// Where a position of the bundle came from; `None` for lines that the bundler wrote.
    pub fn locate(&self, line: usize, column: usize) -> Option<Location> {
        let on_line = self.on_line(line);
        let after = on_line.partition_point(|segment| segment.0.1 <= column);
        let &Segment((_, start), file, (line, origin)) = on_line.get(after.saturating_sub(1))?;
        Some(Location {
            file: self.files[file].0.clone(),
            line,
            column: (origin + column).saturating_sub(start).max(1),
        })
    }

    /// Whether a line of the bundle holds the solution's own code, not a library's.
    pub fn is_solution(&self, line: usize) -> bool {
        self.on_line(line).iter().any(|segment| self.files[segment.1].1)
    }

    fn on_line(&self, line: usize) -> &[Segment] {
        let before = |line: usize| self.segments.partition_point(|segment| segment.0.0 < line);
        &self.segments[before(line)..before(line + 1)]
    }

    pub(crate) fn add_file(&mut self, path: PathBuf, is_solution: bool) -> usize {
        self.files.push((path, is_solution));
        self.files.len() - 1
    }

    pub(crate) fn record(&mut self, at: Position, file: usize, origin: Position) {
        let continues = |&Segment(start, last_file, from): &Segment| {
            (start.0, last_file, from.0) == (at.0, file, origin.0) && at.1 + from.1 == origin.1 + start.1
        };
        if !self.segments.last().is_some_and(continues) {
            self.segments.push(Segment(at, file, origin));
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}
