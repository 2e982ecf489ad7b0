//! `bento test --watch`.
#![cfg(unix)]

use std::fs;

use rustix::process::{Pid, test_kill_process};

use crate::support::{Background, SUM, Sandbox, wait_until};

/// The report of the next round that prints `summary`.
#[track_caller]
fn round(bento: &mut Background, summary: &str) -> String {
    bento.wait_for(summary) + &bento.wait_for("waiting for a save")
}

/// Saves as many editors do: a new file takes the old one's place.
fn save(project: &Sandbox, file: &str, text: &str) {
    project.write(".saving", text);
    fs::rename(project.path(".saving"), project.path(file)).unwrap();
}

#[test]
fn a_save_of_the_solution_the_library_or_an_included_file_starts_a_round() {
    let project = Sandbox::project();
    project.solution("a", "fn main(").case("a", "1", "2 3", "5").write("extra.txt", "");
    let mut bento = project.start("test a --watch --no-rerun");
    round(&mut bento, "CE  ");
    save(&project, "solutions/src/bin/a.rs", SUM);
    round(&mut bento, "AC  1 of 1");
    save(
        &project,
        "lib/src/lib.rs",
        "pub fn numbers() -> [i64; 1] { [include_str!(\"../../extra.txt\").len() as i64] }",
    );
    round(&mut bento, "found 0");
    save(&project, "extra.txt", "12345");
    round(&mut bento, "AC  1 of 1");
    assert_eq!(bento.interrupt(), Some(130));
}

#[test]
fn with_no_name_it_follows_the_saved_solution() {
    let project = Sandbox::project();
    project.solution("a", SUM).case("a", "1", "1", "1").case("b", "1", "1", "1").case("b", "2", "2", "2");
    let mut bento = project.start("test --watch");
    round(&mut bento, "submissions/a.rs");
    project.write("solutions/src/bin/b/main.rs", SUM);
    round(&mut bento, "AC  2 of 2");
    project.solution("a", SUM);
    round(&mut bento, "submissions/a.rs");
}

#[test]
fn cases_and_settings_count_and_failing_cases_come_first() {
    let folder = Sandbox::new();
    folder.script("a", "cat");
    let mut bento = folder.start("test ./a --watch");
    round(&mut bento, "no cases");
    folder.case("a", "1", "x", "x").case("a", "2", "y", "Y");
    round(&mut bento, "WA  1 of 2");
    folder.write("cases/a/problem.toml", "ignore-case = true");
    let report = round(&mut bento, "AC  2 of 2");
    assert!(report.rfind("  AC  2 ").unwrap() < report.rfind("  AC  1 ").unwrap(), "{report}");
}

#[test]
fn what_is_not_an_input_starts_no_round() {
    let project = Sandbox::project();
    let logs =
        r#"fn main() { std::fs::write("runs.txt", std::fs::read_to_string("runs.txt").unwrap() + "x").unwrap() }"#;
    project.solution("a", logs).case("a", "1", "", "").write("runs.txt", "");
    let mut bento = project.start("test a --watch");
    round(&mut bento, "AC  1 of 1");
    project
        .solution("b", SUM)
        .case("b", "1", "", "")
        .write("cases/a/.1.in.swp", "")
        .write("solutions/src/bin/a.rs~", "");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(project.read("runs.txt"), "x");
}

#[test]
fn a_round_ends_when_it_is_out_of_date_or_the_watch_is_killed() {
    let folder = Sandbox::new();
    let hangs = "echo $$ > pid.new; mv pid.new pid; exec sleep 600";
    let next_pid = || {
        assert!(wait_until(|| folder.exists("pid")));
        let pid = Pid::from_raw(folder.read("pid").trim().parse().unwrap()).unwrap();
        fs::remove_file(folder.path("pid")).unwrap();
        pid
    };
    folder.write("a.sh", hangs).case("a", "1", "", "");
    let mut bento = folder.start("test --cmd 'sh a.sh' --cases cases/a --time-limit 600 --watch");
    let first = next_pid();
    save(&folder, "a.sh", hangs);
    let second = next_pid();
    assert!(wait_until(|| test_kill_process(first).is_err()));
    bento.kill();
    assert!(wait_until(|| test_kill_process(second).is_err()));
}

#[test]
fn a_name_or_flag_that_no_save_can_mend_ends_it() {
    let project = Sandbox::project();
    project.solution("apple", SUM);
    project.bento("test aple --watch").exits(2).notes("`apple`");
    project.bento("test apple --watch --time-limit soon").exits(2).notes("--time-limit");
}
