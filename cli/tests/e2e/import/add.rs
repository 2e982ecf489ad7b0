use super::{cases, project};
use crate::support::Outcome;

#[test]
fn a_case_comes_from_files_or_a_pipe_and_never_twice() {
    let sandbox = project();
    sandbox.write("in.txt", b"\xff\xfe1\0\r\0\n\0").write("ans.txt", "\u{feff}2");
    sandbox.bento("add a --input in.txt").exits(0).prints("added-1.in  no answer");
    sandbox.bento("add a -i in.txt -a ans.txt").exits(0).prints("added-1.out");
    sandbox.bento_with_input("add a --answer ans.txt", "1\n").exits(0).prints("has it already");
    sandbox.bento_with_input("add --as edge", "5").exits(0);
    assert_eq!(cases(&sandbox, "a"), ["added-1.in=1\n", "added-1.out=2\n", "edge.in=5\n"]);
    sandbox.bento_with_input("add a -i in.txt -a -", "3\n").exits(0).notes("another answer").prints("added-2");
}

#[test]
fn a_slip_stores_nothing() {
    let sandbox = project();
    sandbox.case("a", "edge", "1\n", "1\n");
    for (arguments, cause) in [
        ("add b", "no solution is called `b`"),
        ("add a --as edge", "already"),
        ("add a --as ../up", "cannot be the name"),
        ("add a --answer missing.txt", "cannot read missing.txt"),
        ("add a --answer -", "one place"),
        ("add a --brute", "bento new a-brute"),
    ] {
        sandbox.bento_with_input(arguments, "2\n").exits(2).notes(cause);
    }
    sandbox.bento("add a").exits(2).notes("the input is empty");
    assert_eq!(cases(&sandbox, "a"), ["edge.in=1\n", "edge.out=1\n"]);
}

#[test]
fn the_brute_force_supplies_the_answer() {
    let sandbox = project();
    sandbox.script("broken", "echo half; echo oops >&2; exit 3");
    sandbox.solution("a-brute", "fn main() { println!(\"{}\", algo::numbers().iter().sum::<i64>()); }\n");
    let failed = sandbox.bento_with_input("add a --brute ./broken", "4 9\n");
    failed.exits(2).notes("oops").notes("the brute force failed").notes("stored without an answer");
    assert_eq!(cases(&sandbox, "a"), ["added-1.in=4 9\n"]);
    sandbox.bento_with_input("add a", "4 9\n").exits(0).prints("13");
    sandbox.bento_with_input("add a --no-answer", "1\n").exits(0);
    assert_eq!(cases(&sandbox, "a"), ["added-1.in=4 9\n", "added-1.out=13\n", "added-2.in=1\n"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_input_may_be_on_the_clipboard() {
    let sandbox = project();
    sandbox.script("bin/xclip", r"printf '7 8\r\n'");
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    Outcome::of(sandbox.command("add a --paste").env("PATH", path).env("DISPLAY", "none")).exits(0);
    assert_eq!(cases(&sandbox, "a"), ["added-1.in=7 8\n"]);
}
