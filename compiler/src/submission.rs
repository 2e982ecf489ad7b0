//! The file that goes to the site.

use std::{fs, io, path::Path, sync::Arc};

use bento_bundler::Bundle;

use crate::{Diagnostic, Error};

#[derive(Clone, Debug)]
pub struct Submission {
    pub bundle: Arc<Bundle>,
    pub is_minified: bool,
    /// The solution's own warnings, if rustc has seen the bundle.
    pub warnings: Vec<Diagnostic>,
}

impl Submission {
    pub fn text(&self) -> &str {
        &self.bundle.text
    }

    /// Writes the text atomically, making the folder if need be.
    pub fn save(&self, _path: &Path) -> Result<(), Error> {
        todo!()
    }

    /// Removes an older submission, so that it cannot be pasted by mistake.
    pub fn discard(path: &Path) -> Result<(), Error> {
        match fs::remove_file(path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(Error::io("remove", path)(cause))
            }
            _ => Ok(()),
        }
    }
}
