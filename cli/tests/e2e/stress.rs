//! `bento stress`.
#![cfg(unix)]

use crate::support::{Sandbox, wait_until};

/// A problem whose input is the seed, and whose answer is its input.
fn echo_problem() -> Sandbox {
    let folder = Sandbox::new();
    folder.write("bento.toml", "gen = \"./gen\"\nbrute = \"./brute\"");
    folder.script("gen", "echo $1").script("brute", "cat").script("a", "cat");
    folder
}

#[test]
fn a_thousand_numbers_shrink_to_the_few_that_matter() {
    let project = Sandbox::project_with_algo();
    let generator = r#"fn main() {
        let mut random = algo::generate::Generator::from_args();
        let n = random.int(1..=1000);
        for value in random.ints(n, 1..=1_000_000_000) { println!("{value}") }
    }"#;
    // The longest rise, where the solution forgets to start counting again.
    let program = |on_fall| {
        format!(
            r#"fn main() {{
        let values: Vec<u32> = std::io::stdin().lines().map(|line| line.unwrap().parse().unwrap()).collect();
        let (mut run, mut best) = (1, 1);
        for pair in values.windows(2) {{
            run = if pair[0] < pair[1] {{ run + 1 }} else {{ {on_fall} }};
            best = best.max(run);
        }}
        println!("{{best}}");
    }}"#
        )
    };
    project.solution("a-gen", generator).solution("a", &program("run")).solution("a-brute", &program("1"));
    project
        .bento("stress a --shrink-time 600")
        .exits(1)
        .prints("shrunk to 8 B")
        .prints("stored as cases/a/stress-1.in");
    assert_eq!([project.read("cases/a/stress-1.in"), project.read("cases/a/stress-1.out")], ["1\n2\n1\n2\n", "2\n"]);
    project.bento("test a --no-rerun").exits(1).prints("expected 2, found 3");
}

#[test]
fn any_generator_can_take_part_in_shrinking() {
    let folder = echo_problem();
    let replaying = r#"n=900; [ -z "$BENTO_REPLAY" ] || n=$(cut -d/ -f1 "$BENTO_REPLAY")
        echo "$n/1000" > "$BENTO_RECORD"; echo $n"#;
    // Below 100 it crashes, which is another bug than the one being shrunk.
    folder.script("gen", replaying).script("a", "read n; [ $n -ge 100 ] || exit 1; echo $((n % 321))");
    folder.bento("stress ./a --shrink-time 600").exits(1).prints("WA");
    assert_eq!(folder.read("cases/a/stress-1.in"), "321\n");
}

#[test]
fn a_plain_generator_gets_an_extra_search() {
    let folder = echo_problem();
    folder.script(
        "gen",
        "case $1 in 3) echo bad bad bad;; 9) echo bad;; 12) echo bad bad;; *) echo quite a long good input;; esac",
    );
    folder.script("a", "sed s/bad/worse/");
    folder.bento("stress ./a --no-shrink -j 2").exits(1).prints("seed 3,");
    folder.bento("stress ./a --no-shrink").exits(1).prints("already stored as cases/a/stress-1.in");
    folder.bento("stress ./a --shrink-time 600").exits(1).prints("seed 9, 4 B");
    assert_eq!([folder.read("cases/a/stress-1.in"), folder.read("cases/a/stress-2.in")], ["bad bad bad\n", "bad\n"]);
}

#[test]
fn agreement_passes_and_nothing_unchecked_does() {
    let folder = echo_problem();
    folder.bento("stress ./a --runs 5").exits(0).prints("AC  no failure in 5 runs\n");
    folder.write("bento.toml", "gen = \"./gen\"").script("gen", "echo same");
    folder.bento("stress ./a --runs 5").exits(3).prints("UNCHECKED").notes("a-brute").notes("every input was the same");
    assert!(!folder.exists("cases"));
    folder.write("bento.toml", "");
    folder.bento("stress ./a").exits(2).notes("has no generator").notes("a-gen");
}

#[test]
fn a_crash_or_a_timeout_is_a_failure() {
    let folder = echo_problem();
    folder.script("a", "read n; [ $n != 4 ] || exit 1; while [ $n = 7 ]; do :; done; echo $n");
    folder.bento("stress ./a --no-shrink").exits(1).prints("RE  seed 4");
    folder.bento("stress ./a --no-shrink --seed 5 --runs 3 --time-limit 200ms").exits(1).prints("TLE  seed 7");
}

#[test]
fn a_checker_or_an_interactor_can_decide() {
    let folder = echo_problem();
    folder.write("bento.toml", "gen = \"./gen\"");
    folder.script("checker", r#"[ "$(cat "$2")" != 3 ]"#);
    folder.bento("stress ./a --no-shrink --checker ./checker").exits(1).prints("WA  seed 3");
    folder.script("a", "read n; echo $n").script("interactor", r#"cat "$1"; read n; [ $n != 2 ]"#);
    folder.bento("stress ./a --no-shrink --interactor ./interactor").exits(1).prints("WA  seed 2");
    assert!(folder.exists("cases/a/stress-2.in") && !folder.exists("cases/a/stress-2.out"));
}

#[test]
fn atcoders_generator_protocol_works() {
    let folder = echo_problem();
    folder.script("gen", r#"mkdir -p in; cp "$1" in/0000.txt"#).script("a", "tr 2 x");
    folder.bento("stress ./a --no-shrink --gen-protocol ahc").exits(1).prints("WA  seed 2");
}

#[test]
fn a_broken_helper_is_not_the_solutions_fault() {
    let folder = echo_problem();
    folder.script("checker", "exit 3");
    folder.bento("stress ./a --checker ./checker").exits(2).notes("seed 1 could not be judged");
    folder.script("brute", "echo too big >&2; exit 1");
    folder.bento("stress ./a").exits(2).notes("the brute force `brute` failed on seed 1").notes("too big");
    folder.script("gen", "exit 5");
    folder.bento("stress ./a").exits(2).notes("the generator `gen` failed on seed 1: exit code 5");
    folder.script("gen", "");
    folder.bento("stress ./a").exits(2).notes("printed nothing");
    assert!(!folder.exists("cases"));
}

#[test]
fn ctrl_c_while_shrinking_keeps_the_failure() {
    let folder = echo_problem();
    folder.script("gen", "echo 1; [ $1 = 1 ] || { touch searching; sleep 600; }").script("a", "echo 2");
    let mut bento = folder.start("stress ./a -j 1 --time-limit 600 --shrink-time 600");
    assert!(wait_until(|| folder.exists("searching")));
    assert_eq!(bento.interrupt(), Some(130));
    assert_eq!(folder.read("cases/a/stress-1.in"), "1\n");
}
