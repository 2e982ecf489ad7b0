//! Listing, submitting and forgetting stored runs, and the format that they are stored in.

use std::fs;

use serde_json::{Value, json};

use super::{contest, each, score};

/// Never change this: every release must read it.
const FORMAT_1: &str = r#"{"format":1,"id":"20250131-140509-3fa9c2d1","started":"2025-01-31T14:05:09Z","problem":"a","solution":"a","label":"old","note":"kept","host":"desk","jobs":8,"env":{"K":"V"},"objective":"max","time_limit_ms":2000,"debug":false,"inputs":"seeds 0..2","plan":"6d9d40eba0398e9c","planned":2}
{"name":"0","verdict":"AC","score":400,"cpu_ms":1.2,"wall_ms":1.9,"memory_kib":2100,"message":"","input_hash":"69cfc36da96ea478","parameters":[6,0]}
{"name":"1","verdict":"TLE","score":null,"cpu_ms":2001.0,"wall_ms":2003.5,"memory_kib":2100,"message":"slow","input_hash":"e9ed62a0fae3aeb7","parameters":[7,1]}
"#;

#[test]
fn a_history_of_format_1_is_read_and_compared() {
    let sandbox = contest("max");
    sandbox.write("scores/a/7/run.jsonl", FORMAT_1);
    let report = score(&sandbox, "--seeds 0..2 --against old");
    assert_eq!(report["run"]["name"], "8");
    assert_eq!(each(&report["cases"], "relative"), json!([0.25, 1.0]));
    assert_eq!(report["comparison"]["wins"], 1);
}

#[test]
fn a_run_records_its_note_host_jobs_and_variables() {
    let sandbox = contest("max");
    score(&sandbox, "--seeds 0..4 -j 3 -m '-3 \"hot\"\nrun' --env SCORE=1==1");
    let text = sandbox.read("scores/a/1/run.jsonl");
    assert_eq!(text.lines().count(), 5);
    let header: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    assert_eq!([&header["format"], &header["jobs"]], [1, 3]);
    assert_eq!(header["note"], "-3 \"hot\"\nrun");
    assert_eq!(header["env"], json!({"SCORE": "1==1"}));
    let host = header["host"].as_str().unwrap();
    assert!(!host.is_empty());
    sandbox.bento("score a --list").prints(host).prints("  3  -3 \"hot\"\\nrun  SCORE=1==1\n");
}

#[test]
fn forgetting_a_run_takes_its_bests_and_files_but_not_its_number() {
    let sandbox = contest("max");
    score(&sandbox, "--seeds 0..2 --env SCORE=100");
    let lucky = score(&sandbox, "--seeds 0..2 --env SCORE=400");
    let runs = || score(&sandbox, "--list")["runs"].clone();
    assert_eq!(runs()[0]["summary"]["relative"], 0.25);

    let slip = sandbox.bento("score ./a --forget 2 9");
    slip.exits(2).notes("`a` has no run `9`");
    assert_eq!(each(&runs(), "name"), json!(["1", "2"]));

    let outcome = sandbox.bento("score ./a --forget last 2");
    outcome.exits(0).prints("forgot run 2");
    assert_eq!(runs()[0]["summary"]["relative"], 1.0);
    assert!(!fs::exists(lucky["cases"][0]["output"].as_str().unwrap()).unwrap());
    score(&sandbox, "--seeds 0..2");
    assert_eq!(each(&runs(), "name"), json!(["1", "3"]));
}

#[test]
fn a_source_file_is_stored_and_outlives_its_original() {
    let sandbox = contest("max");
    let source = "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n";
    sandbox.write("b.c", source);
    sandbox.bento("score b.c --seeds 0").exits(0);
    fs::remove_file(sandbox.path("b.c")).unwrap();
    let printed = sandbox.bento("score b --submit last -o -").exits(0);
    assert_eq!(printed.stdout, source);
    sandbox.bento("score b --submit 1").exits(0);
    assert_eq!(sandbox.read("submissions/b.c"), source);
    sandbox.bento("score c --list").exits(2).notes("`c`");
}

#[test]
fn an_executable_has_nothing_to_submit() {
    let sandbox = contest("max");
    score(&sandbox, "--seeds 0");
    let outcome = sandbox.bento("score ./a --submit 1 --copy").exits(2);
    outcome.notes("never saw").notes("not copied");
}
