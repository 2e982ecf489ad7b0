//! Users' text stays text: nothing in it may move the cursor, change a colour or reorder a line.

use std::{env, fmt::Write, path::Path};

/// `text` on one line, with control characters spelt out, such as `\n` and `\x1b`.
pub fn escape(text: &str) -> String {
    spell_out(text, &[])
}

/// Like [`escape`], but line ends and tabs stay.
pub fn escape_lines(text: &str) -> String {
    spell_out(&text.replace("\r\n", "\n"), &['\n', '\t'])
}

/// Like [`escape_lines`], and bytes that are not UTF-8 become `\xff`.
pub fn escape_bytes(bytes: &[u8]) -> String {
    let mut shown = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        shown += &escape_lines(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// A path, escaped, and relative to the working folder if it lies inside.
pub fn path(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(inside) if inside.as_os_str().is_empty() => ".".to_owned(),
        Ok(inside) => escape(&inside.to_string_lossy()),
        Err(_) => escape(&path.to_string_lossy()),
    }
}

fn spell_out(text: &str, kept: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let _ = match character {
            _ if kept.contains(&character) => shown.write_char(character),
            '\n' | '\r' | '\t' => write!(shown, "{}", character.escape_default()),
            '\0'..='\x1f' | '\x7f' => write!(shown, "\\x{:02x}", character as u32),
            '\u{80}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                write!(shown, "{}", character.escape_unicode())
            }
            _ => shown.write_char(character),
        };
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(escape("a\x1b[2J\n\u{9b}\u{202e}é"), r"a\x1b[2J\n\u{9b}\u{202e}é");
        assert_eq!(escape_lines("a\r\n\tb\rc"), "a\n\tb\\rc");
        assert_eq!(escape_bytes(b"a\xff\n\x07"), "a\\xff\n\\x07");
    }
}
