//! What Linux adds to POSIX: adopting orphans, dying with the parent, and `/proc`.

use super::clock::{Activity, Sample};
use rustix::process::{self, Pid, Signal};
use std::fs;
use std::io;
use std::time::Duration;

pub(super) fn become_helper() {
    // Daemons that a program leaves behind become our children, so we can find and kill them.
    let _ = process::set_child_subreaper(Some(process::getpid()));
    // `killall -9 bento` must spare the process that cleans up.
    let _ = rustix::thread::set_name(c"judge-helper");
}

/// Called between `fork` and `exec`.
pub(super) fn die_with_parent() -> io::Result<()> {
    Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

pub(super) fn own_children() -> Vec<Pid> {
    let own = process::getpid();
    children(own, &own.as_raw_pid().to_string())
}

/// Looks at `roots` and all their descendants.
pub(super) fn sample(roots: Vec<Pid>) -> Sample {
    let mut sample = Sample::default();
    // Parents come before their children, so a child reaped meanwhile is not counted twice.
    let mut pending = roots;
    while let Some(pid) = pending.pop() {
        let folder = format!("/proc/{}", pid.as_raw_pid());
        let Some(stat) = Stat::read(&folder) else {
            continue;
        };
        let ticks: u64 = Stat::CPU_TIMES.map(|field| stat.number(field)).sum();
        sample.cpu += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        sample.memory = sample.memory.max(stat.number(Stat::RESIDENT_PAGES) * rustix::param::page_size() as u64);
        for thread in entries(&format!("{folder}/task")) {
            if sample.activity != Activity::Running {
                sample.activity = sample.activity.max(activity(&format!("{folder}/task/{thread}")));
            }
            pending.extend(children(pid, &thread));
        }
    }
    sample
}

/// The size of the main thread's stack.
pub(super) fn stack_bytes(pid: Pid) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", pid.as_raw_pid())).ok()?;
    let size = status.lines().find_map(|line| line.strip_prefix("VmStk:"))?;
    Some(size.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

fn activity(thread: &str) -> Activity {
    if Stat::read(thread).is_some_and(|stat| matches!(stat.field(Stat::STATE), "R" | "D")) {
        return Activity::Running;
    }
    match fs::read_to_string(format!("{thread}/wchan")).unwrap_or_default() {
        function if function.contains("nanosleep") => Activity::Sleeping,
        function if function.contains("pipe_read") => Activity::ReadingPipe,
        _ => Activity::Waiting,
    }
}

fn children(pid: Pid, thread: &str) -> Vec<Pid> {
    let parse = |number: &str| Pid::from_raw(number.parse().ok()?);
    let parent = pid.as_raw_pid().to_string();
    match fs::read_to_string(format!("/proc/{parent}/task/{thread}/children")) {
        Ok(list) => list.split_whitespace().filter_map(parse).collect(),
        // Not every kernel has that list.
        Err(_) if thread == parent => entries("/proc")
            .filter(|entry| {
                Stat::read(&format!("/proc/{entry}")).is_some_and(|stat| stat.field(Stat::PARENT) == parent)
            })
            .filter_map(|entry| parse(&entry))
            .collect(),
        Err(_) => Vec::new(),
    }
}

fn entries(folder: &str) -> impl Iterator<Item = String> + use<> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok())
}

/// A `stat` file from its third field on. Fields are numbered as in proc(5).
struct Stat(String);

impl Stat {
    const STATE: usize = 3;
    const PARENT: usize = 4;
    /// User and system time, its own and its reaped children's.
    const CPU_TIMES: std::ops::Range<usize> = 14..18;
    const RESIDENT_PAGES: usize = 24;

    fn read(folder: &str) -> Option<Self> {
        let text = fs::read(format!("{folder}/stat")).ok()?;
        // The second field is the program's name in brackets, and may hold any bytes.
        let name_end = memchr::memrchr(b')', &text)?;
        Some(Self(String::from_utf8_lossy(&text[name_end + 1..]).into()))
    }

    fn field(&self, number: usize) -> &str {
        self.0.split_ascii_whitespace().nth(number - Self::STATE).unwrap_or_default()
    }

    fn number(&self, field: usize) -> u64 {
        self.field(field).parse().unwrap_or(0)
    }
}
