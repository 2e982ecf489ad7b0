//! Writes files with their edits applied, token by token.

use std::{borrow::Cow, ops::Range};

use proc_macro2::Literal;
use rustc_hash::FxHashMap;

use super::{
    edits::{Edit, FileEdits, Piece},
    writer::Writer,
};
use crate::{
    Error,
    source::{
        FileId, SourceFile,
        tokens::{Class, Tokens},
    },
    source_map::Position,
};

/// A minified line ends at the first space past this column.
const MINIFIED_WIDTH: usize = 160;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Every line stays where it is, with its comments.
    Verbatim,
    /// The author's line breaks and indentation, without comments.
    Readable,
    Minified,
    /// Minified, for what has to fit in a verbatim line.
    OneLine,
}

pub struct File<'a> {
    pub source: &'a SourceFile,
    pub tokens: Tokens<'a>,
    pub edits: FileEdits,
    /// Its number in the source map.
    pub mapped: usize,
}

pub struct Renderer<'a> {
    pub files: &'a FxHashMap<FileId, File<'a>>,
    pub writer: &'a mut Writer,
}

/// How far one file has been written.
struct Cursor {
    next: usize,
    /// The first token whose white space has not been written; before `next` after a cut.
    gap_from: usize,
    /// Whether `next` follows the last token written, with nothing cut or put in between.
    is_contiguous: bool,
}

impl<'a> Renderer<'a> {
    pub fn pieces(&mut self, pieces: &[Piece], layout: Layout, origin: Option<(usize, Position)>) -> Result<(), Error> {
        for piece in pieces {
            match (piece, layout) {
                (Piece::Code(code), Layout::Minified | Layout::OneLine) => self.token(code.trim(), layout, origin),
                (Piece::Code(code), _) => self.token(code, layout, origin),
                (Piece::Source(file, bytes), Layout::Verbatim) => self.source(*file, bytes.clone(), Layout::OneLine)?,
                (Piece::Source(file, bytes), _) => self.source(*file, bytes.clone(), layout)?,
                (Piece::Break, Layout::Readable) => self.writer.end_line(),
                (Piece::Break, _) => {}
                (Piece::Enter(module), _) => self.writer.enter(module.clone()),
                (Piece::Leave, _) => self.writer.leave(),
            }
        }
        Ok(())
    }

    pub fn source(&mut self, id: FileId, part: Option<Range<usize>>, layout: Layout) -> Result<(), Error> {
        let file = &self.files[&id];
        let bytes = part.clone().unwrap_or(0..usize::MAX);
        let (first, end) = (file.tokens.first_from(bytes.start), file.tokens.first_from(bytes.end));
        // What is inserted at the edge of a part belongs to its neighbours.
        let is_inside = |edit: &&Edit| {
            edit.bytes.end <= bytes.end
                && (part.is_none() || (bytes.start < edit.bytes.end && edit.bytes.start < bytes.end))
        };
        let edits = &file.edits.edits[file.edits.edits.partition_point(|edit| edit.bytes.start < bytes.start)..];
        let mut cursor =
            Cursor { next: first, gap_from: first + usize::from(layout != Layout::Verbatim), is_contiguous: false };
        let mut covered = 0;
        for edit in edits.iter().take_while(|edit| edit.bytes.start <= bytes.end).filter(is_inside) {
            if edit.bytes.start >= covered {
                self.copy(file, &mut cursor, file.tokens.first_from(edit.bytes.start), layout)?;
                self.apply(file, &mut cursor, edit, layout)?;
                covered = edit.bytes.end;
            }
        }
        self.copy(file, &mut cursor, end, layout)?;
        if layout == Layout::Verbatim {
            self.gap(file, &mut cursor, layout);
        }
        Ok(())
    }

    fn copy(&mut self, file: &File, cursor: &mut Cursor, end: usize, layout: Layout) -> Result<(), Error> {
        while cursor.next < end {
            let (index, token) = (cursor.next, &file.tokens[cursor.next]);
            file.check_hazards(index)?;
            let lost_last_element = !cursor.is_contiguous && !file.gap(index).contains('\n');
            if (layout == Layout::Minified || lost_last_element)
                && file.edits.plain_closers.contains(&token.bytes.start)
            {
                self.writer.drop_final_comma();
            }
            self.gap(file, cursor, layout);
            let text = if layout == Layout::OneLine && token.class == Class::Literal {
                on_one_line(file.tokens.text(index))
            } else {
                file.tokens.text(index).into()
            };
            if cursor.is_contiguous && file.gap(index).is_empty() {
                self.writer.token(&text, file.origin(index));
            } else {
                self.token(&text, layout, file.origin(index));
            }
            *cursor = Cursor { next: index + 1, gap_from: index + 1, is_contiguous: true };
        }
        Ok(())
    }

