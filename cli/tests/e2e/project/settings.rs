use super::bento_in;
use crate::support::Sandbox;

/// The problem `p`, on which `cat` is right only if case is ignored.
fn shouting() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bento.toml", "").case("p", "1", "YES\n", "Yes\n");
    sandbox
}

#[test]
fn a_flag_beats_the_problem_which_beats_the_root() {
    let sandbox = shouting();
    sandbox.bento("test p --cmd cat").exits(1);
    sandbox.write("bento.toml", "ignore-case = true\ntime-limit = 7\n");
    sandbox.bento("test p --cmd cat").exits(0).prints("7 s");
    sandbox.write("cases/p/problem.toml", "ignore-case = false\n");
    sandbox.bento("test p --cmd cat").exits(1).prints("7 s");
    sandbox.bento("test p --cmd cat --ignore-case --time-limit 2.5").exits(0).prints("2.5 s");
}

#[test]
fn files_are_read_as_editors_save_them() {
    let sandbox = shouting();
    let text = "\u{feff}# 設定\r\nignore-case = true\r\ntime-limit = '3s'";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &little, &big, b"# caf\xe9\rignore-case = true\rtime-limit = 3\r"] {
        sandbox.write("cases/p/problem.toml", bytes);
        sandbox.bento("test p --cmd cat").exits(0).prints("3 s");
    }
}

#[test]
fn a_bad_file_is_named_with_its_line_and_a_way_out() {
    let sandbox = shouting();
    for (line, cause, help) in [
        ("timelimit = '2s'", "unknown key `timelimit`", "did you mean `time-limit`?"),
        ("eps = 1e-6", "unknown key `eps`", "did you mean `tolerance`?"),
        ("time-limit = 2s", "", "write `time-limit = \"2s\"`"),
        ("compare = “lines”", "", "write `compare = \"lines\"`"),
        ("time-limit = -1", "`-1` is not", "500ms"),
        ("tolerance = 2", "`2` is not", "1e-6"),
        ("objective = 'most'", "`most` is not a value of `objective`", "`max` or `min`"),
        ("memory-limit = [1]", "takes one value", "memory-limit = "),
        ("site = 'atcodr'", "atcodr", "did you mean `atcoder`?"),
        ("checker = 'check.cpp'", "no program is called `check.cpp`", "cases/p/check.cpp"),
        ("[limits]", "unknown table `limits`", "top of the file"),
        ("[sites.mine]", "not a problem's key", "bento.toml"),
        ("format = 2", "format 2", "update bento"),
    ] {
        sandbox.write("cases/p/problem.toml", format!("debug = false\r\n{line}\r\n"));
        sandbox.bento("test p --cmd cat").exits(2).notes("error: cases/p/problem.toml:2: ").notes(cause).notes(help);
    }
}

#[test]
fn a_broken_manifest_does_not_stop_a_command_unless_it_hides_a_checker() {
    let sandbox = shouting();
    sandbox.write("Cargo.toml", "[package");
    sandbox.bento("test p --cmd cat --ignore-case").exits(0);
    sandbox.write("src/bin/p-checker.rs", "");
    sandbox.bento("test p --cmd cat --ignore-case").exits(2).notes("Cargo.toml");
}

#[test]
fn a_bad_flag_is_named() {
    shouting().bento("test p --cmd cat --memory-limit lots").exits(2).notes("--memory-limit: `lots`");
}

#[test]
fn the_root_may_define_a_site() {
    let sandbox = shouting();
    sandbox.write("bento.toml", "site = 'mine'\nignore-case = true\n[sites.mine]\nedition = 2021\n");
    sandbox.bento("test p --cmd cat").exits(0);
    sandbox.write("bento.toml", "[sites.mine]\neditoin = 2021\n");
    sandbox.bento("test p --cmd cat").exits(2).notes("bento.toml:2: ").notes("did you mean `edition`?");
    sandbox.write("bento.toml", "[sites.mine]\ntime-limit = 3\n");
    sandbox.bento("test p --cmd cat").exits(2).notes("above the first [sites.NAME]");
}

#[test]
fn a_programs_path_starts_from_its_file_or_from_the_root() {
    let sandbox = shouting();
    sandbox.script("cases/p/.tools/accept", "exit 0").script("tools/reject", "exit 1");
    sandbox.write("cases/p/problem.toml", "checker = '.tools/accept'");
    bento_in(&sandbox, "tools", "test p --cmd cat").exits(0);
    bento_in(&sandbox, "tools", "test p --cmd cat --checker ./reject").exits(1);
    sandbox.write("cases/p/problem.toml", "checker = 'tools/reject'\nignore-case = true");
    bento_in(&sandbox, "cases", "test p --cmd cat").exits(1);
}

#[test]
fn missing_cases_are_an_error_that_says_where_they_belong() {
    let sandbox = shouting();
    sandbox.case("abc332_d", "1", "", "");
    sandbox.bento("test abc332d --cmd cat").exits(2).notes("cases/abc332d").notes("did you mean `abc332_d`?");
    sandbox.bento("test ../p --cmd cat").exits(2).notes("no problem is called");
}
