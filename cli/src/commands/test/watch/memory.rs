//! What one round leaves for the next. It is only a hint, so a file that is lost or damaged does no harm.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use bento_compiler::Submission;
use bento_judge::CaseResult;
use serde::{Deserialize, Serialize};

const FILE: &str = "watch.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    pub failing: BTreeSet<String>,
    /// The files that the bundle was made from, included ones too.
    pub inputs: Vec<PathBuf>,
}

impl Memory {
    pub fn of(results: &[CaseResult], submission: Option<&Submission>) -> Self {
        let failures = results.iter().filter(|result| result.verdict.is_failure());
        let inputs = submission.iter().flat_map(|submission| submission.bundle.inputs.files());
        Self {
            failing: failures.map(|result| result.case.name.clone()).collect(),
            inputs: inputs.map(Path::to_owned).collect(),
        }
    }

    pub fn load(folder: &Path) -> Self {
        let json = fs::read(folder.join(FILE)).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    pub fn store(&self, folder: &Path) {
        let _ = serde_json::to_vec(self).map(|json| fs::write(folder.join(FILE), json));
    }
}
