//! `--shard` and `--merge`.

use serde_json::{Value, json};

use super::{contest, each, score};
use crate::support::Sandbox;

const SEEDS: &str = "--seeds 0..11 --env 'SCORE=seed*seed'";

/// What the shard printed.
fn shard(sandbox: &Sandbox, shard: &str) -> String {
    let command = format!("score ./a {SEEDS} --shard {shard} --json");
    sandbox.bento(&command).stdout
}

fn results(report: &Value) -> [Value; 4] {
    ["name", "verdict", "score", "input_hash"].map(|key| each(&report["cases"], key))
}

#[test]
fn the_merged_run_equals_the_unsharded_one() {
    let sandbox = contest("max");
    for part in ["3/3", "1/3", "2/3"] {
        shard(&sandbox, part);
    }
    assert_eq!(score(&sandbox, "--list")["runs"], json!([]));
    let outcome = sandbox.bento("score ./a --merge --json --label wide");
    let (merged, whole) = (outcome.exits(1).json(), score(&sandbox, SEEDS));
    assert_eq!(results(&merged), results(&whole));
    assert_eq!(merged["run"]["env"], whole["run"]["env"]);
    assert!(merged["cases"][10]["output"].is_string());
    let list = score(&sandbox, "--list");
    assert_eq!(each(&list["runs"], "label"), json!(["wide", null]));
    assert_eq!(list["shards"], json!([]));
}

#[test]
fn shards_travel_as_json_or_as_folders_with_their_code() {
    let (far, home) = (contest("max"), contest("max"));
    let source = "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n";
    far.write("b.c", source);
    let printed = |k| far.bento(&format!("score b.c --seeds 0..3 --shard {k}/2 --stream"));
    let (first, second) = (printed(1).stdout, printed(2).stdout);
    home.write("1.json", &first).write("2.json", &second);
    let folder = far.path("scores/b/shards").display().to_string();
    for (paths, input) in [("2.json 1.json", ""), ("-", &(first + &second)), (&folder, "")] {
        let outcome = home.bento_with_input(&format!("score --json --merge {paths}"), input);
        assert_eq!(outcome.exits(0).json()["summary"]["total"], 21);
        assert_eq!(home.bento("score b --submit last -o -").stdout, source);
    }
}

#[test]
fn a_missing_and_a_doubled_shard_are_named() {
    let sandbox = contest("max");
    for part in ["1/4", "3/4", "4/4"] {
        shard(&sandbox, part);
    }
    let again: Value = serde_json::from_str(&shard(&sandbox, "3/4")).unwrap();
    let name = again["run"]["name"].as_str().unwrap();
    sandbox.bento("score ./a --merge").exits(2).notes("shard 2/4 is missing; shard 3/4 is doubled").notes(name);
    sandbox.bento(&format!("score ./a --forget {name}")).exits(0);
    shard(&sandbox, "2/4");
    assert_eq!(score(&sandbox, "--merge")["summary"]["cases"], 11);
}

#[test]
fn a_stopped_shard_is_named_and_may_be_run_again() {
    let sandbox = contest("max");
    let command = |k| format!("score ./a --seeds 0..4 -j 1 --env HOLD=3 --stream --shard {k}/2");
    sandbox.bento(&command(1)).exits(0);
    let mut second = sandbox.start(&command(2));
    second.wait_for(r#""name":"1""#);
    let merge = || sandbox.bento("score ./a --merge");
    merge().exits(2).notes("shard 2/2 is still running");
    second.kill();
    merge().exits(2).notes("shard 2/2 stopped after 1 of 2 cases");
    sandbox.write("go", "").bento(&command(2)).exits(0);
    merge().exits(0).prints("total     406");
    assert_eq!(score(&sandbox, "--list")["shards"], json!([]));
}

#[test]
fn shards_of_different_runs_are_not_joined() {
    let sandbox = contest("max");
    sandbox.write("1.json", shard(&sandbox, "1/2"));
    for (flags, cause) in [
        ("--seeds 0..11 --shard 2/2", "has another --env"),
        ("--seeds 0..12 --shard 2/2", "has another list of cases"),
        ("--seeds 0..11 --shard 2/3", "has another number of shards"),
        ("--seeds 0..2", "2.json:1 is a whole run"),
    ] {
        sandbox.write("2.json", score(&sandbox, flags).to_string());
        let outcome = sandbox.bento("score --merge 1.json 2.json");
        outcome.exits(2).notes(cause);
    }
    let outcome = sandbox.bento("score ./a --merge").exits(2);
    outcome.notes("is left out").notes("is missing");
    let outcome = sandbox.bento("score --merge bento.toml");
    outcome.exits(2).notes("bento.toml:1");
}

#[test]
fn more_shards_than_cases_still_merge() {
    let sandbox = contest("max");
    for k in 1..=3 {
        let command = format!("score ./a --seeds 0..2 --shard {k}/3");
        sandbox.bento(&command).exits(0);
    }
    assert_eq!(score(&sandbox, "--merge")["summary"]["total"], 201);
}
