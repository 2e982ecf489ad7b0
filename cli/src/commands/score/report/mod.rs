//! A reviewed run for the terminal, for scripts and for the browser.

pub mod figures;
mod html;
pub mod json;
mod tables;
pub mod text;
mod wording;

use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result};
use bento_project::scores::{Bundle, History, Run};
pub use wording::{conditions, title, variables};

use super::{
    Args,
    review::{Review, Viewpoint},
};
use crate::{
    desktop::browser,
    exit::Exit,
    terminal::{
        escape,
        style::{BOLD, DIM},
    },
};

/// Reports a run that this process has not just scored.
pub fn publish_stored(viewpoint: &Viewpoint, run: &Run, args: &Args) -> Result<Exit> {
    if !args.json {
        let header = &run.header;
        let (solution, time) = (escape(&header.solution), escape(&header.local_time()));
        let (host, conditions) = (escape(&header.host), escape(&conditions(header)));
        outln!("{BOLD}{solution}{BOLD:#}  {DIM}{time} on {host}  {conditions}{DIM:#}\n");
    }
    let review = viewpoint.review(run, viewpoint.history.outputs_of(&run.header));
    publish(&review, &viewpoint.history, None, args)?;
    Ok(review.verdict().into())
}

/// Writes the page and prints the report. `bundle` travels with a shard's JSON.
pub fn publish(review: &Review, history: &History, bundle: Option<&Bundle>, args: &Args) -> Result<()> {
    let is_in_history = review.run.is_saved() && review.run.header.shard.is_none();
    let usual = (is_in_history || args.open).then(|| history.report_path());
    let page = args.html.clone().or(usual);
    let written = page.as_ref().map(|path| write_page(review, path));
    let page = page.filter(|_| matches!(written, Some(Ok(()))));

    wording::warnings(review).for_each(|warning| warn!("{warning}"));
    match args.prints_json() {
        true => outln!("{}", json::run(review, bundle, page.as_deref())),
        false => out!("{}", text::run(review, page.as_deref())),
    }
    written.transpose()?;
    page.filter(|_| args.open).map_or(Ok(()), |page| browser::open_file(&page))
}

fn write_page(review: &Review, path: &Path) -> Result<()> {
    write_atomically(path, html::page(review).as_bytes())
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // Such as /dev/stdout, which must not be replaced.
        if path.exists() && !path.is_file() {
            return fs::write(path, bytes);
        }
        let folder = path.parent().filter(|it| *it != Path::new(""));
        let folder = folder.unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |it| fs::File::create_new(it))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
