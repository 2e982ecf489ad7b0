//! Each protocol's arguments and verdicts, and checkers that break.

use serde_json::Value;

use super::{expect, judge, one_case};
use crate::support::Sandbox;

#[track_caller]
fn check(sandbox: &Sandbox, protocol: &str, checker: &str, verdict: &str, words: &str) -> Value {
    sandbox.script("the checker", checker);
    let flags = format!("--json --checker './the checker' --protocol {protocol} --time-limit 500ms");
    expect(judge(sandbox, "echo 4", &flags), verdict, words)
}

#[test]
fn each_protocol_passes_its_files_in_its_order() {
    for (protocol, checker) in [
        ("testlib", r#"echo $(cat "$1" "$2" "$3") >&2"#),
        ("oj", r#"echo $(cat "$1" "$2" "$3")"#),
        ("cms", r#"echo 1.0; echo $(cat "$1" "$3" "$2") >&2"#),
        ("kattis", r#"echo $(cat "$1" - "$2") > "$3"judgemessage.txt; exit 42"#),
    ] {
        check(&one_case(), protocol, checker, "AC", "1 2 4 3");
    }
}

#[test]
fn the_exit_code_decides_with_or_without_a_message() {
    for (protocol, checker, verdict, words) in [
        ("testlib", "exit 0", "AC", ""),
        ("testlib", "exit 1", "WA", "rejected by the checker"),
        ("testlib", "echo wrong output format no int >&2; exit 2", "WA", "no int"),
        ("testlib", "echo 'partially correct (0) half' >&2", "WA", "half"),
        ("testlib", "echo 'partially correct (50) half' >&2; exit 50", "WA", "half"),
        ("testlib", "echo points 0 none >&2; exit 7", "WA", "none"),
        ("kattis", r#"echo too big > "$3/teammessage.txt"; exit 43"#, "WA", "too big"),
        ("cms", "echo 0.0; echo translate:wrong >&2", "WA", "not correct"),
        ("cms", "echo 0.5; echo some >&2", "WA", "0.5 of 1: some"),
        ("oj", "echo no; exit 5", "WA", "no"),
        ("oj", r"printf 'Traceback (most recent call last):\nAssertionError: odd\n' >&2; exit 1", "WA", "odd"),
    ] {
        check(&one_case(), protocol, checker, verdict, words);
    }
}

#[test]
fn points_are_a_score() {
    let score = |protocol, checker| check(&one_case(), protocol, checker, "AC", "")["score"].clone();
    assert_eq!(score("testlib", "echo points 12.5 good >&2; exit 7"), 12.5);
    assert_eq!(score("kattis", r#"echo 7 > "$3"score.txt; exit 42"#), 7);
}

#[test]
fn a_checker_that_crashes_or_breaks_its_protocol_is_je() {
    let traceback = r"printf 'Traceback (most recent call last):\n  x\nNameError: y\n' >&2; exit 1";
    for (protocol, checker, words) in [
        ("testlib", "echo FAIL bad answer file >&2; exit 3", "bad answer file"),
        ("testlib", "exit 42", "no testlib verdict"),
        ("testlib", "kill -SEGV $$", "SIGSEGV"),
        ("testlib", traceback, "NameError"),
        ("kattis", "exit 0", "42 or 43"),
        ("kattis", r#"echo 1 > "$3"nextpass.in; exit 42"#, "multi-pass"),
        ("cms", "echo yes", "not a number"),
        ("cms", "echo nan", "not a number"),
        ("cms", "echo 1.5", "not a number"),
        ("cms", "echo 1; exit 1", "exited with 1"),
        ("oj", "kill -ABRT $$", "SIGABRT"),
        ("oj", "no-such-command", "127"),
        ("oj", traceback, "NameError"),
    ] {
        check(&one_case(), protocol, checker, "JE", words);
    }
}

#[test]
fn a_checker_that_hangs_is_je() {
    check(&one_case(), "testlib", "sleep 600", "JE", "hung");
}

#[test]
fn a_missing_answer_never_causes_a_false_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("my cases/1.in", "1 2\n");
    check(&sandbox, "testlib", r#"grep -q 4 "$2""#, "AC", "");
    check(&sandbox, "testlib", r#"grep -q 3 "$2""#, "WA", "");
    check(&sandbox, "testlib", r#"cmp -s "$2" "$3""#, "UNCHECKED", "needs a stored answer");
    check(&sandbox, "testlib", r#"test -s "$3" || exit 3"#, "UNCHECKED", "needs a stored answer");
    check(&sandbox, "oj", "test $# = 2", "AC", "");
}

#[test]
fn a_failed_run_is_not_shown_to_the_checker() {
    let sandbox = one_case();
    sandbox.script("checker", "touch called");
    expect(judge(&sandbox, "echo 3; exit 1", "--json --checker ./checker"), "RE", "");
    assert!(!sandbox.exists("called"));
}
