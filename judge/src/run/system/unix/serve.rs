//! The helper process, and the stand-in that a wrapping interactor starts in the solution's place.

use super::clock::Clock;
use super::events::Events;
use super::process::Process;
use super::{HELPER_FLAG, STAND_IN_FLAG, extras, interaction, reaper, spawn};
use crate::run::request::{
    self, Job, Reply, Request, SCRATCH_PREFIX, STAND_IN_JOB, STAND_IN_REPORT, STAND_IN_STARTED, StandInReport, Stream,
};
use crate::{Ending, Execution};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd};
use std::fs::{self, File};
use std::io::Write;
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::{env, io, process};

/// Call this first in `main`. It returns at once, unless this process was started as a helper.
pub fn enter_helper() {
    let mut args = env::args_os().skip(1);
    let (Some(flag), Some(value)) = (args.next(), args.next()) else {
        return;
    };
    let code = if flag == HELPER_FLAG {
        let Some(socket @ 3..) = value.to_str().and_then(|number| number.parse::<RawFd>().ok()) else {
            return;
        };
        // SAFETY: `Helper::start` left this descriptor open for us, and nothing else here uses it.
        let socket = unsafe { UnixStream::from_raw_fd(socket) };
        let served = serve(&socket);
        remove_if_orphaned(&socket, Path::new(&args.next().unwrap_or_default()));
        served.map(|()| 0)
    } else if flag == STAND_IN_FLAG {
        stand_in(Path::new(&value))
    } else {
        return;
    };
    process::exit(code.unwrap_or(1));
}

/// Answers requests until the connection closes.
fn serve(socket: &UnixStream) -> io::Result<()> {
    fcntl_setfd(socket, FdFlags::CLOEXEC)?;
    extras::become_helper();
    let events = Events::new(Some(socket))?;
    while events.wait_for_request()? {
        match request::receive(socket)? {
            Request::Run(job) => request::send(socket, &run(&job, false, &events))?,
            Request::Wrap(job) => request::send(socket, &run(&job, true, &events))?,
            Request::Interact { solution, interactor, accepting } => {
                request::send(socket, &interaction::run(&solution, &interactor, &accepting, &events))?;
            }
        }
    }
    Ok(())
}

/// A runner that is alive closes only its half of the connection, and removes its folder itself.
fn remove_if_orphaned(mut socket: &UnixStream, scratch: &Path) {
    let is_scratch = scratch.file_name().is_some_and(|name| name.to_string_lossy().starts_with(SCRATCH_PREFIX));
    if is_scratch && socket.write(&[0]).is_err() {
        let _ = fs::remove_dir_all(scratch);
    }
}

/// Runs the job in `folder` on our own standard input and output, and returns its exit code. Those
/// stay open until the report is written, so the wrapper cannot react to the solution's end before.
fn stand_in(folder: &Path) -> io::Result<i32> {
    let mut job: Job = request::receive(File::open(folder.join(STAND_IN_JOB))?)?;
    // Some contestants edit their tester to start the solution again; the first run is the one judged.
    let is_first = File::create_new(folder.join(STAND_IN_STARTED)).is_ok();
    if !is_first {
        job.stderr = Stream::Null;
    }
    extras::become_helper();
    let reply = run(&job, false, &Events::new(None)?);
    let reply = reply.map(|execution| StandInReport { execution, abandoned: nothing_reads_stdout() });
    if is_first {
        request::send(File::create(folder.join(STAND_IN_REPORT))?, &reply)?;
    }
    Ok(match reply.map(|report| report.execution.ending) {
        Ok(Ending::Exited(code)) => code,
        _ => 1,
    })
}

fn nothing_reads_stdout() -> bool {
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Runs one program. With `with_orphans`, what it leaves behind is waited for and counted as its own.
fn run(job: &Job, with_orphans: bool, events: &Events) -> Reply<Execution> {
    let sweeper = reaper::Sweeper;
    let output = spawn::output_file(&job.stdout)?;
    let stdout = spawn::stdout(&job.stdout, output.as_ref())?;
    let mut process = Process::start(job, spawn::stdin(&job.stdin)?, stdout, output)?;
    if with_orphans {
        process.adopt_orphans();
    }
    let mut clock = Clock::new(job.patience);
    while !process.has_ended() {
        events.wait(process.stderr.watch(), clock.until_tick())?;
        process.stderr.drain();
        reaper::reap(&mut [&mut process]);
        if let Some(interval) = clock.tick()
            && clock.runs_out(process.inspect(), interval)
        {
            process.stop(Ending::Stalled);
        }
    }
    drop(sweeper);
    process.finish()
}
