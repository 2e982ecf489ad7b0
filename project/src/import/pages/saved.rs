//! Gets the HTML out of a saved file: any encoding, Chrome's single file (MHTML), or Safari's web archive.

use bento_judge::CleanFile;
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use quoted_printable::ParseMode;

use crate::import::naming::pattern;

/// How far into a file its kind, its encoding and its address are looked for.
const HEAD: usize = 4096;

pub struct Saved {
    pub html: String,
    /// Where the browser says that it came from.
    pub url: Option<String>,
}

pub fn is_page(bytes: &[u8]) -> bool {
    let start = CleanFile::bytes(&bytes[..bytes.len().min(HEAD)]);
    start.trim_ascii_start().starts_with(b"<") || is_mhtml(&start) || is_web_archive(&start)
}

pub fn unwrap(bytes: &[u8]) -> Saved {
    let bytes = CleanFile::bytes(bytes);
    // As Chrome, the SingleFile extension and MHTML note it.
    let origin = pattern(r"(?:saved from url=\(\d+\)|\n url: |Content-Location: )(https?://\S+)");
    let url = origin.captures(&head(&bytes)).map(|parts| parts[1].to_owned());
    let inner = if is_mhtml(&bytes) {
        first_part(&bytes)
    } else if is_web_archive(&bytes) {
        main_resource(&bytes)
    } else {
        None
    };
    Saved { html: decode(inner.as_deref().unwrap_or(&bytes)), url }
}

fn is_mhtml(bytes: &[u8]) -> bool {
    pattern(r"(?is)^[\w-]+:.*Content-Type:\s*multipart/related").is_match(&head(bytes))
}

fn is_web_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"bplist")
}

/// The page itself comes first; its pictures and styles follow.
fn first_part(mhtml: &[u8]) -> Option<Vec<u8>> {
    let start = head(mhtml);
    let boundary = format!("\n--{}", &pattern(r#"boundary="?([^"\s;]+)"#).captures(&start)?[1]);
    let (_, rest) = split(mhtml, boundary.as_bytes())?;
    let (part, _) = split(rest, boundary.as_bytes())?;
    let (headers, body) = split(part, b"\n\n")?;
    if head(headers).to_lowercase().contains("quoted-printable") {
        quoted_printable::decode(body, ParseMode::Robust).ok()
    } else {
        Some(body.to_owned())
    }
}

/// A binary property list holds the page's bytes as they are.
fn main_resource(archive: &[u8]) -> Option<Vec<u8>> {
    let (_, rest) = split(archive, b"<html")?;
    let (inside, _) = split(rest, b"</html>")?;
    Some([b"<html", inside].concat())
}

/// UTF-8 if it can be, since an editor that changes the encoding leaves the label.
fn decode(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let start = head(bytes);
    let label = pattern(r#"(?i)charset\s*=\s*["']?([\w-]+)"#).captures(&start);
    let encoding = label.map(|parts| Encoding::for_label(parts[1].as_bytes()).unwrap_or(UTF_8));
    encoding.unwrap_or(WINDOWS_1252).decode(bytes).0.into_owned()
}

fn head(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]).into_owned()
}

fn split<'a>(bytes: &'a [u8], separator: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = bytes.windows(separator.len()).position(|window| window == separator)?;
    Some((&bytes[..at], &bytes[at + separator.len()..]))
}
