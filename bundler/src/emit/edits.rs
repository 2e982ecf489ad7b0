//! The changes that turn source files into parts of a bundle.

use std::{cmp::Reverse, ops::Range};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::source::FileId;

#[derive(Clone)]
pub enum Piece {
    /// Whole tokens, on one line.
    Code(String),
    /// A file with its own edits, or a part of it.
    Source(FileId, Option<Range<usize>>),
    /// A line end, where the layout is meant to be read.
    Break,
    /// What follows counts towards this module's size, until its `Leave`.
    Enter(String),
    Leave,
}

/// An edit inside a wider one has no effect.
pub struct Edit {
    pub bytes: Range<usize>,
    /// With none, a comma after the text goes too.
    pub pieces: Vec<Piece>,
}

#[derive(Default)]
pub struct FileEdits {
    pub edits: Vec<Edit>,
    /// Where `stringify!` may show whether there is a space between two tokens.
    pub quoted: Vec<Range<usize>>,
    /// The closing brackets before which a comma means nothing.
    pub plain_closers: FxHashSet<usize>,
}

#[derive(Default)]
pub struct Edits(FxHashMap<FileId, FileEdits>);

impl Edits {
    pub fn of(&mut self, file: FileId) -> &mut FileEdits {
        self.0.entry(file).or_default()
    }

    pub fn sorted(mut self) -> FxHashMap<FileId, FileEdits> {
        for file in self.0.values_mut() {
            // Text that is cut needs no patch, so of two edits of the same bytes the cut comes first.
            file.edits.sort_by_key(|Edit { bytes, pieces }| {
                (bytes.start, !bytes.is_empty(), Reverse(bytes.end), !pieces.is_empty())
            });
        }
        self.0
    }
}

impl FileEdits {
    pub fn splice(&mut self, bytes: Range<usize>, pieces: Vec<Piece>) {
        self.edits.push(Edit { bytes, pieces });
    }

    pub fn cut(&mut self, bytes: Range<usize>) {
        self.splice(bytes, Vec::new());
    }

    pub fn replace(&mut self, bytes: Range<usize>, code: impl Into<String>) {
        self.splice(bytes, vec![Piece::Code(code.into())]);
    }

    pub fn insert(&mut self, at: usize, code: impl Into<String>) {
        self.replace(at..at, code);
    }
}

/// The attribute for `cfg` predicates that must all hold; empty for none.
pub fn guard(conditions: &[String]) -> String {
    match conditions {
        [] => String::new(),
        [condition] => format!("#[cfg({condition})] "),
        _ => format!("#[cfg(all({}))] ", conditions.join(",")),
    }
}
