use crate::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempPath};

const CHUNK: usize = 64 << 10;

/// A stored input or answer as programs expect it: UTF-8 with no byte order mark, and every line
/// ended by one `\n`. It is the file itself if that is clean, else a copy that lives as long as this.
#[derive(Debug)]
pub struct CleanFile {
    original: PathBuf,
    copy: Option<TempPath>,
}

impl CleanFile {
    /// Any copy is made in the folder `scratch`.
    pub fn new(path: &Path, scratch: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(Error::reading(path))?;
        let mut reader = BufReader::with_capacity(CHUNK, file);
        let encoding = Encoding::of(reader.fill_buf().map_err(Error::reading(path))?);
        if encoding == Encoding::Plain && is_clean(&mut reader).map_err(Error::reading(path))? {
            return Ok(Self { original: path.into(), copy: None });
        }
        let mut copy = NamedTempFile::new_in(scratch).map_err(Error::writing(scratch))?;
        reader.rewind().and_then(|()| convert(reader, encoding, &mut copy)).map_err(|cause| Error::File {
            action: "make a clean copy of",
            path: path.into(),
            cause,
        })?;
        Ok(Self { original: path.into(), copy: Some(copy.into_temp_path()) })
    }

    /// Cleans text in memory, such as the start of a file.
    pub fn bytes(text: &[u8]) -> Vec<u8> {
        let mut clean = Vec::new();
        convert(text, Encoding::of(text), &mut clean).expect("memory does not fail");
        clean
    }

    pub fn path(&self) -> &Path {
        self.copy.as_deref().unwrap_or(&self.original)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Plain,
    MarkedUtf8,
    Utf16 { big_endian: bool },
}

impl Encoding {
    /// Tells by a file's first bytes.
    pub(crate) fn of(start: &[u8]) -> Self {
        // Text in UTF-16 soon has a zero byte, if only in a newline; garbage may start like a mark.
        let is_marked = start.len() == 2 || start.contains(&0);
        match start {
            [0xef, 0xbb, 0xbf, ..] => Self::MarkedUtf8,
            [0xff, 0xfe, ..] if is_marked => Self::Utf16 { big_endian: false },
            [0xfe, 0xff, ..] if is_marked => Self::Utf16 { big_endian: true },
            [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => Self::Utf16 { big_endian: false },
            [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => Self::Utf16 { big_endian: true },
            _ => Self::Plain,
        }
    }
}

fn is_clean(reader: &mut impl BufRead) -> io::Result<bool> {
    let mut last = b'\n';
    loop {
        let chunk = reader.fill_buf()?;
        let Some(&end) = chunk.last() else {
            return Ok(last == b'\n');
        };
        if memchr::memchr(b'\r', chunk).is_some() {
            return Ok(false);
        }
        last = end;
        let length = chunk.len();
        reader.consume(length);
    }
}

fn convert(mut reader: impl BufRead, encoding: Encoding, writer: impl Write) -> io::Result<()> {
    let mut lines = LineEnds { writer: BufWriter::with_capacity(CHUNK, writer), last: b'\n' };
    match encoding {
        Encoding::Utf16 { big_endian } => decode_utf16(reader, big_endian, &mut lines)?,
        Encoding::Plain | Encoding::MarkedUtf8 => {
            if encoding == Encoding::MarkedUtf8 {
                reader.read_exact(&mut [0; 3])?;
            }
            io::copy(&mut reader, &mut lines)?;
        }
    }
    if lines.last != b'\n' {
        lines.write_all(b"\n")?;
    }
    lines.flush()
}

fn decode_utf16(reader: impl BufRead, big_endian: bool, writer: &mut impl Write) -> io::Result<()> {
    let mut failure = None;
    let mut bytes = reader.bytes().map_while(|byte| byte.map_err(|error| failure = Some(error)).ok());
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = std::iter::from_fn(|| Some(unit([bytes.next()?, bytes.next()?])));
    for c in char::decode_utf16(units.skip_while(|&unit| unit == 0xfeff)) {
        writer.write_all(c.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut [0; 4]).as_bytes())?;
    }
    failure.map_or(Ok(()), Err)
}

/// Turns `\r\n`, a lone `\r`, and the `\r\r\n` of a file converted twice into `\n`.
struct LineEnds<W> {
    writer: W,
    last: u8,
}

impl<W: Write> Write for LineEnds<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\r') {
            let text = piece.strip_suffix(b"\r").unwrap_or(piece);
            if self.last == b'\r' && text.first().is_some_and(|&byte| byte != b'\n') {
                self.writer.write_all(b"\n")?;
            }
            self.writer.write_all(text)?;
            self.last = piece[piece.len() - 1];
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    #[test]
    fn every_way_to_save_a_file_gives_the_same_bytes() {
        let saved = [
            "1 é😀\n2\n".into(),
            "1 é😀\n2".into(),
            "1 é😀\r\n2\r\n".into(),
            "1 é😀\r\r\n2\r\r\n".into(),
            "1 é😀\r2\r".into(),
            "\u{feff}1 é😀\r\n2".into(),
            utf16("\u{feff}1 é😀\r\n2\r\n", u16::to_le_bytes),
            utf16("\u{feff}1 é😀\n2", u16::to_be_bytes),
            utf16("1 é😀\r\n2\r\n", u16::to_le_bytes),
        ];
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("1.in");
        for bytes in saved {
            std::fs::write(&path, &bytes).unwrap();
            let clean = CleanFile::new(&path, folder.path()).unwrap();
            assert_eq!(std::fs::read_to_string(clean.path()).unwrap(), "1 é😀\n2\n", "{bytes:?}");
        }
    }

    #[test]
    fn empty_files_and_blank_lines_stay() {
        assert_eq!(CleanFile::bytes(b""), b"");
        assert_eq!(CleanFile::bytes(b"\xef\xbb\xbf"), b"");
        assert_eq!(CleanFile::bytes(b"\r\n\r\n"), b"\n\n");
    }
}
