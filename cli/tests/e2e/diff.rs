//! `bento diff`.
