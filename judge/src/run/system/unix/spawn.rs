//! Starts a program in a process group of its own, with its resource limits set.

use super::extras;
use crate::run::request::{Failure, Job, Reply, Stream};
use crate::{Limits, escape};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{io, thread};

pub(super) fn spawn(job: &Job, [stdin, stdout, stderr]: [Stdio; 3]) -> Reply<Pid> {
    let mut command = Command::new(&job.command.program);
    command.args(&job.command.args).envs(job.command.env.iter().map(|(key, value)| (key, value)));
    command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
    if let Some(folder) = &job.command.folder {
        command.current_dir(folder);
    }
    let limits = resource_limits(&job.limits, matches!(job.stdout, Stream::File(_)));
    let confine = move || {
        for (resource, limit) in limits {
            setrlimit(resource, limit)?;
        }
        extras::die_with_parent()
    };
    // SAFETY: `confine` only makes system calls; it neither allocates nor takes a lock.
    unsafe { command.pre_exec(confine) };
    start(&mut command).map_err(|cause| Failure::Start {
        program: escape(job.command.program.as_encoded_bytes()),
        cause: cause.to_string(),
    })
}

fn start(command: &mut Command) -> io::Result<Pid> {
    let mut attempts = 0;
    loop {
        match command.spawn() {
            // An executable that was just written may still be open in another thread's fork.
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy && attempts < 100 => {
                attempts += 1;
                thread::sleep(Duration::from_millis(10));
            }
            // The reaper waits for it.
            result => return result.map(|child| Pid::from_child(&child)),
        }
    }
}

/// Memory has no limit here: one on address space would kill programs that only reserve it.
fn resource_limits(limits: &Limits, limit_files: bool) -> [(Resource, Rlimit); 4] {
    [
        (Resource::Core, Some(0)),
        (Resource::Stack, Some(limits.memory.0.next_multiple_of(1 << 16))),
        // A second line of defence, for when the program cannot be inspected.
        (Resource::Cpu, Some(limits.time.0.as_secs() + 2)),
        // One byte more shows that the limit was passed, not just reached.
        (Resource::Fsize, limit_files.then(|| limits.output.0.saturating_add(1))),
    ]
    .map(|(resource, wanted)| {
        let old = getrlimit(resource);
        let current = wanted.map(|wanted| wanted.min(old.maximum.unwrap_or(u64::MAX))).or(old.current);
        (resource, Rlimit { current, ..old })
    })
}

pub(super) fn stdin(stream: &Stream) -> Reply<Stdio> {
    Ok(match stream {
        Stream::Null => Stdio::null(),
        Stream::File(path) => File::open(path).map_err(file_failure(path, false))?.into(),
        Stream::Inherit => Stdio::inherit(),
    })
}

pub(super) fn output_file(stream: &Stream) -> Reply<Option<File>> {
    let Stream::File(path) = stream else {
        return Ok(None);
    };
    File::create(path).map(Some).map_err(file_failure(path, true))
}

pub(super) fn stdout(stream: &Stream, file: Option<&File>) -> Reply<Stdio> {
    Ok(match (stream, file) {
        (_, Some(file)) => file.try_clone()?.into(),
        (Stream::Inherit, None) => Stdio::inherit(),
        (_, None) => Stdio::null(),
    })
}

pub(super) fn file_failure(path: &OsStr, writing: bool) -> impl Fn(io::Error) -> Failure {
    move |cause| Failure::File { writing, path: path.into(), cause: cause.to_string() }
}
