//! Bundles' sizes against the smallest that rustc accepts.

use anyhow::Result;

use super::{cargo_equip, unpack};
use crate::{
    bench::{Bench, output},
    table::Table,
};

/// In bytes, minified. Each came from deleting items for as long as rustc accepted the program.
const FLOORS: [(&str, usize); 3] =
    [("registry-acl-dsu", 1_023), ("registry-acl-convolution", 14_845), ("registry-proconio", 11_006)];

pub fn run(bench: &Bench) -> Result<()> {
    let mut table = Table::new(&["case", "floor", "bento", "`--minify`", "to floor", "cargo-equip"]);
    for (case, floor) in FLOORS {
        eprintln!("bundling {case}");
        let folder = unpack(bench, case)?;
        let size = |flags: &[&str]| {
            let mut bento = bench.bento(&folder, &["bundle", "solution", "--no-fallback", "-o", "-"]);
            output(bento.args(flags)).map(|text| without_comments(&text))
        };
        let (plain, minified) = (size(&[])?, size(&["--minify"])?);
        let peer = match cargo_equip(&folder).map(|mut command| output(&mut command)) {
            Some(Ok(text)) => without_comments(&text).to_string(),
            Some(Err(error)) => {
                eprintln!("{error}");
                "failed".to_owned()
            }
            None => "not installed".to_owned(),
        };
        let ratio = format!("{:.2}", minified as f64 / floor as f64);
        table.row([case.to_owned(), floor.to_string(), plain.to_string(), minified.to_string(), ratio, peer]);
    }
    table.print("Bytes, without the lines that hold only a comment. cargo-equip minifies too.");
    Ok(())
}

fn without_comments(text: &str) -> usize {
    let code = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//"));
    code.map(str::len).sum()
}
