//! Compares an output with an answer, and describes the first difference.
//!
//! Files are streamed, so memory does not grow with them. `scan` decides whether they match; the
//! other modules run only when they do not.

mod align;
mod cursor;
mod describe;
mod difference;
mod near_miss;
mod place;
mod rows;
mod scan;
mod token;

pub use difference::{Difference, Line, Row};

use crate::text::Encoding;
use crate::{CleanFile, Compare, Error, Rules};
use cursor::Source;
use scan::Scanner;
use std::fs::File;
use std::path::Path;
use std::{env, io};
use tempfile::{NamedTempFile, TempPath};

/// Compares two files by the judge's rules. `None` means that they match; `compare = none` counts as `tokens`.
pub fn compare_files(expected: &Path, actual: &Path, rules: &Rules) -> Result<Option<Difference>, Error> {
    let scratch = env::temp_dir();
    let copies = [spool(expected, &scratch)?, spool(actual, &scratch)?];
    let (expected, actual) = (copies[0].as_deref().unwrap_or(expected), copies[1].as_deref().unwrap_or(actual));
    // PowerShell's `>` and editors add a byte order mark or UTF-16; the program printed neither.
    let is_saved = Source::open(actual)?.encoding()? != Encoding::Plain;
    let decoded = is_saved.then(|| CleanFile::new(actual, &scratch)).transpose()?;
    compare(expected, decoded.as_ref().map_or(actual, CleanFile::path), rules, &scratch)
}

/// Compares an output as it is with a stored answer as its clean form would be.
pub(crate) fn compare(
    answer: &Path,
    output: &Path,
    rules: &Rules,
    scratch: &Path,
) -> Result<Option<Difference>, Error> {
    let (raw, output) = (Source::open(answer)?, Source::open(output)?);
    // Most answers are clean, so the one pass that compares also finds out whether this one is.
    let mut scanner = Scanner::of_files([&raw, &output], rules);
    let Some(mismatch) = scanner.next_mismatch()? else {
        return Ok(None);
    };
    let lacks_newline = rules.compare == Compare::Exact && !raw.ends_with_newline()?;
    if !scanner.expected.saw_carriage_return() && !lacks_newline && raw.encoding()? == Encoding::Plain {
        return describe::describe([&raw, &output], &mismatch, rules).map(Some);
    }
    let clean = CleanFile::new(answer, scratch)?;
    let sources = [&Source::open(clean.path())?, &output];
    let mismatch = Scanner::of_files(sources, rules).next_mismatch()?;
    mismatch.map(|mismatch| describe::describe(sources, &mismatch, rules)).transpose()
}

/// Copies what can be read only once, such as the pipe of `<(program)`.
fn spool(path: &Path, scratch: &Path) -> Result<Option<TempPath>, Error> {
    if path.is_file() {
        return Ok(None);
    }
    let mut stream = File::open(path).map_err(Error::reading(path))?;
    let mut copy = NamedTempFile::new_in(scratch).map_err(Error::writing(scratch))?;
    io::copy(&mut stream, &mut copy).map_err(Error::reading(path))?;
    Ok(Some(copy.into_temp_path()))
}

#[cfg(test)]
mod tests;
