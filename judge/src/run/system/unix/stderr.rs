//! Standard error goes through a pipe, since a file would fall under the output limit.

use super::spawn::file_failure;
use crate::Captured;
use crate::run::capture::Capture;
use crate::run::request::{Reply, Stream};
use rustix::event::{PollFd, PollFlags};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::process::Stdio;

/// A file gets this much, and then the stream's end.
const FILE_BYTES: u64 = 16 << 20;
const CHUNK: usize = 16 << 10;

#[derive(Default)]
pub(super) struct Stderr {
    pipe: Option<PipeReader>,
    capture: Capture,
    copy: Option<Copy>,
}

struct Copy {
    path: OsString,
    /// `None` until there is something to write.
    file: Option<io::Result<File>>,
    length: u64,
}

impl Stderr {
    /// Also returns the program's end.
    pub(super) fn open(stream: &Stream) -> io::Result<(Self, Stdio)> {
        let copy = match stream {
            Stream::Inherit => return Ok((Self::default(), Stdio::inherit())),
            Stream::Null => None,
            Stream::File(path) => Some(Copy { path: path.clone(), file: None, length: 0 }),
        };
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok((Self { pipe: Some(reader), capture: Capture::default(), copy }, writer.into()))
    }

    pub(super) fn watch(&self) -> Option<PollFd<'_>> {
        self.pipe.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN))
    }

    /// Takes up to a pipe's worth, so that a flood cannot keep the helper from its other work.
    pub(super) fn drain(&mut self) {
        let mut buffer = [0; CHUNK];
        for _ in 0..64 {
            let Some(pipe) = &mut self.pipe else { return };
            match pipe.read(&mut buffer) {
                Ok(0) => self.pipe = None,
                Ok(length) => self.keep(&buffer[..length]),
                Err(_) => return,
            }
        }
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.capture.push(bytes);
        if let Some(copy) = self.copy.as_mut().filter(|copy| copy.length < FILE_BYTES) {
            copy.write(bytes);
        }
    }

    pub(super) fn finish(&mut self) -> Reply<Captured> {
        self.drain();
        if let Some(mut copy) = self.copy.take() {
            if copy.length < self.capture.total() {
                copy.write(&self.capture.after(copy.length));
            }
            copy.file.transpose().map_err(file_failure(&copy.path, true))?;
        }
        Ok(std::mem::take(&mut self.capture).finish())
    }
}

impl Copy {
    fn write(&mut self, bytes: &[u8]) {
        let file = self.file.take().unwrap_or_else(|| File::create(&self.path));
        self.file = Some(file.and_then(|mut file| file.write_all(bytes).map(|()| file)));
        self.length += bytes.len() as u64;
    }
}
