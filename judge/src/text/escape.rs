use std::fmt::Write;

/// Makes any bytes safe to print on one line: control characters, invisible characters and bytes
/// that are not UTF-8 become `\x1b`, `\u{feff}` or `\xff`.
pub fn escape(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\t' | '\r' | '\n' => text.extend(c.escape_default()),
                _ if c.is_ascii_control() => push_byte(&mut text, c as u8),
                _ if is_invisible(c) => text.extend(c.escape_unicode()),
                _ => text.push(c),
            }
        }
        chunk.invalid().iter().for_each(|&byte| push_byte(&mut text, byte));
    }
    text
}

/// A program's message as one printable line of bounded length.
pub(crate) fn one_line(line: &[u8]) -> String {
    const LONGEST: usize = 300;
    let mut text = escape(line.trim_ascii());
    if text.len() > LONGEST {
        text.truncate(text.floor_char_boundary(LONGEST));
        text.push('…');
    }
    text
}

fn push_byte(text: &mut String, byte: u8) {
    write!(text, "\\x{byte:02x}").expect("a String takes any text");
}

/// Characters that draw nothing, pass for a plain space, or reorder their neighbours.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_nothing_that_a_terminal_would_obey() {
        assert_eq!(escape(b"\x1b[2Ja\xff\0\r\n"), r"\x1b[2Ja\xff\x00\r\n");
        assert_eq!(escape("\u{feff}答\u{a0}é\u{9b}\u{202e}".as_bytes()), r"\u{feff}答\u{a0}é\u{9b}\u{202e}");
    }
}
