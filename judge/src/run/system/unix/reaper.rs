//! Collects children that have ended, and kills those that are left.

use super::extras;
use super::process::Process;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{mem, thread};

pub(super) struct Death {
    pub(super) pid: Pid,
    pub(super) status: ExitStatus,
    pub(super) cpu: Duration,
    pub(super) peak_bytes: u64,
}

enum Children {
    Died(Death),
    Alive,
    None,
}

/// Tells `processes` of every child that has ended.
pub(super) fn reap(processes: &mut [&mut Process]) {
    loop {
        match next_death() {
            Children::Died(death) => processes.iter_mut().for_each(|process| process.note(&death)),
            Children::Alive => return,
            Children::None => {
                return processes.iter_mut().for_each(|process| process.note_no_children());
            }
        }
    }
}

pub(super) fn kill_children() {
    for child in extras::own_children() {
        let _ = kill_process_group(child, Signal::KILL);
        let _ = kill_process(child, Signal::KILL);
    }
}

/// When dropped, kills every descendant of this process, and waits until they are gone.
pub(super) struct Sweeper;

impl Drop for Sweeper {
    fn drop(&mut self) {
        let start = Instant::now();
        // The deadline is for a process that we may not kill.
        while start.elapsed() < Duration::from_secs(30) {
            match next_death() {
                Children::Died(_) => {}
                Children::None => return,
                Children::Alive => {
                    // Their own children become ours, for the next round.
                    kill_children();
                    thread::sleep(Duration::from_millis(1));
                }
            }
        }
    }
}

fn next_death() -> Children {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid, and both pointers outlive the call.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        (libc::wait4(-1, &raw mut status, libc::WNOHANG, &raw mut usage), usage)
    };
    if pid < 0 {
        return Children::None;
    }
    let Some(pid) = Pid::from_raw(pid) else {
        return Children::Alive;
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Children::Died(Death {
        pid,
        status: ExitStatus::from_raw(status),
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        peak_bytes: usage.ru_maxrss as u64 * unit,
    })
}
