//! `bento score`: runs a heuristic solution on many inputs, or works on the runs that are stored.

mod args;
mod merge;
mod report;
mod review;
mod run;
mod stored;

use anyhow::Result;
pub use args::Args;

use crate::{desktop::copy, error, exit::Exit};

pub fn run(args: Args) -> Result<Exit> {
    if args.copy {
        copy::promise(copy::Stream::Notes);
    }
    dispatch(&args).inspect_err(|failure| {
        // `main` does this for `--json` alone.
        if args.stream && !args.json {
            outln!("{}", crate::report::json::error(&error::message(failure)));
        }
    })
}

fn dispatch(args: &Args) -> Result<Exit> {
    args.check()?;
    let (project, action) = (args.selection.project()?, &args.action);
    if action.list {
        stored::list(&project, args)
    } else if let Some(name) = &action.show {
        stored::show(&project, args, name)
    } else if let Some(name) = &action.submit {
        stored::submit(&project, args, name)
    } else if let Some(names) = &action.forget {
        stored::forget(&project, args, names)
    } else if let Some(paths) = &action.merge {
        merge::merge(&project, args, paths)
    } else {
        run::run(&project, args)
    }
}
