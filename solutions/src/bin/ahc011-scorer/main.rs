//! Scores an output for AHC011: `ahc011-scorer IN OUT`. Like AtCoder's `vis`, it prints the fault
//! of an illegal output, then `Score = N`, and draws the moves in `vis.html`.

mod picture;
#[path = "../../ahc011/mod.rs"]
mod puzzle;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use puzzle::board::Board;
use puzzle::score::judge;

const PICTURE: &str = "vis.html";

fn main() -> ExitCode {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let result = match &paths[..] {
        [input, output] => score(input, output),
        _ => Err("usage: ahc011-scorer IN OUT".to_owned()),
    };
    result.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn score(input: &Path, output: &Path) -> Result<(), String> {
    let board = Board::parse(&read(input)?)
        .map_err(|fault| format!("{} is not an input of AHC011: {fault}", input.display()))?;
    let outcome = judge(&board, &read(output)?);
    if let Err(message) = &outcome.score {
        println!("{message}");
    }
    println!("Score = {}", outcome.score.as_ref().unwrap_or(&0));
    // The score stands without its picture.
    if let Err(error) = std::fs::write(PICTURE, picture::page(&board, &outcome)) {
        eprintln!("cannot write {PICTURE}: {error}");
    }
    Ok(())
}

/// Bytes that are not text are the solution's fault, so they become illegal moves, not an error.
fn read(path: &Path) -> Result<String, String> {
    match std::fs::read(path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => Err(format!("cannot read {}: {error}", path.display())),
    }
}
