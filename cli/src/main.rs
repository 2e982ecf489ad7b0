//! Arguments in, reports out. This is the only crate that prints.

// While the commands land one by one.
#![allow(dead_code, unused_macros, unused_imports)]

#[macro_use]
mod terminal;

mod commands;
mod error;
mod exit;
mod flags;
mod interrupt;
mod report;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;

fn main() -> ExitCode {
    interrupt::install();
    let exit = match Cli::try_parse() {
        Ok(cli) => cli.run().unwrap_or_else(|error| error::report(&error)),
        Err(usage) => error::report_usage(&usage),
    };
    match terminal::finish() {
        Ok(()) => exit.into(),
        Err(error) => error::report(&error).into(),
    }
}
