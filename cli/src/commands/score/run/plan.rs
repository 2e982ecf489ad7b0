//! Which inputs a run covers.

use anyhow::{Result, bail};
use bento_judge::Case;
use bento_project::{
    Role,
    scores::{Input, Seeds, Shard, fingerprint},
};

use crate::{
    commands::score::Args,
    task::{JUDGING, Task},
    terminal,
};

const DEFAULT_SEEDS: &str = "0..100";

pub struct Plan {
    /// For a shard, its own share.
    pub inputs: Inputs,
    /// This and the fingerprint are of the whole run.
    pub description: String,
    pub fingerprint: String,
}

pub enum Inputs {
    Seeds(Vec<u64>),
    Cases(Vec<Case>),
}

impl Plan {
    pub fn new(task: &Task, args: &Args) -> Result<Self> {
        if args.cases.is_some() {
            return Self::of_cases(task, args);
        }
        let seeds = Seeds::from_flag(args.seeds.as_deref().unwrap_or(DEFAULT_SEEDS))?;
        if task.helpers(&[Role::Gen])?.is_empty() {
            return match args.seeds {
                Some(_) => bail!(task.missing(Role::Gen, "has no generator")),
                None => Self::of_cases(task, args),
            };
        }
        let description = format!("seeds {seeds}");
        Ok(Self {
            inputs: Inputs::Seeds(share(seeds.as_slice().to_vec(), args.shard)),
            fingerprint: fingerprint(description.as_bytes()),
            description,
        })
    }

    pub fn len(&self) -> usize {
        match &self.inputs {
            Inputs::Seeds(seeds) => seeds.len(),
            Inputs::Cases(cases) => cases.len(),
        }
    }

    /// The helpers to build.
    pub fn roles(&self) -> Vec<Role> {
        let generator = matches!(self.inputs, Inputs::Seeds(_)).then_some(Role::Gen);
        JUDGING.into_iter().chain(generator).collect()
    }

    fn of_cases(task: &Task, args: &Args) -> Result<Self> {
        let cases = task.cases(args.cases.as_deref())?.cases;
        let stored = || task.project.cases_folder(&task.problem);
        let folder = args.cases.clone().unwrap_or_else(stored);
        let mut listing = String::new();
        for case in &cases {
            listing += &format!("{}\n", case.name);
            // Machines that share a run must agree on what is in the folder, too.
            if args.shard.is_some() {
                listing += &Input::read(&case.input, 0)?.hash;
            }
        }
        Ok(Self {
            inputs: Inputs::Cases(share(cases, args.shard)),
            description: terminal::path(&folder),
            fingerprint: fingerprint(listing.as_bytes()),
        })
    }
}

fn share<T>(all: Vec<T>, shard: Option<Shard>) -> Vec<T> {
    match shard {
        Some(shard) => shard.share(all),
        None => all,
    }
}
