//! `--open`.

use std::{
    env,
    ffi::OsStr,
    path::{self, Path},
};

use anyhow::{Result, bail};

use crate::{error::Failure, terminal::escape};

/// Shows a web page with `$BROWSER`, or else the system's opener, and does not wait for it.
///
/// A settings file may come from anyone, and an opener would run a `file:` address, so only the web is allowed.
pub fn open(url: &str) -> Result<()> {
    if !is_web_address(url) {
        bail!(
            Failure::new(format!("`{}` is not a web address", escape(url)))
                .help("`url` must start with http:// or https://")
        );
    }
    launch(url.as_ref())
}

/// Shows a page that bento itself wrote.
pub fn open_file(file: &Path) -> Result<()> {
    launch(path::absolute(file)?.as_os_str())
}

fn launch(page: &OsStr) -> Result<()> {
    let chosen = env::var("BROWSER").ok().filter(|browser| !browser.is_empty());
    let opened = chosen.is_some_and(|browser| open::with_detached(page, browser).is_ok());
    if !opened && let Err(cause) = open::that_detached(page) {
        bail!(
            Failure::new(format!("cannot open {}: {cause}", page.display()))
                .help("set BROWSER to your browser's command")
        );
    }
    Ok(())
}

fn is_web_address(url: &str) -> bool {
    let is_plain = !url.contains(|c: char| c.is_whitespace() || c.is_control() || c == '"');
    url.split_once("://").is_some_and(|(scheme, rest)| {
        is_plain && !rest.is_empty() && ["http", "https"].contains(&scheme.to_ascii_lowercase().as_str())
    })
}
