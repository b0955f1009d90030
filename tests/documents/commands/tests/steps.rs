//! What the sentences do, and above all when they fail.

#![cfg(unix)]

use std::fs;
use std::path::PathBuf;

use support::Launch;

struct Project(PathBuf);

impl Project {
    /// `steps` has ` | ` between them, and a block between braces, with `/` between its lines.
    fn new(name: &str, steps: &str) -> Self {
        let folder = support::folder(&format!("commands/{name}"));
        let step = |step: &str| match step.split_once(" {") {
            Some((step, "}")) => format!("- {step}\n```\n```\n"),
            Some((step, block)) => format!(
                "- {step}\n```\n{}\n```\n",
                block.trim_end_matches('}').replace('/', "\n")
            ),
            None => format!("- {step}\n"),
        };
        let steps: String = steps.split(" | ").map(step).collect();
        support::write(
            &folder.join("docs/a.md"),
            &format!("# Scenario: s\n{steps}"),
        );
        support::write(&folder.join("expected.txt"), "hi\n");
        Self(folder)
    }

    fn run(&self, flags: &[&str], variables: &[(&str, &str)]) -> (bool, String) {
        let runner = Launch::of(env!("CARGO_BIN_EXE_command-runner"))
            .args(flags)
            .env("CARGO_MANIFEST_DIR", &self.0)
            .env("TMPDIR", &self.0);
        let run = variables
            .iter()
            .fold(runner, |runner, (name, value)| runner.env(name, value))
            .run();
        (run.status.success(), run.output())
    }
}

#[test]
fn these_pass() {
    let scenarios = [
        "When I run `say hi` | Then I get `hi` | And I get file `expected.txt` | And I get no error",
        "Given the file `e` {} | Then `e` is empty | When I run `cat e` | Then I get {} | And there is no output",
        "Given the executable file `s` containing `#!/bin/sh` | Then I successfully run `./s`",
        "When I run `sh -c 'echo a; echo b >&2; echo c'` | Then I get {a/b/c} | And the output is not {a/b}",
        "When I run `sh -c 'echo a; echo b >&2; exit 3'` | Then stdout is `a` | And stderr is `b` | And the exit code is 3",
        "Given the input is {b/a} | When I run `cat` | Then I get unordered {a/b} | When I run `cat` | Then I get no output",
        "Given the environment variable `V` is `a b` | When I run `printenv V` | Then I get `a b`",
        "Given the file `d/f` containing `x` | And the directory `d` | Then `d/f` exists",
        "Given the file `d/f` containing `x` | And the new directory `d` | Then there is no file `d/f`",
        "Given the file `f` {one 1/two 2/three} | Then `f` contains {1/two} | And `f` does not contain {1/three}",
        "When I run `` a `b` `` as the administrator | Then the exit code is 42",
        "When I run `printf 'a\\n\\nb'` | Then the output contains {a//b} | And the output does not match `^b.`",
        "When I run `say 'a;b' \\> \"*\"` | Then I get `a;b > *`",
        "When I run `sh -c 'echo a; echo b; echo c >&2'` | Then stderr is `c` | And the output contains {a/b} | And I get unordered {c/b/a}",
        "Then my own command gives 3, a and b | And stderr is `b`",
        "When I run `sh -c 'printf a; printf b >&2'` | Then it was unhappy",
        "Then I successfully run `sh -c 'echo >> n; test $(wc -l < n) -eq 3'` (within 1m)",
        "Then the terminal shows {$ say a b/a [..]/$ false/? 1} | And I get an error",
        "Given the file `f` {a/b/c 1} | Then `f` looks like {.../c [..]}",
        "When I run `say '(within 3s)'` | Then I get `(within 3s)` (within 1s)",
    ];
    for steps in scenarios {
        let (passed, output) = Project::new("pass", steps).run(&[], &[]);
        assert!(passed && output.contains("1 passed"), "{steps}\n{output}");
    }
}

