//! A case is one text: a description, then `-- path --` sections that make a project with a program `solution`.
//!
//! Manifests that it leaves out default to a 2021 package that depends on `mylib` in `lib/`. Some sections are not
//! files: `stdin` feeds the program, each line of `keeps` must be in the bundle, and with `error` bundling must fail
//! and say each of its lines. No name that starts with `never_`, `Never` or `NEVER_` may be in the bundle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    path::PathBuf,
    process::Command,
};

use tempfile::TempDir;

pub struct Case {
    folder: TempDir,
    sections: BTreeMap<String, String>,
}

impl Case {
    pub fn unpack(text: &str) -> Self {
        let mut sections = BTreeMap::<String, String>::new();
        let mut current = "description";
        for line in text.split_inclusive('\n') {
            match line.strip_prefix("-- ").and_then(|rest| rest.strip_suffix(" --\n")) {
                Some(name) => current = name,
                None => sections.entry(current.to_owned()).or_default().push_str(line),
            }
        }
        if sections.contains_key("lib/src/lib.rs") {
            let package = |name| format!("[package]\nname = \"{name}\"\nversion = \"0.0.0\"\nedition = \"2021\"\n");
            sections.entry("lib/Cargo.toml".into()).or_insert(package("mylib"));
            sections
                .entry("Cargo.toml".into())
                .or_insert(package("solution") + "[dependencies]\nmylib = { path = \"lib\" }\n");
        }
        sections.entry("stdin".into()).or_default();
        let case = Self { folder: TempDir::with_prefix("bento-case-").unwrap(), sections };
        for (name, text) in &case.sections {
            fs::create_dir_all(case.path(name).parent().unwrap()).unwrap();
            fs::write(case.path(name), text).unwrap();
        }
        case
    }

    pub fn check(&self) -> Result<(), String> {
        if self.sections.contains_key("error") {
            let message = self.bundle(&[]).err().ok_or("bundles without an error")?;
            return self
                .missing_line("error", &message)
                .map_or(Ok(()), |line| Err(format!("does not say {line:?}: {message}")));
        }
        let expected = self.run(Command::new("cargo").args(["run", "--quiet", "--release", "--bin", "solution"]))?;
        let unused: BTreeSet<&str> = self.sections.values().flat_map(|text| unused_names(text)).collect();
        for flags in [&[][..], &["--minify"]] {
            let bundle = self.bundle(flags)?;
            let actual = self.run_alone(&bundle).map_err(|error| format!("{error}\n{bundle}"))?;
            if actual != expected {
                return Err(format!("{flags:?} prints {actual:?}, Cargo's build prints {expected:?}"));
            }
            if let Some(name) = unused_names(&bundle).find(|name| unused.contains(name)) {
                return Err(format!("{flags:?} keeps the unused {name}"));
            }
            if let Some(line) = self.missing_line("keeps", &bundle) {
                return Err(format!("{flags:?} loses {line}"));
            }
        }
        Ok(())
    }

    pub fn bundle(&self, flags: &[&str]) -> Result<String, String> {
        self.run(
            Command::new(env!("CARGO_BIN_EXE_bento"))
                .args(["bundle", "solution", "--no-fallback", "-o", "-"])
                .args(flags),
        )
    }

    fn run_alone(&self, bundle: &str) -> Result<String, String> {
        let manifest = &self.sections["Cargo.toml"];
        let edition = manifest.split_once("edition = \"").map_or("2021", |(_, rest)| &rest[..4]);
        let alone = self.folder.path().join("alone.rs");
        fs::write(&alone, bundle).unwrap();
        let program = alone.with_extension(std::env::consts::EXE_EXTENSION);
        self.run(
            Command::new("rustc").args(["--edition", edition, "-Cdebug-assertions=off", "-o"]).args([&program, &alone]),
        )?;
        self.run(&mut Command::new(program))
    }

    fn run(&self, command: &mut Command) -> Result<String, String> {
        command.current_dir(self.path("")).stdin(File::open(self.path("stdin")).unwrap());
        let output = command
            .env("CARGO_TARGET_DIR", self.path("target"))
            .env("XDG_CACHE_HOME", self.folder.path())
            .output()
            .unwrap();
        match output.status.success() {
            true => Ok(String::from_utf8(output.stdout).unwrap()),
            false => Err(format!("{:?}: {}", command.get_program(), String::from_utf8_lossy(&output.stderr))),
        }
    }

    fn missing_line(&self, section: &str, text: &str) -> Option<&str> {
        self.sections.get(section)?.lines().find(|line| !text.contains(line))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("project").join(name)
    }
}

fn unused_names(text: &str) -> impl Iterator<Item = &str> {
    let is_camel = |word: &str| word.strip_prefix("Never").is_some_and(|rest| rest.starts_with(char::is_uppercase));
    let words = text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
    words.filter(move |word| word.starts_with("never_") || word.starts_with("NEVER_") || is_camel(word))
}
