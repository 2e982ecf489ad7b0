//! bento's end of the connection to a helper process.

use super::{HELPER_FLAG, STAND_IN_FLAG};
use crate::run::cancel::Stop;
use crate::run::request::{self, Request};
use crate::{Cancel, Error};
use rustix::io::{FdFlags, fcntl_setfd};
use serde::de::DeserializeOwned;
use std::ffi::OsString;
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;
use std::{env, io, process};

#[derive(Debug)]
pub(in crate::run) struct Helper {
    process: Child,
    socket: Arc<UnixStream>,
}

impl Helper {
    /// The helper removes `scratch` if bento dies.
    pub(in crate::run) fn start(scratch: &Path, cancel: &Cancel) -> Result<Self, Error> {
        let (ours, theirs) = UnixStream::pair().map_err(Error::Helper)?;
        let mut command = Command::new(own_executable()?);
        command.arg0("judge-helper").arg(HELPER_FLAG).arg(theirs.as_raw_fd().to_string()).arg(scratch);
        // In a session of its own, the helper survives what kills bento's process group, and its
        // programs can read the terminal without being its foreground job.
        let detach = move || {
            rustix::process::setsid()?;
            Ok(fcntl_setfd(&theirs, FdFlags::empty())?)
        };
        // SAFETY: `detach` makes two system calls, and neither allocates nor takes a lock.
        let process = unsafe { command.pre_exec(detach) }.spawn().map_err(Error::Helper)?;
        let socket = Arc::new(ours);
        cancel.notify(socket.clone());
        Ok(Self { process, socket })
    }

    pub(in crate::run) fn exchange<T: DeserializeOwned>(&mut self, request: &Request) -> io::Result<T> {
        request::send(&*self.socket, request)?;
        request::receive(&*self.socket).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("it was killed"),
            _ => error,
        })
    }
}

impl Stop for UnixStream {
    fn stop(&self) {
        let _ = self.shutdown(Shutdown::Write);
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.socket.stop();
        let _ = self.process.wait();
    }
}

/// The command line of a stand-in whose job is in `folder`.
pub(in crate::run) fn stand_in(folder: &Path) -> Result<Vec<OsString>, Error> {
    Ok(vec![own_executable()?.into(), STAND_IN_FLAG.into(), folder.into()])
}

fn own_executable() -> Result<PathBuf, Error> {
    let path = env::current_exe().map_err(Error::Helper)?;
    // An upgrade during `--watch` removes the file, but Linux can still start it.
    let removed = cfg!(target_os = "linux") && !path.exists();
    Ok(if removed { format!("/proc/{}/exe", process::id()).into() } else { path })
}
