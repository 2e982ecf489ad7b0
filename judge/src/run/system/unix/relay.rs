//! Carries one direction of an interaction. Going through the helper lets it record the dialogue,
//! keeps SIGPIPE from both sides, and leaves it to decide when a side sees the other's end.

use rustix::event::{PollFd, PollFlags};
use rustix::io::ioctl_fionbio;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::Stdio;

const CHUNK: usize = 16 << 10;
/// How far a speaker may get ahead of its listener: the size of the pipes on Kattis.
const BACKLOG: usize = 1 << 20;

pub(super) struct Relay {
    speaker: Option<PipeReader>,
    listener: Option<PipeWriter>,
    backlog: Vec<u8>,
    /// The last read found nothing.
    quiet: bool,
}

impl Relay {
    /// Also returns the speaker's standard output and the listener's standard input.
    pub(super) fn new() -> io::Result<(Self, Stdio, Stdio)> {
        let ((speaker, stdout), (stdin, listener)) = (io::pipe()?, io::pipe()?);
        ioctl_fionbio(&speaker, true)?;
        ioctl_fionbio(&listener, true)?;
        let relay = Self { speaker: Some(speaker), listener: Some(listener), backlog: Vec::new(), quiet: false };
        Ok((relay, stdout.into(), stdin.into()))
    }

    pub(super) fn watch(&self) -> impl Iterator<Item = PollFd<'_>> {
        let speaker = self.speaker.as_ref().filter(|_| self.backlog.len() < BACKLOG);
        let listener = self.listener.as_ref().filter(|_| !self.backlog.is_empty());
        let speaker = speaker.map(|pipe| PollFd::new(pipe, PollFlags::IN));
        speaker.into_iter().chain(listener.map(|pipe| PollFd::new(pipe, PollFlags::OUT)))
    }

    /// Moves what can be moved without waiting, and shows `hear` what is new.
    pub(super) fn pump(&mut self, hear: impl FnOnce(&[u8])) {
        let mut buffer = [0; CHUNK];
        self.quiet = false;
        if let Some(speaker) = self.speaker.as_mut().filter(|_| self.backlog.len() < BACKLOG) {
            match speaker.read(&mut buffer) {
                Ok(0) => self.speaker = None,
                Ok(length) => {
                    hear(&buffer[..length]);
                    self.backlog.extend_from_slice(&buffer[..length]);
                }
                Err(_) => self.quiet = true,
            }
        }
        if !self.backlog.is_empty() {
            let done = match self.listener.as_mut().map(|listener| listener.write(&self.backlog)) {
                Some(Ok(length)) => length,
                Some(Err(error)) if error.kind() != io::ErrorKind::BrokenPipe => 0,
                _ => self.backlog.len(),
            };
            self.backlog.drain(..done);
        }
    }

    /// Whether all that will ever be said has been passed on. `speaker_ended` must have held before the last pump.
    pub(super) fn is_spent(&self, speaker_ended: bool) -> bool {
        self.backlog.is_empty() && (self.speaker.is_none() || (speaker_ended && self.quiet))
    }

    /// Shows the listener the end of its input.
    pub(super) fn close(&mut self) {
        self.listener = None;
    }

    pub(super) fn is_closed(&self) -> bool {
        self.listener.is_none()
    }
}
