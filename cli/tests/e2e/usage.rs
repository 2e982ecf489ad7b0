//! What holds for every command: help, wrong usage, colour, and output that nobody reads.

use crate::support::{Outcome, Sandbox};

#[test]
fn wrong_usage_exits_2_and_suggests_the_nearest_command() {
    Sandbox::new().bento("tset").exits(2).notes("'test'");
}

#[test]
fn wrong_usage_is_json_when_asked() {
    let json = Sandbox::new().bento("test --nonsense --json").exits(2).json();
    assert_eq!(json["format"], 1);
    assert!(json["error"].as_str().unwrap().contains("--nonsense"));
}

#[test]
fn colour_follows_the_environment() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("tset");
    Outcome::of(&mut command).never_says("\x1b[");
    Outcome::of(command.env("CLICOLOR_FORCE", "1")).notes("\x1b[");
    Outcome::of(command.env("NO_COLOR", "1")).never_says("\x1b[");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome = Outcome::of(Sandbox::new().command("--help").stdout(writer)).exits(0);
    assert_eq!(outcome.stderr, "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    Outcome::of(Sandbox::new().command("--help").stdout(full)).exits(2).notes("cannot write to standard output");
}

#[test]
fn every_command_has_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox.bento("--help").exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> =
        listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(commands.contains(&"test"), "{help}");
    for command in commands {
        let help = sandbox.bento(&format!("{command} --help")).exits(0).stdout;
        let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("bento {command}")), "{help}");
    }
}
