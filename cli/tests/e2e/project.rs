//! `bento init`, `bento new`, names, settings and completions.
