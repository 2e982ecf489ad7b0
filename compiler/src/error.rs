//! Why nothing runnable came out.

use std::{io, path::PathBuf};

use crate::Diagnostic;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{name} does not compile")]
    Compile {
        name: String,
        diagnostics: Vec<Diagnostic>,
    },
    #[error("unknown site `{name}`")]
    UnknownSite { name: String, help: String },
    #[error("site `{name}`: {cause}")]
    BadSite {
        name: String,
        cause: String,
        help: String,
    },
    #[error("cannot {action} {}: {cause}", path.display())]
    Io {
        action: &'static str,
        path: PathBuf,
        cause: io::Error,
    },
}

impl Error {
    /// The way out.
    pub fn help(&self) -> Option<String> {
        match self {
            Self::UnknownSite { help, .. } | Self::BadSite { help, .. } => Some(help.clone()),
            _ => None,
        }
    }

    /// Whether the program is at fault (a compile error, a bundle over the size limit) and not bento or the machine.
    pub fn is_programs_fault(&self) -> bool {
        matches!(self, Self::Compile { .. })
    }

    /// The compiler's messages, to show before this error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Compile { diagnostics, .. } => diagnostics,
            _ => &[],
        }
    }

    pub(crate) fn io(
        action: &'static str,
        path: impl Into<PathBuf>,
    ) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io {
            action,
            path: path.into(),
            cause,
        }
    }
}
