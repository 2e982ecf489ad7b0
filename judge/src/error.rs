use std::io;
use std::path::{Path, PathBuf};

/// Why the judge could not do its job. A program that misbehaves is a verdict, not an error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {action} {}: {cause}", path.display())]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("there is no cases folder {}", .0.display())]
    NoCasesFolder(PathBuf),
    #[error("cannot read {} as a zip file: {cause}", path.display())]
    BadArchive { path: PathBuf, cause: String },
    #[error("cannot split the command line `{0}`")]
    BadCommandLine(String),
    #[error("cannot start `{program}`: {cause}")]
    Start { program: String, cause: String },
    #[error("the `ahc` protocol is for interactors, not for checkers")]
    AhcChecker,
    #[error("the judge's helper process failed: {0}")]
    Helper(io::Error),
    #[error("bento cannot run programs on this system yet")]
    Unsupported,
    #[error("interrupted")]
    Cancelled,
}

impl Error {
    /// The way out, when there is one to name.
    pub fn help(&self) -> Option<String> {
        let help = match self {
            Self::NoCasesFolder(_) => "give `--cases` a folder or a zip file with cases such as 1.in and 1.out",
            Self::BadArchive { .. } => "unpack it, and give `--cases` the folder",
            Self::BadCommandLine(_) => "name a program, and close every quote",
            Self::Start { .. } => {
                "check that it exists and is executable; one in this folder needs `./`, and a script a `#!` line"
            }
            Self::AhcChecker => "set AtCoder's `vis` as the `scorer`, and its `tester` as the `interactor`",
            Self::Unsupported => "on Windows, run bento in WSL; `bento bundle` and `bento diff` work without it",
            Self::File { .. } | Self::Helper(_) | Self::Cancelled => return None,
        };
        Some(help.into())
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { action: "read", path: path.into(), cause }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { action: "write", path: path.into(), cause }
    }
}
