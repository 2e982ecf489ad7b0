//! Makes the inputs, afresh for every run: a kept one could hide that the generator has changed.

use std::{
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use anyhow::Result;
use bento_judge::{Case, Runner, stress::BrokenHelper};
use bento_project::Role;

use super::{judging::Scoring, progress::Progress};
use crate::{error::Failure, report, task::Runnable, terminal};

pub fn generate(scoring: &Scoring, seeds: &[u64]) -> Result<Vec<Case>> {
    let program = &scoring.programs.helpers[&Role::Gen];
    let generator = scoring.task.generator(program.command.clone());
    let limits = scoring.task.settings.limits.for_helper();
    let cases = Vec::from_iter(seeds.iter().map(|seed| Case {
        name: seed.to_string(),
        input: scoring.folder.join(format!("{seed}.in")),
        answer: None,
    }));

    let (next, cancel) = (AtomicUsize::new(0), scoring.cancel.child());
    let work = |ended: &mpsc::Sender<_>| {
        let mut runner = Runner::new(scoring.folder, &cancel)?;
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(&seed) = seeds.get(index) else {
                return Ok::<_, bento_judge::Error>(());
            };
            let broken = generator.generate(&mut runner, &limits, seed, &cases[index].input)?;
            let _ = ended.send(Ok(broken));
        }
    };
    thread::scope(|scope| {
        let (sender, ended) = mpsc::channel();
        for sender in vec![sender; scoring.jobs] {
            let work = &work;
            scope.spawn(move || work(&sender).map_err(|error| drop(sender.send(Err(error)))));
        }
        let mut progress = Progress::start(seeds.len(), "generating");
        let received = ended.into_iter().try_for_each(|broken| {
            progress.advance("generating");
            broken?.map_or(Ok(()), |broken| Err(blame(broken, program)))
        });
        received.inspect_err(|_| cancel.cancel())
    })?;
    Ok(cases)
}

fn blame(mut broken: BrokenHelper, generator: &Runnable) -> anyhow::Error {
    let stderr = &mut broken.execution.stderr.bytes;
    generator.translate(stderr);
    let width = terminal::report_width();
    note!("{}", report::block("standard error", stderr, width));
    let (name, seed, cause) = (&generator.name, broken.seed, broken.cause);
    Failure::new(format!("the generator `{name}` failed on seed {seed}: {cause}"))
        .help("a generator gets the seed as its argument and prints the input; AtCoder's `gen` needs `--gen-protocol ahc`")
        .into()
}
