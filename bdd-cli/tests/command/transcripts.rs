//! Transcripts and `looks like`: what they check, and what `--update` makes of them.

use crate::sandbox::Sandbox;

const SAVE: &str = "- Given I save a free port as `port`\n- Then the terminal shows\n";
const LOOKS_LIKE: &str = "- When I save the folder as `d`\n- And I run `printf '%s\\n' a <d> <d>/x 7 z`\n- Then the output looks like\n";

/// The block has ` / ` between its lines.
fn document(steps: &str, block: &str) -> String {
    let lines = block.replace(" / ", "\n");
    format!("# Scenario: s\n{steps}```console\n{lines}\n```\n")
}

/// Whether it passed, what it printed, and the document afterwards.
fn run(name: &str, text: &str, flags: &[&str]) -> (bool, String, String) {
    let sandbox = Sandbox::with(&[(name, text)]);
    let output = sandbox
        .command("bdd")
        .arg(name)
        .args(flags)
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.success(), printed, sandbox.read(name))
}

#[track_caller]
fn assert_passes(name: &str, text: &str, flags: &[&str]) {
    let (passed, printed, after) = run(name, text, flags);
    assert!(
        passed && printed.contains("1 passed") && after == text,
        "{text}\n{printed}"
    );
}

#[test]
fn a_transcript_has_the_scenarios_directory_variables_input_and_values() {
    let steps = "- Given the file `d/f` containing `x`\n- And I am in the directory `d`\n\
                 - And the environment variable `V` is `a  b`\n- And I save the variable `V` as `v`\n\
                 - And the input is `once`\n- Then the terminal shows\n";
    let block =
        "$ cat - f / once / x /  / $ cat / $ printenv V / <v> / $ printf '[%s]' <v> / [a  b]";
    let text = document(steps, block) + "- And the output is `[<v>]`\n";
    assert_passes("a.md", &text, &[]);
    assert_passes("a.md", &text, &["--update"]);
    assert_passes("a.md", &document("", "$ false / ? 1"), &["--strict"]);
}

#[test]
fn every_format_runs_and_updates_one() {
    for (name, frame) in [
        (
            "a.md",
            "\u{feff}# Scenario: s\r\n```console\r\n$ echo a\r\n@\r\n```\r\n",
        ),
        (
            "a.adoc",
            "= Scenario: s\n\n[source,console]\n----\n$ echo a\n@\n----\n",
        ),
        (
            "a.feature",
            "Feature: f\nScenario: s\nThen the terminal shows\n \"\"\"\n $ echo a\n @\n \"\"\"\n",
        ),
        (
            "a.feature.md",
            "# Feature: f\n## Scenario: s\n* Then the terminal shows\n  ```\n  $ echo a\n  @\n  ```\n",
        ),
    ] {
        let [old, new] = ["b", "a"].map(|line| frame.replace('@', line));
        assert!(!run(name, &old, &[]).0, "{name}");
        assert_eq!(run(name, &old, &["--update"]).2, new);
        assert_passes(name, &new, &[]);
    }
}

#[test]
fn a_failure_is_at_the_line_of_its_command() {
    for (block, line, finding) in [
        (
            "$ true / $ seq 3 / [..] / 5 / 3 / $ missing",
            4,
            "  [..]\n- 5\n+ 2\n  3",
        ),
        ("$ true / $ echo a", 4, "+ a"),
        ("$ false", 3, "but code 0 was expected"),
        ("$ true / ? 1", 3, "but code 1 was expected"),
        ("$ true /  / $ missing / ? 127", 5, "`missing`"),
        ("$ sh -c 'kill -9 $$' / ? 137", 3, "signal"),
        ("$ true / $ a | b", 4, "no shell runs it"),
        ("$ cd ..", 3, "I am in the directory"),
        ("$ echo <none>", 3, "no step has saved"),
        ("true", 3, "must start with a command"),
    ] {
        let (passed, printed, _) = run("a.md", &document("", block), &[]);
        let has_finding = printed.replace("\n      ", "\n").contains(finding);
        assert!(
            !passed && has_finding && printed.contains(&format!("a.md:{line}:1")),
            "{block}\n{printed}"
        );
    }
}

#[test]
fn update_changes_only_what_differs() {
    for (steps, old, new) in [
        (
            "",
            "$ seq 9 / 0 / ... / [..]9 /  / $ echo a  / a ",
            "$ seq 9 / 1 / ... / [..]9 /  / $ echo a  / a ",
        ),
        (
            "",
            "$ false / $ true / ? 2 / old / $ true / ? 0",
            "$ false / ? 1 / $ true / $ true / ? 0",
        ),
        ("", "$ echo '? 1'", "$ echo '? 1' / ? 0 / ? 1"),
        (
            "",
            "$ printf 'a\\n? 1\\n\\n\\n' / $ true",
            "$ printf 'a\\n? 1\\n\\n\\n' / a / ? 1 / $ true",
        ),
        (
            SAVE,
            "$ echo at :<port>. / on [..]",
            "$ echo at :<port>. / at :<port>.",
        ),
        (
            LOOKS_LIKE,
            "b / <d> / <d>/y / [..] / z",
            "a / <d> / <d>/x / [..] / z",
        ),
    ] {
        let [old, new] = [old, new].map(|block| document(steps, block));
        let (passed, printed, after) = run("a.md", &old, &["--update"]);
        assert!(passed && after == new, "{after}\n{printed}");
        assert_passes("a.md", &new, &[]);
    }
}

#[test]
fn update_writes_nothing_that_would_mean_something_else() {
    let equals =
        "- Given I save a free port as `port`\n- When I run `printf '<%s>' port`\n- Then I get\n";
    for (steps, block, reason) in [
        ("", "$ echo a / $ echo '$ touch x'", "another meaning"),
        ("", "$ echo '$'", "another meaning"),
        ("", "$ echo ...", "another meaning"),
        ("", "$ echo 'a[..]'", "another meaning"),
        (SAVE, "$ printf '<%s>' port", "another meaning"),
        (equals, "old", "a saved <name>"),
        ("", "$ printf '\\377'", "not UTF-8"),
        ("", "$ echo a / $ missing", "`missing`"),
    ] {
        let text = document(steps, block);
        let (passed, printed, after) = run("a.md", &text, &["--update"]);
        assert!(
            !passed && after == text && printed.contains(reason),
            "{after}\n{printed}"
        );
    }
    assert_passes(
        "a.md",
        &document("", "$ echo '$ x' / [..]$ x"),
        &["--update"],
    );
}
