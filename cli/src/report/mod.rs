//! Verdicts and differences, for people and as JSON.
