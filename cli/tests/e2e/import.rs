//! `bento import`, `bento listen` and `bento add`.
