//! Problem pages as browsers save them.

mod atcoder;
mod codeforces;
mod html;
mod kattis;
mod prose;
mod saved;

use scraper::Html;

use super::task::Task;

pub(super) use saved::is_page;

/// The problems of a page; none if it is no statement of a known site.
pub(super) fn read(bytes: &[u8]) -> Vec<Task> {
    let saved = saved::unwrap(bytes);
    let document = Html::parse_document(&saved.html);
    let page = document.root_element();
    let url = saved.url.or_else(|| html::own_url(page));
    let readers = [atcoder::read, codeforces::read, kattis::read];
    let mut found = readers.iter().map(|read| read(page, url.as_deref()));
    found.find(|tasks| !tasks.is_empty()).unwrap_or_default()
}
