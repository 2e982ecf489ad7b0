//! `--copy` and `--open`, with stand-ins for every tool that could reach a real clipboard or browser.
#![cfg(unix)]

use std::{env, os::unix::process::CommandExt, process::Command};

use crate::support::{Outcome, SUM, Sandbox, wait_until};

const CLIPBOARD_TOOLS: [&str; 6] = ["pbcopy", "clip.exe", "wl-copy", "xclip", "xsel", "termux-clipboard-set"];

/// A project whose `a` passes, and whose only working clipboard tool is xsel.
fn project() -> Sandbox {
    let project = Sandbox::project();
    project.solution("a", SUM).case("a", "1", "1 2", "3");
    for tool in CLIPBOARD_TOOLS {
        project.script(&format!("tools/{tool}"), "exit 1");
    }
    project
        .script("tools/xsel", "cat > clipboard")
        .script("tools/browser", r#"printf %s "$1" > page.new; mv page.new page"#);
    project
}

/// The command, with no terminal to send OSC 52 to.
fn command(project: &Sandbox, arguments: &str) -> Command {
    let mut command = project.command(arguments);
    let path = format!("{}:{}", project.path("tools").display(), env::var("PATH").unwrap());
    command.env("PATH", path).env("BROWSER", project.path("tools/browser"));
    // SAFETY: setsid is async-signal-safe.
    unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
    command
}

fn bento(project: &Sandbox, arguments: &str) -> Outcome {
    Outcome::of(&mut command(project, arguments))
}

#[track_caller]
fn assert_ends_with_not_copied(text: &str) {
    assert!(text.lines().last().unwrap().starts_with("not copied"), "{text}");
}

#[test]
fn only_a_passing_run_is_copied_and_any_other_says_so_last() {
    let project = project();
    project.write("wrong/1.in", "1").write("wrong/1.out", "2").write("unchecked/1.in", "1");
    project.solution("broken", "fn main(").case("broken", "1", "", "");
    for (arguments, code) in [("a --cases wrong", 1), ("a --cases unchecked", 3), ("broken", 1), ("unknown", 2)] {
        assert_ends_with_not_copied(&bento(&project, &format!("test {arguments} --copy")).exits(code).stdout);
    }
    assert_ends_with_not_copied(&bento(&project, "test a --copy --nonsense").exits(2).stderr);
    let as_json = bento(&project, "test a --cases wrong --copy --json").exits(1);
    assert_eq!(as_json.json()["verdict"], "WA");
    assert_ends_with_not_copied(&as_json.stderr);
    assert!(!project.exists("clipboard"));

    bento(&project, "test a --copy").exits(0).prints("copied to the clipboard").never_says("not copied");
    assert_eq!(project.read("clipboard"), project.read("submissions/a.rs"));

    project.script("tools/xsel", "exit 1");
    assert_ends_with_not_copied(&bento(&project, "test a --copy").exits(2).notes("xclip").stdout);
}

#[test]
#[cfg(target_os = "linux")]
fn over_ssh_the_copy_goes_through_the_terminal() {
    use std::{fs::File, io::Read};

    use base64::prelude::{BASE64_STANDARD, Engine};
    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

    let project = project();
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let screen = openpt(flags).unwrap();
    unlockpt(&screen).unwrap();
    let mut command = command(&project, "test a --copy");
    command.env("SSH_TTY", "yes").env("TERM", "xterm").stderr(ioctl_tiocgptpeer(&screen, flags).unwrap());
    Outcome::of(&mut command).exits(0).prints("OSC 52");
    drop(command);

    // Reading ends with an error once the other side is closed.
    let mut shown = Vec::new();
    let _ = File::from(screen).read_to_end(&mut shown);
    let sequence = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(project.read("submissions/a.rs")));
    assert!(String::from_utf8_lossy(&shown).contains(&sequence));
    assert!(!project.exists("clipboard"), "the remote machine's clipboard is of no use");
}

#[test]
fn only_web_pages_are_opened() {
    let project = project();
    let test = || bento(&project, "test a --cmd 'echo 3' --open").exits(0);
    test().notes("add `url = ");
    for url in ["file:///no/such/page", "--help", "https://judge.example/a b"] {
        project.write("cases/a/problem.toml", format!("url = {url:?}"));
        test().notes("is not a web address");
    }
    assert!(!project.exists("page"));

    let url = "https://judge.example/a?x=$HOME&y=1";
    project.write("cases/a/problem.toml", format!("url = {url:?}"));
    test();
    assert!(wait_until(|| project.exists("page")));
    assert_eq!(project.read("page"), url);
}
