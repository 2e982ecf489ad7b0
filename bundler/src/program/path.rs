//! Names and paths, without generic arguments.

use std::rc::Rc;

use proc_macro2::{Ident, Span};

use crate::graph::CrateId;

/// An identifier without its `r#`.
pub type Name = Rc<str>;

const CRATE_MARKER: &str = "__bento_crate_";

#[derive(Clone, Debug)]
pub struct Path {
    /// Never empty.
    pub segments: Vec<Name>,
    /// Starts with `::`.
    pub is_global: bool,
    /// Of the first segment.
    pub span: Span,
}

impl Path {
    pub fn single(name: Name, span: Span) -> Self {
        Self {
            segments: vec![name],
            is_global: false,
            span,
        }
    }

    pub fn of(path: &syn::Path) -> Self {
        Self {
            segments: path
                .segments
                .iter()
                .map(|segment| name_of(&segment.ident))
                .collect(),
            is_global: path.leading_colon.is_some(),
            span: path
                .segments
                .first()
                .map_or_else(Span::call_site, |first| first.ident.span()),
        }
    }

    pub fn last(&self) -> &Name {
        &self.segments[self.segments.len() - 1]
    }

    pub fn is_single(&self) -> bool {
        self.segments.len() == 1 && !self.is_global
    }
}

pub fn name_of(ident: &Ident) -> Name {
    let text = ident.to_string();
    text.strip_prefix("r#").unwrap_or(&text).into()
}

/// The word that stands for `$crate` in an expansion.
pub fn crate_marker(krate: CrateId, span: Span) -> Ident {
    Ident::new(&format!("{CRATE_MARKER}{krate}"), span)
}

pub fn marked_crate(word: &str) -> Option<CrateId> {
    word.strip_prefix(CRATE_MARKER)?.parse().ok()
}
