#![allow(unused)]
use crate::*;
#[derive(Clone, Debug)]
pub struct Judge {
    pub solution: Command,
    pub limits: Limits,
    pub rules: Rules,
    pub checker: Option<Command>,
    pub interactor: Option<Command>,
    pub scorer: Option<Command>,
    pub protocol: Protocol,
}
impl Judge {
    pub fn new(solution: Command) -> Self {
        Self {
            solution,
            limits: Limits::default(),
            rules: Rules::default(),
            checker: None,
            interactor: None,
            scorer: None,
            protocol: Protocol::default(),
        }
    }
    pub fn judge_case(&self, runner: &mut Runner, case: &Case) -> Result<CaseResult, Error> {
        Err(Error::Unsupported)
    }
}
