//! What a new solution starts as.

use std::{fs, path::Path};

use crate::Project;

pub struct Templates(Option<Vec<u8>>);

impl Templates {
    pub fn of(project: &Project) -> Self {
        Self(fs::read(project.solutions_folder().join("examples/template.rs")).ok())
    }

    pub fn is_untouched(&self, file: &Path) -> bool {
        self.0.is_some() && fs::read(file).ok() == self.0
    }
}
