//! Copies, JSON and conditions, from a document to the exit status.

use std::fs;

use crate::sandbox::Sandbox;

/// Runs a document in `docs`, beside which `data.json` lies. Gives whether it passed, and what was said.
fn run(name: &str, text: &str) -> (bool, String) {
    let sandbox = Sandbox::with(&[("data.json", "not beside the document")]);
    fs::create_dir(sandbox.path("docs")).unwrap();
    fs::write(sandbox.path("docs/data.json"), r#"{"a": [1, 2]}"#).unwrap();
    fs::write(sandbox.path("docs").join(name), text).unwrap();
    let output = sandbox.command("bdd").arg("docs").output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.success(), said)
}

#[test]
fn the_sentences_work_in_every_format() {
    let steps = [
        "Given the platform is `unix`",
        "And `cat` is installed",
        "And the directory `d`",
        "And I am in the directory `d`",
        "And a copy of the file `data.json`",
        "When I append ` ` to the file `data.json`",
        "And I run `cat ../d/data.json`",
        r#"Then stdout is the JSON `{"a": [1, 3]}`"#,
    ];
    for (name, heading, bullet) in [
        ("a.md", "# Scenario: s\n", "- "),
        ("a.feature.md", "# Feature: f\n## Scenario: s\n", "* "),
        ("a.adoc", "== Scenario: s\n\n", "* "),
        ("a.feature", "Feature: f\nScenario: s\n", ""),
    ] {
        let text = heading.to_owned() + &steps.map(|step| format!("{bullet}{step}\n")).concat();
        let (passed, said) = run(name, &text);
        assert!(
            !passed && said.contains("in stdout, $.a[1] differs"),
            "{said}"
        );
        let (passed, said) = run(name, &text.replace('3', "2.0"));
        assert!(passed && said.contains("1 passed"), "{said}");
    }
}

#[test]
fn a_run_that_fails_still_says_why_scenarios_were_skipped() {
    let skipped = "# Scenario: s\n- Given `no-such-program` is installed\n";
    let failed = "# Scenario: f\n- Then `f` exists\n";
    let (passed, said) = run("a.md", &[skipped, skipped, failed].concat());
    let reason = "\n2 scenarios skipped: `no-such-program` is not installed\n";
    assert!(!passed && said.contains(reason), "{said}");
}

#[test]
fn only_an_unmet_condition_skips() {
    for (steps, passes, words) in [
        (
            "Given the platform is `windows` | Then `f` exists",
            true,
            "1 skipped",
        ),
        (
            "Given `no-such-program` is installed | Then `f` exists",
            true,
            "1 skipped",
        ),
        (
            "Given the environment variable `PATH` is `none` | And `cat` is installed",
            true,
            "1 skipped",
        ),
        (
            "Given the platform is `linx`",
            false,
            "`linx` is no platform",
        ),
        (
            "Given the file `p` containing `x` | And `p` is installed",
            false,
            "is not executable",
        ),
        (
            "Given a copy of the directory `absent`",
            false,
            "cannot copy",
        ),
        ("Then `f` is not executable", false, "there is no file `f`"),
        (
            "Given the directory `d` | Then `d` is executable",
            false,
            "is a directory",
        ),
        (
            "Given the empty file `f` | Then `f` is executable",
            false,
            "`f` is not executable",
        ),
        (
            "When I run `true` | Then I get the JSON `null`",
            false,
            "the output is not JSON",
        ),
        (
            "When I run `echo 1` | Then I get the JSON `{`",
            false,
            "the expected text is not JSON",
        ),
        (
            "Given the file `f` containing `1` | Then `f` is the JSON file `f`",
            false,
            "compared with itself",
        ),
        (
            "When I run `sh -c 'printf 1; printf 1 >&2'` | Then stdout is the JSON `1` | And I get the JSON `11`",
            false,
            "no known order",
        ),
    ] {
        let text = format!("# Scenario: s\n- {}\n", steps.replace(" | ", "\n- "));
        let (passed, said) = run("a.md", &text);
        assert!(passed == passes && said.contains(words), "{steps}\n{said}");
    }
}
