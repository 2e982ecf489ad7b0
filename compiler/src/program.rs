//! What goes into a build, and what comes out.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{Submission, Target, Translator, cache::Products, diagnostics::Translation};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Target(Target),
    /// A source file if its extension names a [`Language`], else an executable.
    File(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    Rust,
    C,
    Cpp,
    Python,
    Java,
}

/// Something that can be run.
#[derive(Clone, Debug)]
pub struct Program {
    /// The executable's absolute path, then its arguments.
    pub command: Vec<OsString>,
    /// Variables to set for each run.
    pub environment: Vec<(OsString, OsString)>,
    /// The bundle that was compiled, for a program in Rust.
    pub submission: Option<Submission>,
    /// The program's own warnings, never a library's.
    pub warnings: Vec<Diagnostic>,
    pub(crate) translation: Translation,
    /// Keeps the cache from removing the executable.
    pub(crate) _products: Option<Products>,
}

/// A compiler's message in terms of the user's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub is_error: bool,
    /// One plain line, such as `solutions/src/bin/a.rs:3: mismatched types`.
    pub summary: String,
    /// The whole message with ANSI colours and no last newline. Other control characters are escaped.
    pub rendered: String,
}

impl Language {
    /// Each extension that marks a source file.
    pub const EXTENSIONS: [(&str, Self); 8] = [
        ("rs", Self::Rust),
        ("cpp", Self::Cpp),
        ("cc", Self::Cpp),
        ("cxx", Self::Cpp),
        ("c++", Self::Cpp),
        ("c", Self::C),
        ("py", Self::Python),
        ("java", Self::Java),
    ];

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let known = Self::EXTENSIONS.iter().find(|(name, _)| extension == *name);
        known.map(|(_, language)| *language)
    }
}

impl Program {
    /// Rewrites a run's standard error so that panics and backtraces name the user's files.
    pub fn translate(&self, stderr: &[u8]) -> Vec<u8> {
        let mut translator = self.translator();
        let lines = stderr.split_inclusive(|&byte| byte == b'\n');
        lines.flat_map(|line| translator.line(line)).collect()
    }

    /// As [`Program::translate`], for text that is still arriving.
    pub fn translator(&self) -> Translator<'_> {
        Translator::new(&self.translation)
    }

    pub(crate) fn new(command: impl Into<Vec<OsString>>) -> Self {
        Self {
            command: command.into(),
            environment: Vec::new(),
            submission: None,
            warnings: Vec::new(),
            translation: Translation::None,
            _products: None,
        }
    }

    pub(crate) fn holding(self, products: Products) -> Self {
        Self { _products: Some(products), ..self }
    }
}
