//! How time and memory grow with the library.

use std::fs;

use anyhow::{Result, ensure};

use crate::{
    bench::Bench,
    table::{Table, mebibytes, milliseconds},
    timing::{measure_quietly, race},
};

const LINES: [usize; 4] = [10_000, 30_000, 100_000, 300_000];
const LINES_A_MODULE: usize = 500;
const ROUNDS: usize = 3;

pub fn run(bench: &Bench) -> Result<()> {
    let mut table = Table::new(&["lines", "bundle", "CPU time", "for 1,000 lines", "peak memory"]);
    for lines in LINES {
        eprintln!("bundling a library of {lines} lines");
        let folder = bench.scratch().join(format!("growth-{lines}"));
        write_project(bench, &format!("growth-{lines}"), lines / LINES_A_MODULE)?;
        let mut edits = 0;
        let [sample] = race(
            ROUNDS,
            [&mut || {
                edits += 1;
                bench.write(folder.join("src/main.rs"), format!("fn main() {{ library::m0::run({edits}); }}\n"))?;
                measure_quietly(&mut bench.bento(&folder, &["bundle", "solution", "--no-check"]), 0)
            }],
        )?;
        let bytes = fs::metadata(folder.join("submissions/solution.rs"))?.len();
        table.row([
            lines.to_string(),
            mebibytes(bytes / 1024),
            milliseconds(sample.cpu),
            milliseconds(sample.cpu / (lines / 1000) as u32),
            mebibytes(sample.peak_kib),
        ]);
    }
    table.print(&format!(
        "`bento bundle --no-check` after an edit, on a generated library whose every module is used: medians of {ROUNDS}."
    ));
    Ok(())
}

fn write_project(bench: &Bench, folder: &str, modules: usize) -> Result<()> {
    let manifest = |name| format!("[package]\nname = \"{name}\"\nversion = \"0.0.0\"\nedition = \"2021\"\n");
    bench.write(
        format!("{folder}/Cargo.toml"),
        manifest("solution") + "[dependencies]\nlibrary = { path = \"lib\" }\n",
    )?;
    bench.write(format!("{folder}/lib/Cargo.toml"), manifest("library"))?;
    let declarations: String = (0..modules).map(|index| format!("pub mod m{index};\n")).collect();
    bench.write(format!("{folder}/lib/src/lib.rs"), declarations + "pub trait Step { fn step(&self) -> u64; }\n")?;
    for index in 0..modules {
        let text = module((index + 1) % modules);
        ensure!(text.lines().count() == LINES_A_MODULE, "a module has {} lines", text.lines().count());
        bench.write(format!("{folder}/lib/src/m{index}.rs"), text)?;
    }
    Ok(())
}

/// Types whose methods share their names, as in real libraries. Every other one is used, and so is the `next` module.
fn module(next: usize) -> String {
    let types = (0..33).map(|n| {
        format!(
            "/// Type {n}.\n\
             #[derive(Clone, Debug)]\n\
             pub struct T{n}(Vec<u64>);\n\
             impl T{n} {{\n    \
                 pub fn new(n: u64) -> Self {{\n        Self((0..n).map(|x| x * {n} + 1).collect())\n    }}\n    \
                 pub fn spare(&self) -> usize {{\n        self.0.iter().filter(|x| **x > {n}).count()\n    }}\n\
             }}\n\
             impl crate::Step for T{n} {{\n    fn step(&self) -> u64 {{ self.0.iter().sum() }}\n}}\n\n"
        )
    });
    let calls: Vec<_> = (0..33).step_by(2).map(|n| format!("T{n}::new(n).step()")).collect();
    let run = format!(
        "use crate::Step;\npub fn run(n: u64) -> u64 {{\n    if n == 0 {{ return 0; }}\n    {} + crate::m{next}::run(n - 1)\n}}\n",
        calls.join(" + ")
    );
    types.chain([run]).collect()
}
