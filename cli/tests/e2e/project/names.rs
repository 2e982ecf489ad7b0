use super::{bento_in, bundle_in, edited, package, printing};
use crate::support::Sandbox;

/// The solution `x`, and the contests `old` and `new` with `a` and `b` each, edited in that order.
fn two_contests() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.solution("x", &printing("main-x"));
    edited(&sandbox, "solutions/src/bin/x.rs", 60);
    sandbox.bento("new old/a..b new/a..b").exits(0);
    for (minutes, (contest, name)) in [("new", "b"), ("new", "a"), ("old", "b"), ("old", "a")].into_iter().enumerate() {
        let file = format!("solutions/{contest}/src/bin/{name}.rs");
        sandbox.write(&file, printing(&format!("{contest}-{name}")));
        edited(&sandbox, &file, 10 + minutes as u64);
    }
    sandbox
}

#[test]
fn a_plain_name_means_the_contest_here_or_the_one_edited_last() {
    let sandbox = two_contests();
    bundle_in(&sandbox, "", "old/a").exits(0).prints("old-a");
    bundle_in(&sandbox, "", "a").prints("new-a").notes("new/a");
    bundle_in(&sandbox, "solutions/old/src", "a").prints("old-a");
    bundle_in(&sandbox, "cases/old/b", "a").prints("old-a");
    bundle_in(&sandbox, "solutions/old", "x").prints("main-x");
    bundle_in(&sandbox, "solutions/old", "").prints("old-b");
    edited(&sandbox, "solutions/old/src/bin/b.rs", 1);
    bundle_in(&sandbox, "", "a").prints("old-a");
}

#[test]
fn of_a_solution_and_a_contests_namesake_the_later_edit_wins() {
    let sandbox = two_contests();
    sandbox.solution("a", &printing("main-a"));
    bundle_in(&sandbox, "", "a").prints("main-a");
    edited(&sandbox, "solutions/src/bin/a.rs", 30);
    bundle_in(&sandbox, "", "a").prints("new-a").notes("new/a");
    bundle_in(&sandbox, "", "solutions/a").prints("main-a");
}

#[test]
fn no_name_means_the_last_edit_that_is_no_template_helper_or_library() {
    let sandbox = two_contests();
    sandbox.write("solutions/examples/template.rs", printing("first template"));
    sandbox.bento("new fresh newest/a").exits(0);
    sandbox.write("solutions/examples/template.rs", printing("second template"));
    sandbox.solution("x-gen", &printing("helper")).write("lib/examples/demo.rs", printing("demo"));
    bundle_in(&sandbox, "", "").prints("new-b").notes("new/b");
    bundle_in(&sandbox, "", "a").prints("new-a");

    sandbox.write("solutions/src/bin/big/main.rs", "mod part;\nfn main() { part::main() }\n");
    edited(&sandbox, "solutions/src/bin/big/main.rs", 99);
    sandbox.write("solutions/src/bin/big/part.rs", format!("pub {}", printing("part")));
    bundle_in(&sandbox, "", "").prints("\"part\"").notes("big");
}

#[test]
fn untouched_templates_alone_are_no_solution() {
    let sandbox = Sandbox::new();
    sandbox.bento("init").exits(0);
    sandbox.bento("new a").exits(0);
    sandbox.bento("test").exits(2).notes("no solution has been edited yet");
}

#[test]
fn a_path_names_its_target_even_from_outside_the_project() {
    let sandbox = two_contests();
    bundle_in(&sandbox, "cases", "../solutions/old/src/bin/b.rs").prints("old-b");
    bento_in(&sandbox, "..", "bundle work/solutions/old/src/bin/a.rs --no-check").exits(0);
    assert!(sandbox.read("submissions/old/a.rs").contains("old-a"));
    sandbox.write("x", "a stray executable");
    bundle_in(&sandbox, "", "x").prints("main-x");
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    let sandbox = two_contests();
    sandbox.solution("abc332_d", "").write("solutions/old/src/bin/h.rs", printing("h"));
    edited(&sandbox, "solutions/old/src/bin/h.rs", 99);
    for (typed, help) in
        [("abc332d", "`abc332_d`"), ("odl/a", "`old/a`"), ("h", "`old/h`"), ("gone.cpp", "there is no file")]
    {
        sandbox.bento(&format!("test {typed}")).exits(2).notes(&format!("no solution is called `{typed}`")).notes(help);
    }
}

