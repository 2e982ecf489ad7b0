//! Systems on which bento cannot run programs.

use crate::run::request::Request;
use crate::{Cancel, Error};
use std::ffi::OsString;
use std::io;
use std::path::Path;

/// Does nothing: there are no helper processes on this system.
pub fn enter_helper() {}

#[derive(Debug)]
pub(in crate::run) struct Helper;

impl Helper {
    pub(in crate::run) fn start(_: &Path, _: &Cancel) -> Result<Self, Error> {
        Err(Error::Unsupported)
    }

    pub(in crate::run) fn exchange<T>(&mut self, _: &Request) -> io::Result<T> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub(in crate::run) fn stand_in(_: &Path) -> Result<Vec<OsString>, Error> {
    Err(Error::Unsupported)
}

pub(in crate::run) fn signal_name(_: i32) -> Option<&'static str> {
    None
}
