//! Passes a bundle's standard error on as it comes, with panics pointing at the user's files.

use std::{
    io::{self, PipeReader, PipeWriter, Read, Write},
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::Result;
use bento_compiler::Program;
use bento_judge::{Cancel, Error, Runner};

use crate::task::Runnable;

/// A line that stays unfinished for this long is a prompt, and is shown as it is.
const PATIENCE: Duration = Duration::from_millis(50);
const CHUNK: usize = 1 << 16;

/// Calls `work` with a runner whose inherited standard error is translated for `solution`.
pub fn with_runner<T>(
    solution: &Runnable,
    folder: &Path,
    cancel: &Cancel,
    work: impl FnOnce(&mut Runner) -> Result<T, Error>,
) -> Result<T> {
    let Some(program) = solution.program.as_ref().filter(|program| program.submission.is_some()) else {
        return Ok(work(&mut Runner::new(folder, cancel)?)?);
    };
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

fn relay(chunks: &Receiver<Vec<u8>>, program: &Program) {
    let (mut translator, mut pending) = (program.translator(), Vec::new());
    loop {
        let received = chunks.recv_timeout(PATIENCE);
        pending.extend(received.iter().flatten());
        let may_be_panic = pending.starts_with(b"thread '") || pending.starts_with(b"  ");
        let due = match received {
            Ok(_) if pending.len() < CHUNK => whole_lines(&pending),
            Ok(_) => Some(whole_lines(&pending)).filter(|&end| end > 0).unwrap_or(pending.len()),
            Err(RecvTimeoutError::Timeout) if may_be_panic => 0,
            Err(_) => pending.len(),
        };
        let lines = pending[..due].split_inclusive(|&byte| byte == b'\n');
        let text: Vec<_> = lines.flat_map(|line| translator.line(line)).collect();
        let _ = io::stderr().write_all(&text);
        pending.drain(..due);
        if received == Err(RecvTimeoutError::Disconnected) {
            return;
        }
    }
}

/// The length of the finished lines at the start of `text`.
fn whole_lines(text: &[u8]) -> usize {
    text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)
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
