//! Passes a bundle's standard error on as it comes, with panics pointing at the user's files.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::Result;
use bento_judge::{Cancel, Error, Runner};

use crate::task::Runnable;

/// A line that stays unfinished for this long is a prompt, and is shown as it is.
const PATIENCE: Duration = Duration::from_millis(50);
const CHUNK: usize = 1 << 16;

/// Calls `work` with a runner whose inherited standard error is translated for `program`.
pub fn with_runner<T>(
    program: &Runnable,
    folder: &Path,
    cancel: &Cancel,
    work: impl FnOnce(&mut Runner) -> Result<T, Error>,
) -> Result<T> {
    if program.submission().is_none() {
        return Ok(work(&mut Runner::new(folder, cancel)?)?);
    }
    let (reader, writer) = io::pipe()?;
    let mut runner = with_stderr(writer, || Runner::new(folder, cancel))??;
    thread::scope(|scope| {
        let (sender, chunks) = mpsc::sync_channel(1);
        scope.spawn(move || read_chunks(reader).try_for_each(|chunk| sender.send(chunk)));
        scope.spawn(move || relay(&chunks, program));
        let result = work(&mut runner);
        // The runner's process holds the pipe open, and the threads end with the pipe.
        drop(runner);
        Ok(result?)
    })
}

fn read_chunks(mut reader: PipeReader) -> impl Iterator<Item = Vec<u8>> {
    let mut buffer = vec![0; CHUNK];
    std::iter::from_fn(move || {
        let count = reader.read(&mut buffer).ok().filter(|&count| count > 0)?;
        Some(buffer[..count].to_vec())
    })
}

fn relay(chunks: &Receiver<Vec<u8>>, program: &Runnable) {
    let mut pending = Vec::new();
    loop {
        let received = chunks.recv_timeout(PATIENCE);
        pending.extend(received.iter().flatten());
        // A panic and its backtrace come in many small writes, and are translated as one.
        let is_panicking = pending.windows(12).any(|window| window == b"panicked at ");
        let due = match received {
            Ok(_) if pending.len() < CHUNK && is_panicking => 0,
            Ok(_) if pending.len() < CHUNK => pending
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(0, |end| end + 1),
            Err(RecvTimeoutError::Timeout)
                if is_panicking
                    && pending
                        .windows(16)
                        .any(|window| window == b"stack backtrace:")
                    && !pending.windows(6).any(|window| window == b"note: ") =>
            {
                0
            }
            _ => pending.len(),
        };
        let mut text: Vec<_> = pending.drain(..due).collect();
        program.translate(&mut text);
        let _ = io::stderr().write_all(&text);
        if received == Err(RecvTimeoutError::Disconnected) {
            return;
        }
    }
}

/// Calls `start` while this process's standard error is `pipe`, so that a process started meanwhile inherits that.
#[cfg(unix)]
fn with_stderr<T>(pipe: PipeWriter, start: impl FnOnce() -> T) -> io::Result<T> {
    use std::os::fd::AsFd;
    let original = io::stderr().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stderr(pipe)?;
    let started = start();
    rustix::stdio::dup2_stderr(original)?;
    Ok(started)
}

#[cfg(not(unix))]
fn with_stderr<T>(_: PipeWriter, start: impl FnOnce() -> T) -> io::Result<T> {
    Ok(start())
}