#[test]
fn these_fail_and_say_why() {
    let scenarios = [
        ("Then I get no error", "no command has run"),
        ("Then `f` exists (within 20ms)", "still failing after 20ms"),
        ("Then `f` exists (within 3)", "`3` is not a duration"),
        ("When I run `true` (within 3s)", "repeats only a `then`"),
        ("Then the output does not contain `x`", "no command has run"),
        ("Then `f` does not contain `x`", "there is no file `f`"),
        (
            "When I run `say hi` | Then the output is not file `f`",
            "`f`",
        ),
        (
            "When I run `say hi` | Then the output does not match `(`",
            "not a valid regular expression",
        ),
        ("Then `no-such-program` fails", "no-such-program"),
        (
            "When I run `no-such-program` | Then I get an error",
            "no-such-program",
        ),
        (
            "When I run `say hi` | Then the output contains {}",
            "checks nothing",
        ),
        (
            "Given the file `f` containing `x` | Then `f` is file `./f`",
            "compared with itself",
        ),
        (
            "Given the directory `d` | Then there is no file `d`",
            "is a directory",
        ),
        (
            "When I run `say a b` | Then I get `ab`",
            "- ab\n      + a b",
        ),
        (
            "When I run `printf '\\377'` | Then I get `\u{fffd}`",
            "+ \\xff",
        ),
        (
            "When I run `false` | Then I don’t get an error",
            "`false` exited with code 1",
        ),
        (
            "When I successfully run `sh -c 'echo oops; exit 1'`",
            "| oops",
        ),
        (
            "When I run `say hi` | Then I get `ho`",
            "attached: the output of `say hi`",
        ),
        (
            "When I run `say hi` | Then the output contians `hi`",
            "Then the output [does not] contain X",
        ),
        (
            "When I run `true` as the adminstrator",
            "the nearest is `I run {command} as the administrator`",
        ),
        ("Then the user `Ann` does not exist", "do not know `user`"),
        ("Given I delete the directory `d`", "do not know `delete`"),
        ("When I successfully run `true && false`", "name the shell"),
        (
            "When I run `touch a.tmp` | Then there is no file `*.tmp`",
            "no wildcards",
        ),
        (
            "When I run `say it panicked here` | Then the output does not match `pan.cked`",
            "holds a match",
        ),
        (
            "When I run `say 'a '` | Then the output does not match ` $`",
            "holds a match",
        ),
        (
            "When I run `say it panicked here` | Then the output matches `panicked`",
            "no whole line",
        ),
        (
            "Then `sh -c 'kill -KILL $$'` fails",
            "a crash does not count",
        ),
        (
            "When I run `sh -c 'kill -KILL $$'` | Then I get an error",
            "signal 9",
        ),
        (
            "When I run `sh -c 'kill -TERM $$'` | Then the exit code is not 3",
            "signal 15",
        ),
        (
            "When I run `printf 'a\\nx\\nb'` | Then the output contains {a//b}",
            "does not contain",
        ),
        (
            "When I run `sh -c 'echo a; echo b >&2'` | Then I get {a/b} | And stderr is `b`",
            "add `unordered`",
        ),
    ];
    for (steps, message) in scenarios {
        let (passed, output) = Project::new("fail", steps).run(&[], &[]);
        assert!(
            !passed && output.contains(message) && output.contains("1 failed"),
            "{steps}\n{output}"
        );
    }
}

#[test]
fn flags_loosen_comparisons() {
    let project = Project::new(
        "flags",
        "When I run `printf 'A b\\n\\nc'` | Then I get {ab/c}",
    );
    assert!(
        !project
            .run(&["--ignore-case", "--ignore-whitespace"], &[])
            .0
    );
    assert!(project.run(&["--human-match"], &[]).0);
}

#[test]
fn bbt_passes_over_words_and_further_lines_and_matches_as_humans() {
    let steps = "When I run `say Hi` or `say HI` politely\n  and `wait` | Then I get a friendly `hi`\n  (but no error)";
    let project = Project::new("bbt", steps);
    assert!(!project.run(&["--human-match"], &[]).0);
    let (passed, output) = project.run(&["--bbt"], &[]);
    assert!(passed && output.contains("2 passed"), "{output}");
}

#[test]
fn each_alternative_is_a_test() {
    let project = Project::new(
        "or",
        "When I successfully run `true` or `false` | And I run `say a` or `say b`",
    );
    let (passed, output) = project.run(&[], &[]);
    assert!(
        !passed && output.contains("2 passed; 2 failed") && output.contains("s (false, say b)"),
        "{output}"
    );
    assert!(
        project
            .run(&["--exact", "docs/a.md::s::command_2"], &[])
            .1
            .contains("1 passed; 0 failed")
    );

    let (passed, output) =
        Project::new("or", &["When I run `true` or `true`"; 9].join(" | ")).run(&[], &[]);
    assert!(!passed && output.contains("too many copies"), "{output}");
}

#[test]
fn update_rewrites_a_block_and_no_value() {
    let project = Project::new("update", "When I run `say new` | Then I get {old}");
    let (passed, output) = project.run(&["--update"], &[]);
    assert!(passed && output.contains("updated 1 block in"), "{output}");
    assert!(
        fs::read_to_string(project.0.join("docs/a.md"))
            .unwrap()
            .ends_with("```\nnew\n```\n")
    );
    assert!(
        !Project::new("update", "When I run `say new` | Then I get `old`")
            .run(&["--update"], &[])
            .0
    );
}

#[test]
fn a_failed_scenario_keeps_its_folder() {
    let project = Project::new(
        "keep",
        "Given the file `f` containing `x` | Then `f` is `y`",
    );
    let (_, output) = project.run(&[], &[("KEEP", "1")]);
    let kept = output
        .lines()
        .find_map(|line| line.split_once("folder is kept: "))
        .expect(&output)
        .1;
    assert_eq!(
        fs::read_to_string(PathBuf::from(kept).join("f")).unwrap(),
        "x\n"
    );
}

#[test]
fn update_leaves_the_block_of_a_repeated_step() {
    let project = Project::new(
        "update-within",
        "When I run `say new` | Then I get (within 10ms) {old}",
    );
    let (passed, output) = project.run(&["--update"], &[]);
    assert!(!passed && output.contains("does not rewrite"), "{output}");
    assert!(
        fs::read_to_string(project.0.join("docs/a.md"))
            .unwrap()
            .contains("old")
    );
}
