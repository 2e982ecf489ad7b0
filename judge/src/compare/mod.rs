#![allow(unused)]
use crate::{Error, Rules};
use std::path::Path;
#[derive(Clone, Debug)]
pub struct Difference;
pub struct Line;
pub struct Row;
pub fn compare_files(
    expected: &Path,
    actual: &Path,
    rules: &Rules,
) -> Result<Option<Difference>, Error> {
    Err(Error::Unsupported)
}
