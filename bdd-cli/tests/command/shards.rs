//! `bdd report FOLDER…`, on the folders of real runs.

use std::fs;
use std::path::PathBuf;

use crate::sandbox::Sandbox;

/// `STATE` stands for a program that passes or fails.
const DOCUMENT: &str = "\
Feature: Shop
  @quick
  Scenario: One
    When I successfully run `STATE`
  @quick
  Scenario: Two
    When I successfully run `true`
  @slow
  Scenario: Three
    When I successfully run `true`
  @ignore
  Scenario: Four
    When I successfully run `true`
";

/// Runs the document in a checkout of its own, and moves `target/bdd` to the folder `name`. Returns its journal.
fn shard(merging: &Sandbox, name: &str, options: &str, broken: bool) -> PathBuf {
    let machine = Sandbox::with(&[]);
    let text = DOCUMENT.replace("STATE", if broken { "false" } else { "true" });
    fs::create_dir(machine.path("docs")).unwrap();
    fs::write(machine.path("docs/shop.feature"), text).unwrap();
    let mut bdd = machine.command("bdd");
    bdd.arg("docs").args(options.split_whitespace());
    bdd.env("BDD_RUN_ID", "ci").output().unwrap();
    fs::rename(machine.path("target/bdd"), merging.path(name)).unwrap();
    let mut runs = fs::read_dir(merging.path(name).join("journals")).unwrap();
    runs.next().unwrap().unwrap().path().join("journal.ndjson")
}

fn edit(file: &PathBuf, change: impl FnOnce(&str) -> String) {
    fs::write(file, change(&fs::read_to_string(file).unwrap())).unwrap();
}

/// All that it prints, and then the Markdown report.
#[track_caller]
fn merge(merging: &Sandbox, words: &str, code: i32) -> String {
    let mut bdd = merging.command("bdd");
    bdd.args(["report", "markdown:all.md"]);
    let output = bdd.args(words.split(' ')).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{printed}");
    printed + &fs::read_to_string(merging.path("all.md")).unwrap_or_default()
}

#[track_caller]
fn shows(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in\n{text}");
    }
}

#[test]
fn shards_make_one_run_in_every_format_and_a_repeated_one_counts_once() {
    let merging = Sandbox::with(&[]);
    shard(&merging, "a", "--shard 1/2", false);
    shard(&merging, "b", "--shard 2/2", false);
    merging.run("mkdir", &["-p", "copy/target"]);
    merging.run("cp", &["-R", "a", "copy/target/bdd"]);
    let formats = bdd_reports::built_in_names().map(|name| format!("{name}:out/{name}"));
    let formats = formats.collect::<Vec<_>>().join(",");
    let text = merge(&merging, &format!("b a ./a copy {formats}"), 0);
    shows(
        &text,
        &[
            "3 scenarios: 3 passed; 1 left out by `@ignore`. Report:",
            "Four (ignored)",
        ],
    );
    assert!(
        !text.contains("did not run") && !text.contains("attempt"),
        "{text}"
    );
    assert_eq!(
        merging
            .read("out/message")
            .matches("\n{\"source\":")
            .count(),
        1
    );
    shows(&merging.read("target/bdd/report.html"), &["Two", "Three"]);

    let text = merge(&merging, "a", 1);
    shows(
        &text,
        &["results of the shard 2/2", "1 other scenario did not run"],
    );
}

#[test]
fn only_what_no_shard_ran_did_not_run() {
    let merging = Sandbox::with(&[]);
    shard(&merging, "quick", "--tags @quick", false);
    shard(&merging, "slow", "--tags @slow", false);
    shard(&merging, "one", "--select One", false);
    let text = merge(&merging, "quick slow one", 0);
    shows(&text, &["3 scenarios: 3 passed; 1 left out by `@ignore`. "]);
    assert!(
        !text.contains("did not run") && !text.contains("flaky"),
        "{text}"
    );
    shows(
        &merge(&merging, "quick one", 0),
        &["2 passed; 1 left out", "1 other scenario did not run"],
    );
}

#[test]
fn a_failure_decides_whichever_ran_last_and_on_whatever_system() {
    for (first, second) in [(true, false), (false, true)] {
        let merging = Sandbox::with(&[]);
        shard(&merging, "linux", "", first);
        let windows = shard(&merging, "windows", "", second);
        for file in [windows.with_file_name("sources.ndjson"), windows] {
            edit(&file, |text| {
                text.replace("docs/shop", r"docs\\shop")
                    .replace('\n', "\r\n")
            });
        }
        let text = merge(&merging, "linux windows summary message:out", 1);
        let broken = if first { "linux" } else { "windows" };
        shows(
            &text,
            &["3 scenarios: 2 passed, 1 failed", "One (attempt 2)"],
        );
        shows(&text, &[&format!("ran in the shard `{broken}`")]);
        assert!(!text.contains("did not run"), "{text}");
        assert_eq!(
            merging
                .read("out")
                .matches(r#"{"testCaseStarted":"#)
                .count(),
            6
        );
    }
}

#[test]
fn each_bad_shard_is_named_and_fails_the_run() {
    let merging = Sandbox::with(&[("a.zip", "")]);
    shard(&merging, "good", "", false);
    let cut = |text: &str| text[..text.rfind(r#"{"end":"#).unwrap()].to_owned();
    edit(&shard(&merging, "killed", "", false), cut);
    let renumber = |text: &str| text.replace(r#""version":"#, r#""version":99"#);
    edit(&shard(&merging, "newer", "", false), renumber);
    edit(&shard(&merging, "damaged", "", false), |text| {
        format!("{text}{{")
    });
    edit(&shard(&merging, "blank", "", false), |_| String::new());
    shard(&merging, "idle", "--tags @none", false);
    let cached = shard(&merging, "cached", "", false);
    merging.run(
        "cp",
        &[
            "-R",
            cached.parent().unwrap().to_str().unwrap(),
            "cached/journals/old",
        ],
    );
    fs::create_dir(merging.path("empty")).unwrap();
    for (name, trouble) in [
        ("killed", "is unfinished"),
        ("newer", "was written by another version"),
        ("damaged", "failed: line"),
        ("blank", "ran no scenario"),
        ("idle", "ran no scenario"),
        ("cached", "holds 2 runs"),
        ("empty", "holds no run"),
        ("lost", "is missing"),
        ("a.zip", "is a file"),
    ] {
        let text = merge(&merging, &format!("good {name} junit:out.xml"), 1);
        let fault = format!("the shard `{name}` {trouble}");
        shows(
            &text,
            &[&fault, "3 scenarios: 3 passed", ", but the run failed"],
        );
        shows(&merging.read("out.xml"), &[&fault]);
        shows(&merging.read("target/bdd/report.html"), &[&fault]);
    }
    merge(&merging, "good cached --run-id ci", 0);
    shows(
        &merge(&merging, "good junt:out.xml", 2),
        &["no report named `junt`"],
    );
}

#[test]
fn an_ignored_scenario_is_shown_once_if_any_shard_selected_it() {
    let merging = Sandbox::with(&[]);
    shard(&merging, "a", "--select One", false);
    shard(&merging, "b", "", false);
    shard(&merging, "c", "", false);
    let text = merge(&merging, "a b c", 0);
    assert_eq!(text.matches("# Four").count(), 1, "{text}");
}
