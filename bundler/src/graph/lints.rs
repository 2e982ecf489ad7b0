//! The lints that a manifest allows. Cargo passes them as flags, which a site does not, and leaves them out of its
//! metadata.

use std::{fs, path::Path};

use toml::{Table, Value};

/// The lints of rustc that `[lints]` allows for the package in `folder`.
pub fn allowed(folder: &Path) -> Vec<String> {
    let is_allowed = |entry: &Value| entry.get("level").unwrap_or(entry).as_str() == Some("allow");
    let is_name = |name: &String| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let lints = table(folder);
    let entries = lints.iter().filter_map(|lints| lints.get("rust")?.as_table()).flatten();
    entries.filter(|(_, entry)| is_allowed(entry)).map(|(name, _)| name.replace('-', "_")).filter(is_name).collect()
}

fn table(folder: &Path) -> Option<Value> {
    let mut own = manifest(folder)?;
    let lints = own.remove("lints")?;
    if lints.get("workspace").and_then(Value::as_bool) != Some(true) {
        return Some(lints);
    }
    let named = own.get("package").and_then(|package| package.get("workspace")?.as_str());
    let start = named.map_or_else(|| folder.to_owned(), |root| folder.join(root));
    start.ancestors().find_map(|folder| manifest(folder)?.remove("workspace"))?.get("lints").cloned()
}

fn manifest(folder: &Path) -> Option<Table> {
    fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()
}
