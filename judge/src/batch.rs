//! Judges many cases in parallel.

use crate::{Cancel, Case, CaseResult, Error, Judge, Runner, Verdict};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::{fs, thread};

/// Whose output, standard error and picture to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Those of every case that is not AC.
    Failures,
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    pub jobs: usize,
    /// Kept files go here, as `CASE.out`, `CASE.err`, and `CASE.html` or `CASE.svg`.
    pub folder: &'a Path,
    pub keep: Keep,
    pub cancel: &'a Cancel,
}

impl Judge {
    /// Judges `cases`, starting them in that order, and returns their results in it.
    ///
    /// `on_result` gets each result and its case's index on the calling thread, as the case ends.
    pub fn judge_all(
        &self,
        cases: &[Case],
        batch: &Batch,
        mut on_result: impl FnMut(usize, &mut CaseResult),
    ) -> Result<Vec<CaseResult>, Error> {
        let cancel = batch.cancel.child();
        let batch = &Batch { cancel: &cancel, ..*batch };
        let next = &AtomicUsize::new(0);
        let mut results = vec![None; cases.len()];
        let mut failure = None;
        let mut receive = |ended: Ended| match ended {
            Ok((index, mut result)) => {
                on_result(index, &mut result);
                results[index] = Some(result);
            }
            Err(error) => {
                failure.get_or_insert(error);
                cancel.cancel();
            }
        };
        match batch.jobs.min(cases.len()) {
            0 | 1 => self.work(cases, next, batch, receive),
            jobs => thread::scope(|scope| {
                let (sender, ended) = mpsc::channel();
                for sender in vec![sender; jobs] {
                    scope.spawn(move || self.work(cases, next, batch, |ended| drop(sender.send(ended))));
                }
                ended.into_iter().for_each(&mut receive);
            }),
        }
        failure.map_or_else(|| Ok(results.into_iter().flatten().collect()), Err)
    }

    /// One job slot's share: takes the next case until none is left or something fails.
    fn work(&self, cases: &[Case], next: &AtomicUsize, batch: &Batch, mut report: impl FnMut(Ended)) {
        let mut judge_cases = || {
            let mut runner = Runner::new(batch.folder, batch.cancel)?;
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(case) = cases.get(index) else {
                    return Ok(());
                };
                let mut result = self.judge_case(&mut runner, case)?;
                keep_files(&mut result, batch)?;
                report(Ok((index, result)));
            }
        };
        if let Err(error) = judge_cases() {
            report(Err(error));
        }
    }
}

type Ended = Result<(usize, CaseResult), Error>;

/// Moves a result's files out of the slot's scratch folder, or forgets them.
fn keep_files(result: &mut CaseResult, batch: &Batch) -> Result<(), Error> {
    let files = [&mut result.output, &mut result.stderr_file, &mut result.picture];
    if batch.keep == Keep::Failures && result.verdict == Verdict::Accepted {
        files.into_iter().for_each(|file| *file = None);
        return Ok(());
    }
    let kept = |extension: &str| kept_path(batch.folder, &result.case.name, extension);
    // An earlier run's must not pass for this one's.
    for extension in ["err", "html", "svg"] {
        let _ = fs::remove_file(kept(extension));
    }
    for file in files.into_iter().flatten() {
        let target = kept(file.extension().and_then(|extension| extension.to_str()).unwrap_or("out"));
        let folder = target.parent().unwrap_or(batch.folder);
        fs::create_dir_all(folder).and_then(|()| fs::rename(&file, &target)).map_err(Error::writing(&target))?;
        *file = target;
    }
    Ok(())
}

fn kept_path(folder: &Path, case: &str, extension: &str) -> PathBuf {
    let name = PathBuf::from(format!("{case}.{extension}"));
    let mut path = folder.to_path_buf();
    path.extend(name.components().filter(|part| matches!(part, Component::Normal(_))));
    path
}
