use super::printing;
use crate::support::{Outcome, Sandbox};

/// The candidates for the last word of `line`, asked for as the script for fish does.
fn complete(sandbox: &Sandbox, line: &str) -> Vec<String> {
    let mut command = sandbox.command(&format!("-- bento {line}"));
    let outcome = Outcome::of(command.env("BENTO_COMPLETE", "fish")).exits(0);
    outcome.stdout.lines().map(|line| line.split('\t').next().unwrap().to_owned()).collect()
}

#[test]
fn solutions_contests_sites_and_files_are_completed() {
    let sandbox = Sandbox::project();
    sandbox.solution("abc332_d", &printing("1")).write("brute.py", "");
    sandbox.bento("new abc400/a..b").exits(0);
    assert_eq!(complete(&sandbox, "stre"), ["stress"]);
    assert_eq!(complete(&sandbox, "test abc"), ["abc332_d", "abc400/"]);
    for command in ["test", "run", "bundle", "stress"] {
        assert_eq!(complete(&sandbox, &format!("{command} abc4")), ["abc400/a", "abc400/b"]);
    }
    assert_eq!(complete(&sandbox, "stress --brute br"), ["brute.py"]);
    assert!(complete(&sandbox, "init --site codef").contains(&"codeforces".to_owned()));
}

#[cfg(unix)]
#[test]
fn the_script_works_in_bash() {
    let sandbox = Sandbox::project();
    sandbox.solution("abc332_d", "");
    sandbox.write("script", sandbox.bento("completions bash").exits(0).stdout);
    let press_tab = r#"source ./script; COMP_WORDS=(bento test ab); COMP_CWORD=2
        read -r -a words < <(complete -p bento); "${words[${#words[@]}-2]}" bento ab; echo "${COMPREPLY[*]}""#;
    let mut bash = std::process::Command::new("bash");
    Outcome::of(bash.args(["-c", press_tab]).current_dir(sandbox.root()).env_remove("CARGO_TARGET_DIR"))
        .prints("abc332_d");
}
