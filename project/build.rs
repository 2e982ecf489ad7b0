//! Lists the library's files for `bento init` to embed.
//!
//! `library/` holds symbolic links into `../lib`: `cargo package` follows them, so a packaged crate has the files.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

/// Each link, and what it is called in the library. Cargo would leave a folder with a `Cargo.toml` out of a package.
const LINKS: [(&str, &str); 4] =
    [("manifest.toml", "Cargo.toml"), ("LICENSE", "LICENSE"), ("rustfmt.toml", "rustfmt.toml"), ("src", "src")];

fn main() -> io::Result<()> {
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("Cargo sets it"));
    let package = folder("CARGO_MANIFEST_DIR");
    // Git on Windows checks a link out as a text file.
    let has_links = package.join("library/src").is_dir();
    let mut rows = String::new();
    for (link, name) in LINKS {
        let path = if has_links { package.join("library").join(link) } else { package.join("../lib").join(name) };
        println!("cargo::rerun-if-changed={}", path.display());
        list(&path, name, &mut rows)?;
    }
    fs::write(folder("OUT_DIR").join("library.rs"), format!("&[\n{rows}]\n"))
}

fn list(path: &Path, name: &str, rows: &mut String) -> io::Result<()> {
    if !path.is_dir() {
        rows.push_str(&format!("({name:?}, include_str!({path:?})),\n"));
        return Ok(());
    }
    let mut children = Vec::new();
    for entry in fs::read_dir(path)? {
        children.push(entry?.file_name().to_string_lossy().into_owned());
    }
    children.retain(|child| !child.starts_with(['.', '#']) && !child.ends_with('~'));
    children.sort();
    children.iter().try_for_each(|child| list(&path.join(child), &format!("{name}/{child}"), rows))
}
