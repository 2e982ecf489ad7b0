//! Source in, executable out.
