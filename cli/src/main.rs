//! Arguments in, reports out. This is the only crate that prints.

#[macro_use]
mod terminal;

mod commands;
mod desktop;
mod error;
mod exit;
mod flags;
mod interrupt;
mod report;
mod task;

use std::{panic, process::ExitCode};

use anyhow::anyhow;
use clap::Parser;

use crate::{commands::Cli, exit::Exit};

fn main() -> ExitCode {
    bento_judge::enter_helper();
    commands::completions::answer_shell();
    interrupt::install();
    let exit =
        panic::catch_unwind(run).unwrap_or_else(|_| error::report(&anyhow!("bento stopped at a bug of its own")));
    terminal::clear_status();
    let exit = terminal::finish().map_or_else(|error| error::print(&error), |()| exit);
    desktop::copy::settle();
    exit.into()
}

fn run() -> Exit {
    match Cli::try_parse() {
        Ok(cli) => cli.run().unwrap_or_else(|error| error::report(&error)),
        Err(usage) => error::report_usage(&usage),
    }
}
