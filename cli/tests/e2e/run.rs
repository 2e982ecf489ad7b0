//! `bento run`.
#![cfg(unix)]

use crate::support::Sandbox;

#[test]
fn standard_output_is_the_programs_alone() {
    let project = Sandbox::project();
    let echo = r#"fn main() {
        eprint!("unfinished line");
        println!("{:?} {:?}", algo::numbers(), std::env::args().nth(1));
    }"#;
    project.solution("a", echo).case("a", "one", "\u{feff}1\r\n", "wrong").write("mine.txt", "2");
    let output = |outcome: crate::support::Outcome| outcome.exits(0).notes("unfinished line").stdout;
    assert_eq!(output(project.bento_with_input("run a", "3 4")), "[3, 4] None\n");
    assert_eq!(output(project.bento("run a one")), "[1] None\n");
    assert_eq!(output(project.bento("run a mine.txt -- 7")), "[2] Some(\"7\")\n");
    project.bento("run a two").exits(2).notes("the cases are one");
}

#[test]
fn a_crash_exits_1() {
    Sandbox::new().bento("run --cmd 'sh -c \"exit 9\"'").exits(1).notes("exit code 9");
}

#[test]
fn only_a_time_limit_given_as_a_flag_holds() {
    let folder = Sandbox::new();
    folder.write("bento.toml", "time-limit = \"1ms\"");
    folder.script("count", "i=0; while [ $i -lt 100000 ]; do i=$((i + 1)); done");
    folder.bento("run ./count").exits(0);
    folder.bento("run ./count --time-limit 1ms").exits(1).notes("CPU time");
}

#[test]
fn ctrl_c_exits_130() {
    let folder = Sandbox::new();
    let mut bento = folder.start("run --cmd 'sh -c \"echo ready; sleep 600\"'");
    bento.wait_for("ready");
    assert_eq!(bento.interrupt(), Some(130));
}
