//! Whether 1,000 solutions in 150 contests slow bento down.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::{
    bench::{Bench, output},
    table::{Table, milliseconds, ratio},
    timing::{Sample, measure_quietly, race},
};

const CONTESTS: usize = 150;
const ROUNDS: usize = 15;
const SOLUTION: &str = "solutions/now/src/bin/a.rs";

pub fn run(bench: &Bench) -> Result<()> {
    let small = project(bench, "small", 0)?;
    let large = project(bench, "large", CONTESTS)?;
    let mut table = Table::new(&["command", "1 solution", "1,051 solutions", "ratio", "CPU ratio"]);
    let mut edits = 0;
    for (arguments, is_edited) in
        [("test now/a", true), ("test", true), ("test now/a", false), ("test a", false), ("test", false)]
    {
        let words: Vec<_> = arguments.split(' ').collect();
        let time = |root: &Path, edits: &mut usize| -> Result<Sample> {
            if is_edited {
                *edits += 1;
                bench.write(root.join(SOLUTION), solution(*edits))?;
            }
            measure_quietly(&mut bench.bento(root, &words), 0)
        };
        let mut same_edits = edits;
        let [one, many] = race(ROUNDS, [&mut || time(&small, &mut edits), &mut || time(&large, &mut same_edits)])?;
        table.row([
            format!("`bento {arguments}`, {}", if is_edited { "after an edit" } else { "nothing changed" }),
            milliseconds(one.wall),
            milliseconds(many.wall),
            ratio(many.wall, one.wall),
            ratio(many.cpu, one.cpu),
        ]);
    }
    table.print(&format!(
        "One solution with one case, alone and beside {CONTESTS} old contests of seven solutions. Wall time, median of {ROUNDS}."
    ));
    Ok(())
}

/// A project whose last edit is in the contest `now`.
fn project(bench: &Bench, name: &str, old_contests: usize) -> Result<PathBuf> {
    output(&mut bench.bento(bench.scratch(), &["init", name]))?;
    let root = bench.scratch().join(name);
    let contests = (0..old_contests).map(|number| format!("abc{number}/a..g"));
    output(bench.bento(&root, &["new", "now/a"]).args(contests))?;
    let old = (0..old_contests).flat_map(|number| ('a'..='g').map(move |letter| (format!("abc{number}"), letter)));
    for (contest, letter) in old.chain([("now".to_owned(), 'a')]) {
        for extension in ["in", "out"] {
            bench.write(root.join(format!("cases/{contest}/{letter}/1.{extension}")), "7\n")?;
        }
        bench.write(root.join(format!("solutions/{contest}/src/bin/{letter}.rs")), solution(0))?;
    }
    // A run takes longer than a tick of the file system's clock, so the edit after it is surely the last.
    output(&mut bench.bento(&root, &["test", "now/a"]))?;
    bench.write(root.join(SOLUTION), solution(0))?;
    Ok(root)
}

fn solution(edit: usize) -> String {
    format!(
        "use algo::{{prelude::*, print, println}};\n\nfn main() {{\n    input! {{ n: usize }}\n    out!(n % {});\n}}\n",
        100 + edit
    )
}
