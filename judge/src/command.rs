use crate::Error;
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{self, Path};

/// A program with its arguments, environment and working folder. No shell is involved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub(crate) program: OsString,
    pub(crate) args: Vec<OsString>,
    /// Added to bento's own environment.
    pub(crate) env: Vec<(OsString, OsString)>,
    pub(crate) folder: Option<OsString>,
}

impl Command {
    /// `program` is a path, or a bare name to look up in `PATH`.
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self { program: program.as_ref().into(), args: Vec::new(), env: Vec::new(), folder: None }
    }

    /// Splits a command line by the shell's quoting rules.
    pub fn parse(line: &str) -> Result<Self, Error> {
        let words = shlex::split(line).unwrap_or_default();
        let (program, args) = words.split_first().ok_or_else(|| Error::BadCommandLine(line.into()))?;
        Ok(Self::new(program).args(args))
    }

    #[must_use]
    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.args.push(arg.as_ref().into());
        self
    }

    #[must_use]
    pub fn args(self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        args.into_iter().fold(self, Self::arg)
    }

    #[must_use]
    pub fn env(mut self, key: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.env.push((key.as_ref().into(), value.as_ref().into()));
        self
    }

    /// Runs it in `folder`. The program, and each argument so far that names a file here, is made
    /// absolute so that it is still found there.
    #[must_use]
    pub fn current_dir(mut self, folder: impl AsRef<Path>) -> Self {
        let is_path = Path::new(&self.program).components().count() > 1;
        let program = is_path.then_some(&mut self.program);
        for word in self.args.iter_mut().filter(|arg| Path::new(arg).is_file()).chain(program) {
            if let Ok(absolute) = path::absolute(&*word) {
                *word = absolute.into();
            }
        }
        self.folder = Some(folder.as_ref().into());
        self
    }
}

/// The command line, quoted for a shell.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = |word: &OsString| {
            let word = crate::escape(word.as_encoded_bytes());
            shlex::try_quote(&word).map_or_else(|_| word.clone(), Into::into)
        };
        f.write_str(&quote(&self.program))?;
        self.args.iter().try_for_each(|arg| write!(f, " {}", quote(arg)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_by_shell_quoting() {
        let command = Command::parse(r#"python3 'my dir/a.py' "$HOME""#).unwrap();
        assert_eq!(command, Command::new("python3").args(["my dir/a.py", "$HOME"]));
        assert!(Command::parse("a 'b").is_err());
        assert!(Command::parse("  ").is_err());
    }
}
