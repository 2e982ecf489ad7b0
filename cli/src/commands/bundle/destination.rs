//! Where a bundle goes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use bento_compiler::Submission;

use crate::{error::Failure, task::Task, terminal};

pub enum Destination {
    /// bento's own file in `submissions/`.
    Submissions(PathBuf),
    /// A file that the user named.
    Named(PathBuf),
    StandardOutput,
}

impl Destination {
    /// A lone file has no place in `submissions/`, so by default its bundle is printed.
    pub fn new(output: Option<&Path>, task: &Task) -> Self {
        match (output, task.submission_path()) {
            (Some(path), _) if path != Path::new("-") => Self::Named(path.to_owned()),
            (None, Some(path)) => Self::Submissions(path),
            _ => Self::StandardOutput,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Submissions(path) | Self::Named(path) => Some(path),
            Self::StandardOutput => None,
        }
    }

    pub fn write(&self, submission: &Submission) -> Result<()> {
        match self {
            Self::Submissions(path) => submission.save(path)?,
            Self::Named(path) => write_named(path, submission)?,
            Self::StandardOutput => terminal::write_raw(submission.text().as_bytes()),
        }
        Ok(())
    }

    /// After a failure, keeps an earlier bundle from passing for the new one.
    pub fn abandon(&self, task: &Task) -> Result<()> {
        if let Self::Named(path) = self
            && path.is_file()
        {
            warn!("{} is left as it was", terminal::path(path));
        }
        Ok(task.submission_path().map_or(Ok(()), |path| Submission::discard(&path))?)
    }
}

fn write_named(path: &Path, submission: &Submission) -> Result<()> {
    let shown = terminal::path(path);
    if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return fs::write(path, submission.text()).with_context(|| format!("cannot write {shown}"));
    }
    let real = fs::canonicalize(path).ok();
    let mut sources = submission.bundle.inputs.files();
    if real.is_some() && sources.any(|source| fs::canonicalize(source).ok() == real) {
        bail!(Failure::new(format!("{shown} is one of the bundle's own sources")).help("give `-o` another path"));
    }
    Ok(submission.save(&real.map_or_else(|| std::path::absolute(path), Ok)?)?)
}
