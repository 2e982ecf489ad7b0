//! `cargo run --release -p bento-bench [SUITE...]` measures bento against floors and peers, and prints Markdown.

mod bench;
mod suites;
mod table;
mod timing;

use std::env;

use anyhow::{Context, Result};

use crate::{bench::Bench, suites::SUITES};

fn main() -> Result<()> {
    let mut chosen = env::args().skip(1).map(|name| find(&name)).collect::<Result<Vec<_>>>()?;
    if chosen.is_empty() {
        chosen.extend(SUITES);
    }
    let bento = bench::release_bento()?;
    println!("{}", bench::describe_machine()?);
    for (name, run) in chosen {
        println!("\n## {name}");
        run(&Bench::new(&bento)?).with_context(|| format!("the suite `{name}` failed"))?;
    }
    Ok(())
}

fn find(name: &str) -> Result<&'static suites::Suite> {
    SUITES.iter().find(|suite| suite.0 == name).with_context(|| {
        let names: Vec<_> = SUITES.iter().map(|suite| suite.0).collect();
        format!("unknown suite `{name}`: use {}", names.join(", "))
    })
}
