//! What each suite is given: the binary under test and a folder to work in.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub struct Bench {
    /// The release build.
    pub bento: PathBuf,
    scratch: TempDir,
}

impl Bench {
    pub fn new(bento: &Path) -> Result<Self> {
        Ok(Self { bento: bento.to_owned(), scratch: tempfile::tempdir()? })
    }

    /// An empty folder outside the repository, removed after the suite.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Writes a file under the scratch folder, and returns its path.
    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.scratch().join(path);
        fs::create_dir_all(path.parent().context("a file has a folder")?)?;
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// A bento command that runs in `folder`.
    pub fn bento(&self, folder: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.bento);
        command.current_dir(folder).args(arguments).env_remove("CARGO_TARGET_DIR");
        command
    }
}

pub fn repository() -> &'static Path {
    let bench = Path::new(env!("CARGO_MANIFEST_DIR"));
    bench.parent().expect("bench/ is in the repository")
}

/// A peer's executable, if it is installed.
pub fn installed(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&file)).find(|path| path.is_file())
}

/// Runs a command that must succeed, and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{stderr}");
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// `$BENTO`, or else a fresh release build.
pub fn release_bento() -> Result<PathBuf> {
    if let Some(path) = env::var_os("BENTO") {
        return Ok(std::path::absolute(path)?);
    }
    let messages = output(
        Command::new(env!("CARGO"))
            .args(["build", "--release", "-p", "bento", "--message-format=json-render-diagnostics"])
            .current_dir(repository())
            .stderr(Stdio::inherit()),
    )?;
    messages
        .lines()
        .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok())
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("Cargo built no executable")
}

pub fn describe_machine() -> Result<String> {
    let cpu_info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpu_info.lines().find(|line| line.starts_with("model name"));
    let model = model.and_then(|line| line.split_once(": "));
    Ok(format!(
        "{}, {} cores, {}, {}",
        model.map_or(env::consts::ARCH, |(_, name)| name),
        thread::available_parallelism()?,
        env::consts::OS,
        output(Command::new("rustc").arg("--version"))?.trim(),
    ))
}