#[test]
fn a_broken_contest_stops_no_other() {
    let sandbox = two_contests();
    sandbox.write("solutions/old/Cargo.toml", "[package");
    bundle_in(&sandbox, "", "").exits(0).prints("new-b");
    bundle_in(&sandbox, "", "x").exits(0);
    bundle_in(&sandbox, "", "old/a").exits(2).notes("Cargo.toml");
}

#[test]
fn all_takes_each_solution_with_cases_and_no_helper() {
    let sandbox = two_contests();
    for name in ["x-fast", "x-gen", "x-other", "bare"] {
        sandbox.solution(name, &printing("1"));
    }
    sandbox.write("lib/examples/demo.rs", printing("1"));
    for problem in ["x", "x-other", "old/b", "demo"] {
        sandbox.case(problem, "1", "", "1\n");
    }
    let lines = sandbox.bento("test --all --json").exits(1).json_lines();
    let found: Vec<_> =
        lines.iter().map(|line| format!("{} {}", line["solution"], line["problem"]).replace('"', "")).collect();
    assert_eq!(found, ["demo demo", "old/b old/b", "x x", "x-fast x", "x-other x-other"]);
}

#[test]
fn helpers_are_found_by_name_among_examples_and_within_a_contest() {
    let sandbox = two_contests();
    sandbox
        .write("lib/examples/demo.rs", printing("anything"))
        .write("lib/examples/demo-checker.rs", "fn main() {}")
        .write("solutions/old/src/bin/a-checker.rs", "fn main() {}");
    for problem in ["demo", "old/a", "new/a"] {
        sandbox.case(problem, "1", "", "something else\n");
    }
    sandbox.bento("test demo").exits(0);
    sandbox.bento("test demo --checker none").exits(1);
    sandbox.bento("test old/a").exits(0);
    sandbox.bento("test new/a").exits(1);
}

#[test]
fn namesakes_in_one_workspace_go_by_their_package() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['one', 'two']\nresolver = '2'\n");
    for name in ["one", "two"] {
        sandbox
            .write(&format!("{name}/Cargo.toml"), package(name))
            .write(&format!("{name}/src/bin/a.rs"), printing(name));
    }
    bundle_in(&sandbox, "", "one/a").prints("one");
    bundle_in(&sandbox, "two/src", "a").prints("two");
    bundle_in(&sandbox, "", "a").exits(2).notes("one/a").notes("two/a");
}

#[cfg(unix)]
#[test]
fn a_warm_run_calls_no_cargo_wherever_the_target_directory_is() {
    use crate::support::Outcome;

    let sandbox = two_contests();
    std::fs::remove_dir_all(sandbox.path("target")).unwrap();
    sandbox.write(".cargo/config.toml", "build.target-dir = 'elsewhere'\n");
    sandbox.script("spy/cargo", r#"echo "$1" >> "$CALLS"; PATH=${PATH#*:} exec cargo "$@""#);
    let path = format!("{}:{}", sandbox.path("spy").display(), std::env::var("PATH").unwrap());
    let calls = || {
        sandbox.write("calls", "");
        let mut command = sandbox.command("bundle --no-check");
        Outcome::of(command.env("PATH", &path).env("CALLS", sandbox.path("calls"))).exits(0);
        sandbox.read("calls")
    };
    assert!(calls().contains("tree"));
    assert!(sandbox.exists("elsewhere/bento") && !sandbox.exists("target"));
    assert_eq!(calls(), "");
    sandbox.write("solutions/new/src/bin/c.rs", printing("c"));
    assert_eq!(calls(), "metadata\n");
}
