#![allow(unused)]
use crate::Error;
use std::path::{Path, PathBuf};
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}
#[derive(Debug, Default)]
pub struct Cases {
    pub cases: Vec<Case>,
    pub skipped: Vec<Skipped>,
}
#[derive(Debug)]
pub struct Skipped;
impl std::fmt::Display for Skipped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Ok(())
    }
}
pub fn find_cases(path: &Path, cache: &Path) -> Result<Cases, Error> {
    Err(Error::Unsupported)
}
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    a.cmp(b)
}
