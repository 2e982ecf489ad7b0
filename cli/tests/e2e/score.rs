//! `bento score`.
