#![allow(unused)]
use crate::*;
use std::path::Path;
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Failures,
    All,
}
pub struct Batch<'a> {
    pub jobs: usize,
    pub folder: &'a Path,
    pub keep: Keep,
    pub cancel: &'a Cancel,
}
impl Judge {
    pub fn judge_all(
        &self,
        cases: &[Case],
        batch: &Batch,
        on_result: impl FnMut(usize, &mut CaseResult),
    ) -> Result<Vec<CaseResult>, Error> {
        Err(Error::Unsupported)
    }
}
