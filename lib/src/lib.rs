//! A contest library.
