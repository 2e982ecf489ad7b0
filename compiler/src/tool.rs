//! Finding, identifying and running compilers.

use std::{
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    time::SystemTime,
};

use crate::Error;

/// What `stat` says of a file: enough to tell that a tool was replaced, without running it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Package managers keep modification times, but cannot keep these.
    #[cfg(unix)]
    inode_and_change: (u64, i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let file = fs::metadata(path).ok()?;
        Some(Self {
            length: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode_and_change: (file.ino(), file.ctime(), file.ctime_nsec()),
        })
    }
}

/// The absolute path of a program: a bare name is looked for in `PATH`, and anything else starts from `base`.
pub fn find(name: impl AsRef<Path>, base: &Path) -> Option<PathBuf> {
    let name = name.as_ref();
    let folders = match name.components().count() {
        1 => env::split_paths(&env::var_os("PATH")?).collect(),
        _ => vec![base.to_owned()],
    };
    let paths = folders.iter().map(|folder| folder.join(name));
    let found = paths.flat_map(|path| [with_suffix(&path), path]).find(|path| is_executable(path))?;
    std::path::absolute(found).ok()
}

/// `path` with `.exe` where executables have that.
pub fn with_suffix(path: &Path) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(env::consts::EXE_SUFFIX);
    path.into()
}

pub fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run = |file: &fs::Metadata| std::os::unix::fs::MetadataExt::mode(file) & 0o111 != 0;
    #[cfg(not(unix))]
    let may_run = |_: &fs::Metadata| true;
    fs::metadata(path).is_ok_and(|file| file.is_file() && may_run(&file))
}

/// A variable's value, unless it is empty.
pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// Runs a tool to its end, whatever that is.
pub fn run(command: &mut Command) -> Result<Output, Error> {
    end_with_this_thread(command);
    let output = command.stdin(Stdio::null()).output();
    output.map_err(Error::io("run", command.get_program()))
}

/// The trimmed standard output of a tool that must succeed.
pub fn answer(command: &mut Command) -> Result<String, Error> {
    let output = run(command)?;
    if !output.status.success() {
        return Err(failure(command.get_program(), &output));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn failure(program: &OsStr, output: &Output) -> Error {
    let stderr = String::from_utf8_lossy(&output.stderr);
    Error::Tool {
        tool: program.to_string_lossy().into_owned(),
        cause: match stderr.trim() {
            "" => output.status.to_string(),
            text => text.to_owned(),
        },
        help: None,
    }
}

#[cfg(target_os = "linux")]
fn end_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    let parent = std::process::id();
    // SAFETY: the closure makes only async-signal-safe system calls, and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            if libc::getppid() as u32 != parent {
                libc::_exit(1);
            }
            Ok(())
        });
    }
}

#[cfg(not(target_os = "linux"))]
fn end_with_this_thread(_command: &mut Command) {}
