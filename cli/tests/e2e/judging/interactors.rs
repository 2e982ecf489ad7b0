//! Interactors, and whose failure counts.

use super::{expect, judge, one_case};
use crate::support::Outcome;

/// Sends the input, and wants the sum.
const ASK: &str =
    r#"cat "$1"; read sum || { echo no reply >&2; exit 2; }; [ "$sum" = 3 ] || { echo "$sum is wrong" >&2; exit 1; }"#;
const ADD: &str = "read a b; echo $((a + b))";

fn interact(interactor: &str, solution: &str, flags: &str) -> Outcome {
    let sandbox = one_case();
    sandbox.script("the interactor", interactor).script("checker", r#"cmp -s "$2" "$3""#);
    judge(&sandbox, solution, &format!("--interactor './the interactor' {flags}"))
}

#[test]
fn the_interactors_verdict_stands() {
    expect(interact(ASK, ADD, "--json"), "AC", "");
    expect(interact(ASK, "read line; echo 5", "--json"), "WA", "5 is wrong");
    expect(interact(ASK, "true", "--json"), "WA", "no reply");
    let kattis = r#"cat "$1"; read sum; [ $sum = $(cat "$2") ] && exit 42; echo no > "$3"judgemessage.txt; exit 43"#;
    expect(interact(kattis, ADD, "--json --protocol kattis"), "AC", "");
    expect(interact(kattis, "echo 5", "--json --protocol kattis"), "WA", "no");
    expect(interact(ASK, ADD, "--json --protocol kattis"), "JE", "42 or 43");
}

#[test]
fn a_failure_shows_the_dialogue() {
    interact(ASK, "read line; echo 5", "").exits(1).prints("1  interactor  1 2").prints("2  solution    5");
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let interactor = r#"cat "$1"; read sum; echo $sum > "$2""#;
    expect(interact(interactor, "echo 5", "--json"), "AC", "");
    expect(interact(interactor, "echo 5", "--json --checker ./checker"), "WA", "checker");
    expect(interact(interactor, ADD, "--json --checker ./checker"), "AC", "");
}

#[test]
fn a_deadlock_is_tle_with_a_hint() {
    interact(ASK, "read line; printf 3; read more", "").exits(1).prints("TLE").prints("flush").prints("(no newline)");
}

#[test]
fn a_rejection_wins_over_the_crash_that_it_causes() {
    // The solution is dead well before the interactor.
    let slow_to_quit = "read guess; echo -1; sleep 0.2; echo too many guesses >&2; exit 1";
    expect(interact(slow_to_quit, "echo 1; read reply; kill -SEGV $$", "--json"), "WA", "too many guesses");
    expect(interact("exit 1", "while :; do read reply; done", "--json"), "WA", "");
}

#[test]
fn a_crash_wins_over_the_rejection_that_it_causes() {
    expect(interact(ASK, "read line; exit 7", "--json"), "RE", "exit code 7");
    expect(interact(ASK, "while :; do :; done", "--json --time-limit 200ms"), "TLE", "CPU time");
}

#[test]
fn acceptance_does_not_excuse_a_bad_ending() {
    expect(interact(ASK, "echo 3; exit 7", "--json"), "RE", "exit code 7");
    expect(interact(ASK, "echo 3; sleep 600", "--json --time-limit 200ms"), "TLE", "asleep");
    expect(interact("cat > /dev/null", "yes", "--json --output-limit 64KiB"), "OLE", "");
}

#[test]
fn an_interactor_that_crashes_or_hangs_is_je() {
    expect(interact("kill -SEGV $$", ADD, "--json"), "JE", "SIGSEGV");
    expect(interact("sleep 600", "true", "--json --time-limit 200ms"), "JE", "hung");
}

#[test]
fn either_side_may_say_much_and_close_early() {
    let interactor = r#"seq 100000; exec >&-; [ "$(wc -l)" -eq 100000 ]"#;
    expect(interact(interactor, "cat", "--json --time-limit 10"), "AC", "");
}