    fn apply(&mut self, file: &File, cursor: &mut Cursor, edit: &Edit, layout: Layout) -> Result<(), Error> {
        let tokens = &file.tokens;
        let (first, mut end) = (cursor.next, tokens.first_from(edit.bytes.end).max(cursor.next));
        let is_cut = edit.pieces.is_empty();
        end += usize::from(is_cut && end > first && tokens.text(end) == ",");
        let starts_token = first < tokens.len() && tokens[first].bytes.start == edit.bytes.start;
        let is_written = edit.pieces.iter().any(|piece| matches!(piece, Piece::Code(_) | Piece::Source(..)));
        let starts_line = layout == Layout::Readable && matches!(edit.pieces.first(), Some(Piece::Break));
        if (end > first || starts_token) && (is_written || layout == Layout::Verbatim) && !starts_line {
            self.gap(file, cursor, layout);
        }
        self.pieces(&edit.pieces, layout, (end > first).then(|| file.origin(first)).flatten())?;
        if end > first && layout == Layout::Verbatim {
            self.writer.gap(&"\n".repeat(tokens.source[tokens.bytes(first..end)].matches('\n').count()));
        }
        if end > first && (is_written || layout == Layout::Verbatim) {
            cursor.gap_from = end;
        }
        cursor.next = end;
        cursor.is_contiguous &= end == first && !is_written;
        Ok(())
    }

    /// Writes the white space before the cursor's token, once.
    fn gap(&mut self, file: &File, cursor: &mut Cursor, layout: Layout) {
        let (from, index) = (std::mem::replace(&mut cursor.gap_from, cursor.next + 1), cursor.next);
        if from > index {
            return;
        }
        match layout {
            Layout::Verbatim => self.writer.gap(file.gap(index)),
            Layout::Readable => self.readable_gap(file, from, index),
            _ if !file.gap(index).is_empty() && file.is_quoted(index) => self.writer.gap(" "),
            _ => {}
        }
    }

    /// After a cut, a token starts a line if it did, or if the cut text did.
    fn readable_gap(&mut self, file: &File, from: usize, index: usize) {
        let (first, own) = (file.gap(from), file.gap(index));
        let is_close = file.tokens.is(index, Class::Close);
        let Some((_, last_line)) = own.rsplit_once('\n').or_else(|| first.rsplit_once('\n').filter(|_| !is_close))
        else {
            return self.writer.gap(if (if is_close { own } else { first }).is_empty() { "" } else { " " });
        };
        let has_blank_line =
            |gap: &str| gap.split_inclusive('\n').skip(1).any(|line| line.ends_with('\n') && line.trim().is_empty());
        let may_be_blank = !is_close && self.writer.column() > 1 && !self.writer.text.ends_with('{');
        self.writer.end_line();
        if may_be_blank && (has_blank_line(first) || has_blank_line(own)) {
            self.writer.gap("\n");
        }
        self.writer.gap(&last_line[..last_line.len() - last_line.trim_start_matches([' ', '\t']).len()]);
    }

    fn token(&mut self, text: &str, layout: Layout, origin: Option<(usize, Position)>) {
        if text.is_empty() {
            return;
        }
        if self.writer.needs_space(text) {
            self.writer.gap(if layout == Layout::Minified && self.writer.column() > MINIFIED_WIDTH {
                "\n"
            } else {
                " "
            });
        }
        self.writer.token(text, origin);
    }
}

impl File<'_> {
    /// The text before a token, or after the last one.
    fn gap(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.tokens[previous].bytes.end);
        &self.tokens.source
            [start..if index < self.tokens.len() { self.tokens[index].bytes.start } else { self.tokens.source.len() }]
    }

    fn origin(&self, index: usize) -> Option<(usize, Position)> {
        let token = &self.tokens[index];
        Some((
            self.mapped,
            self.source.call.as_ref().map_or((token.line, token.column), |call| (call.line, call.column)),
        ))
    }

    fn is_quoted(&self, index: usize) -> bool {
        index < self.tokens.len()
            && self
                .edits
                .quoted
                .iter()
                .any(|bytes| bytes.start < self.tokens[index].bytes.start && self.tokens[index].bytes.end <= bytes.end)
    }

    fn check_hazards(&self, index: usize) -> Result<(), Error> {
        let token = &self.tokens[index];
        match self.source.hazards.iter().find(|hazard| token.bytes.contains(&hazard.byte)) {
            Some(hazard) => Err(Error::Unsupported {
                at: self.source.location(token.line, token.column),
                cause: hazard.cause.clone(),
                help: hazard.help.clone(),
            }),
            None => Ok(()),
        }
    }
}

fn on_one_line(literal: &str) -> Cow<'_, str> {
    match literal.contains('\n').then(|| syn::parse_str(literal)) {
        Some(Ok(syn::Lit::Str(text))) => Literal::string(&text.value()).to_string().into(),
        Some(Ok(syn::Lit::ByteStr(bytes))) => Literal::byte_string(&bytes.value()).to_string().into(),
        Some(Ok(syn::Lit::CStr(text))) => Literal::c_string(&text.value()).to_string().into(),
        _ => literal.into(),
    }
}
