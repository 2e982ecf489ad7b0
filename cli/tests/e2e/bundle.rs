//! `bento bundle`, sites and the cache.
