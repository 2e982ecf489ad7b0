//! The Makefile rules in which rustc and C compilers list what they read.

use std::{
    fs,
    path::{Path, PathBuf},
};

#[derive(Debug, Default, PartialEq)]
pub struct DepInfo {
    pub files: Vec<PathBuf>,
    pub variables: Vec<String>,
}

impl DepInfo {
    /// Relative paths start from `base`.
    pub fn read(path: &Path, base: &Path) -> Option<Self> {
        Some(Self::parse(&fs::read_to_string(path).ok()?, base))
    }

    fn parse(text: &str, base: &Path) -> Self {
        let text = text.replace("\r\n", "\n").replace("\\\n", " ");
        let rule = text.lines().find_map(|line| line.split_once(": "));
        let names = rule.map_or("", |(_, names)| names).replace("\\ ", "\0");
        let file = |name: &str| {
            let name = name.replace('\0', " ");
            // gcc escapes these two as well, and rustc does not.
            let unescaped = base.join(name.replace("\\#", "#").replace("$$", "$"));
            Some(base.join(name)).filter(|path| path.exists()).unwrap_or(unescaped)
        };
        let variables = text.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
        Self {
            files: names.split(' ').filter(|name| !name.is_empty()).map(file).collect(),
            variables: variables.map(String::from).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_escapes_continued_lines_and_variables() {
        let text = "out: my\\ dir/a.cpp \\\n /x/\\#1$$.h\n\nb.rs:\n# env-dep:A=1\n# env-dep:B\n";
        let info = DepInfo::parse(text, Path::new("/base"));
        assert_eq!(info.files, [Path::new("/base/my dir/a.cpp"), Path::new("/x/#1$.h")]);
        assert_eq!(info.variables, ["A", "B"]);
    }
}
