//! Timing commands so that their ratios hold on a noisy machine.

use std::{
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

/// `cpu` and `peak_kib` include the children that the command waited for. Only Unix measures them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub wall: Duration,
    pub cpu: Duration,
    /// Never below this process's own peak, which a child inherits: keep big data out of its memory.
    pub peak_kib: u64,
}

/// One round of one contender: any untimed preparation, then a call of [`measure`].
pub type Contender<'a> = &'a mut dyn FnMut() -> Result<Sample>;

/// Runs `command`, which must exit with `code`. Its streams stay as the caller set them.
pub fn measure(command: &mut Command, code: i32) -> Result<Sample> {
    let start = Instant::now();
    let child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
    let (exit, usage) = wait(child)?;
    let wall = start.elapsed();
    ensure!(exit == Some(code), "{command:?} exited with {exit:?}, not {code}");
    Ok(Sample { wall, ..usage })
}

/// As [`measure`], with no input and the output dropped.
pub fn measure_quietly(command: &mut Command, code: i32) -> Result<Sample> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    measure(command, code)
}

/// Each contender's medians over `rounds`, after one round to warm up. They take turns, so that they meet the same load.
pub fn race<const N: usize>(rounds: usize, mut contenders: [Contender; N]) -> Result<[Sample; N]> {
    let mut samples = [(); N].map(|()| Vec::new());
    for _ in 0..=rounds {
        for (contender, samples) in contenders.iter_mut().zip(&mut samples) {
            samples.push(contender()?);
        }
    }
    Ok(samples.map(|samples| Sample {
        wall: median(&samples[1..], |sample| sample.wall),
        cpu: median(&samples[1..], |sample| sample.cpu),
        peak_kib: median(&samples[1..], |sample| sample.peak_kib),
    }))
}

fn median<T: Ord>(samples: &[Sample], field: fn(&Sample) -> T) -> T {
    let mut values: Vec<_> = samples.iter().map(field).collect();
    values.sort();
    values.swap_remove(values.len() / 2)
}

#[cfg(unix)]
fn wait(child: Child) -> Result<(Option<i32>, Sample)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals, and nothing else waits for this child.
    let waited = unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) };
    ensure!(waited > 0, std::io::Error::last_os_error());
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let sample = Sample {
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        peak_kib: usage.ru_maxrss as u64 / if cfg!(target_os = "macos") { 1024 } else { 1 },
        ..Sample::default()
    };
    Ok((libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status)), sample))
}

#[cfg(not(unix))]
fn wait(mut child: Child) -> Result<(Option<i32>, Sample)> {
    Ok((child.wait()?.code(), Sample::default()))
}
