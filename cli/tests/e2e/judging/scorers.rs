//! Scorers, and stand-ins for AtCoder's `vis` and `tester` with their oddities.

use super::{expect, judge};
use crate::support::{Outcome, Sandbox};

/// Sends its input to the command that it is given, which inherits its standard error.
const TESTER: &str = r#"mkfifo to from; "$@" < to > from & exec 3> to 4< from
read question; echo "$question" >&3; read reply <&4; echo "$reply"
if [ "$reply" = 3 ]; then wait; echo 'Score = 70' >&2; else kill -9 $! 2> /dev/null; printf 'bad reply\nScore = 0\n' >&2; fi"#;

fn with_helper(helper: &str, solution: &str, flags: &str) -> (Sandbox, Outcome) {
    let sandbox = Sandbox::new();
    sandbox.write("my cases/0000.txt", "1 2\n").script("helper", helper);
    let outcome = judge(&sandbox, solution, flags);
    (sandbox, outcome)
}

fn score(scorer: &str) -> Outcome {
    with_helper(scorer, "echo 40", "--json --scorer ./helper").1
}

fn test(tester: &str, solution: &str) -> Outcome {
    with_helper(tester, solution, "--json --interactor ./helper --protocol ahc --time-limit 500ms").1
}

#[test]
fn a_scorer_needs_no_answer() {
    for scorer in
        [r#"echo "Score = $(cat "$2")""#, r#"cat "$2""#, "echo Score=1 >&2; echo 'Score = 40' >&2; echo cost = 3 >&2"]
    {
        assert_eq!(expect(score(scorer), "AC", "")["score"], 40);
    }
}

#[test]
fn a_score_of_zero_is_wa_with_its_reason() {
    assert!(expect(score("echo out of range; echo Score = 0"), "WA", "out of range")["score"].is_null());
    expect(score("echo overlap >&2; echo 0"), "WA", "overlap");
    expect(score("echo Score = -1.0"), "WA", "the score is -1");
}

#[test]
fn a_scorer_without_a_score_is_je() {
    expect(score("echo 'Usage: vis <input> <output>' >&2"), "JE", "no `Score = N`");
    expect(score("echo Score = NaN"), "JE", "no `Score = N`");
    expect(score("echo Score = 5; exit 1"), "JE", "exit code 1");
}

#[test]
fn a_scorer_draws_in_a_folder_of_its_own() {
    let (sandbox, outcome) = with_helper("echo picture > vis.html; echo Score = 0", "echo 1", "--scorer ./helper");
    let path = outcome.stdout.lines().find_map(|line| line.trim().strip_prefix("picture: ")).unwrap();
    assert_eq!(sandbox.read(path), "picture\n");
    assert!(!sandbox.exists("vis.html"));
}

#[test]
fn a_tester_is_not_confused_with_the_solution() {
    assert_eq!(expect(test(TESTER, "read a b; echo 3; echo Score = 999 >&2"), "AC", "")["score"], 70);
    expect(test(TESTER, "echo Score = 999 >&2; read a b; echo 5; read more"), "WA", "bad reply");
    expect(test(r#""$@""#, "echo Score = 999 >&2"), "JE", "no `Score = N`");
    expect(test("echo Usage >&2", "true"), "JE", "never started");
}

#[test]
fn a_wrapped_solution_has_its_own_limits_and_ending() {
    expect(test(TESTER, "read a b; exit 7"), "RE", "exit code 7");
    expect(test(TESTER, "read a b; echo 3; exit 7"), "RE", "exit code 7");
    expect(test(TESTER, "while :; do :; done"), "TLE", "CPU time");
    expect(test(TESTER, "read a b; read more"), "TLE", "deadlock");
    // This tester does not wait for the solution.
    expect(test(&TESTER.replace("wait; ", ""), "read a b; echo 3; while :; do :; done"), "TLE", "CPU time");
}

#[test]
fn the_oldest_testers_take_the_input_first() {
    let tester = format!("grep -qx '1 2' \"$1\" || exit 1; exec < \"$1\"; shift; {TESTER}");
    expect(test(&tester, "read a b; echo 3"), "AC", "");
}
