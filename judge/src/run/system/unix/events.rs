//! Waits for what a helper reacts to: a child's end, a pipe, the next tick, or the order to stop.

use crate::run::request::{Failure, Reply};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use std::io::{self, PipeReader, Read};
use std::os::fd::IntoRawFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::time::Duration;

/// The pipe through which the signal handler wakes `poll`.
static WAKE: AtomicI32 = AtomicI32::new(-1);
static TERMINATED: AtomicBool = AtomicBool::new(false);

extern "C" fn on_signal(signal: libc::c_int) {
    if signal != libc::SIGCHLD {
        TERMINATED.store(true, Ordering::SeqCst);
    }
    // SAFETY: `write` may be called in a handler, the byte outlives the call, and the descriptor is never closed.
    unsafe { libc::write(WAKE.load(Ordering::SeqCst), b"!".as_ptr().cast(), 1) };
}

pub(super) struct Events<'a> {
    signals: PipeReader,
    runner: Option<&'a UnixStream>,
}

impl<'a> Events<'a> {
    /// Takes over the process's signals, so there can be only one.
    pub(super) fn new(runner: Option<&'a UnixStream>) -> io::Result<Self> {
        let (signals, wake) = io::pipe()?;
        rustix::io::ioctl_fionbio(&wake, true)?;
        WAKE.store(wake.into_raw_fd(), Ordering::SeqCst);
        for signal in [libc::SIGCHLD, libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
            // SAFETY: the handler only stores to an atomic and calls `write`.
            unsafe { libc::signal(signal, on_signal as extern "C" fn(libc::c_int) as libc::sighandler_t) };
        }
        Ok(Self { signals, runner })
    }

    /// `false` if the helper was told to end instead.
    pub(super) fn wait_for_request(&self) -> io::Result<bool> {
        while !TERMINATED.load(Ordering::SeqCst) {
            if self.poll(None, None)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns when one of `pipes` is ready, a child may have ended, or `timeout` has passed.
    pub(super) fn wait<'p>(&self, pipes: impl IntoIterator<Item = PollFd<'p>>, timeout: Duration) -> Reply<()> {
        // A runner says nothing during a run, so a readable socket is a closed one.
        let closed = self.poll(pipes, Timespec::try_from(timeout).ok())?;
        if closed || TERMINATED.load(Ordering::SeqCst) { Err(Failure::Hangup) } else { Ok(()) }
    }

    /// Whether the runner's socket is readable.
    fn poll<'p>(&self, pipes: impl IntoIterator<Item = PollFd<'p>>, timeout: Option<Timespec>) -> io::Result<bool> {
        let mut watched = vec![PollFd::new(&self.signals, PollFlags::IN)];
        watched.extend(self.runner.map(|socket| PollFd::new(socket, PollFlags::IN)));
        for pipe in pipes {
            watched.push(pipe);
        }
        match poll(&mut watched, timeout.as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if !watched[0].revents().is_empty() {
            let _ = (&self.signals).read(&mut [0; 64]);
        }
        Ok(self.runner.is_some() && !watched[1].revents().is_empty())
    }
}
