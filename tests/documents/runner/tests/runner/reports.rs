//! Documents in the reports, also when another process writes those.

use std::fs;
use std::path::Path;
use std::process::Command;

use bdd::serde_json::{self, Value, json};
use bdd_documents::Describe;
use bdd_reports::Reports;
use support::Launch;

use crate::Project;

const FRENCH: &str = "# language: fr
Fonctionnalité: Caisse
  Contexte:
    Soit a start

  # A comment.
  Scénario: Un
    Alors 1 run at once

  @lent
  Plan du scénario: Deux
    Alors it <verb>

    Exemples:
      | verb   |
      | holds  |
      | breaks |

  Scénario: Trois
    Alors 2 more
      ```json
      {}
      ```
";

fn french() -> Project {
    Project::empty().file("features/fr.feature", FRENCH)
}

impl Project {
    /// The report of a run that fails, with the scenarios in code.
    fn failing(&self, format: &str) -> String {
        self.whole(&format!("--report {format}:report"))
            .run()
            .exits(101);
        self.read("report")
    }

    /// From a target directory of its own, so that it keeps a journal.
    fn journalled(&self, arguments: &[&str]) -> Launch {
        let binary = self.0.join(format!(
            "target/debug/deps/runner{}",
            std::env::consts::EXE_SUFFIX
        ));
        if !binary.exists() {
            fs::create_dir_all(binary.parent().unwrap()).unwrap();
            fs::write(self.0.join("target/.rustc_info.json"), "").unwrap();
            fs::hard_link(env!("CARGO_BIN_EXE_runner-fixture"), &binary).unwrap();
        }
        let launch = Launch::of(binary)
            .env("CARGO_MANIFEST_DIR", &self.0)
            .current_dir(&self.0);
        launch
            .env("BDD_RUN_ID", "run")
            .env_remove("BDD_REPORT")
            .args(arguments)
    }

    /// As `bdd report` does, in a process that has none of the steps.
    fn render(&self, format: &str) -> String {
        let mut reports = Reports::default();
        reports.describe_with(&Describe);
        reports.replace(&format!("{format}:{}", self.0.join("rendered").display()));
        let scratch = self.0.join("target/bdd");
        bdd_reports::render(
            bdd_reports::latest_run(&scratch, None).unwrap(),
            &reports,
            &scratch,
            false,
        )
        .unwrap();
        self.read("rendered")
    }
}

/// The part at `pointer` of each envelope that has one.
fn parts(stream: &str, pointer: &str) -> Vec<Value> {
    let envelopes = stream
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    envelopes
        .filter_map(|envelope| envelope.pointer(pointer).cloned())
        .collect()
}

#[track_caller]
fn assert_describes_french(stream: &str) {
    assert!(
        parts(stream, "/source/data").contains(&FRENCH.into()),
        "{stream}"
    );
    let lines = parts(stream, "/pickle")
        .into_iter()
        .filter(|pickle| pickle["uri"] == "features/fr.feature");
    assert_eq!(
        lines
            .map(|pickle| pickle["location"]["line"].clone())
            .collect::<Vec<_>>(),
        [7, 16, 17, 19]
    );
    let arguments = parts(
        stream,
        "/testCase/testSteps/1/stepMatchArgumentsLists/0/stepMatchArguments/0",
    );
    assert_eq!(
        arguments,
        [json!({ "group": { "start": 0, "value": "1" }, "parameterTypeName": "int" })]
    );
    assert_eq!(parts(stream, "/suggestion/snippets/0/language"), ["rust"]);
    assert_eq!(parts(stream, "/testRunFinished/success"), [false]);
}

#[test]
fn messages_hold_documents_beside_code() {
    let stream = french().failing("message");
    assert_describes_french(&stream);
    assert_eq!(parts(&stream, "/source").len(), 2);
    assert_eq!(parts(&stream, "/testCase").len(), 6);
}

#[test]
fn a_listing_that_stops_nextest_is_a_failed_run() {
    let project = Project::empty().file(
        "features/a.feature",
        "Feature: A\nGiven a start\nThen it holds\n",
    );
    let listing = project
        .journalled(&["--list", "--format", "terse"])
        .env("NEXTEST_RUN_ID", "run")
        .run();
    assert_eq!(
        listing.exits(101).shows_once("features/a.feature:").stdout,
        ""
    );
    assert!(
        project
            .render("summary")
            .contains("Failed. No scenario ran")
    );
}

#[test]
fn a_nextest_run_keeps_each_document_once_and_renders_in_full() {
    let project = french();
    for name in project.names("") {
        project
            .journalled(&["--exact", &name])
            .env("NEXTEST_RUN_ID", "run")
            .run();
    }
    fs::remove_dir_all(project.0.join("features")).unwrap();
    assert_describes_french(&project.render("message"));

    let journal = bdd_reports::journal::latest(&project.0.join("target/bdd"), None).unwrap();
    assert_eq!(
        fs::read_to_string(journal.with_file_name("sources.ndjson"))
            .unwrap()
            .matches("# A comment.")
            .count(),
        1
    );
}

#[test]
fn the_usual_page_does_not_carry_documents_but_a_later_report_has_them() {
    let project = french();
    project.journalled(&[]).run().exits(101);
    let page = project.read("target/bdd/report.html");
    assert!(page.contains("Caisse") && !page.contains("# A comment."));
    assert_describes_french(&project.render("message"));
}

#[test]
fn two_packages_may_have_one_path() {
    let (first, second) = (french(), Project::empty());
    let second = second.file(
        "features/fr.feature",
        "\nFeature: Till\nScenario: One\nThen it holds\n",
    );
    first
        .journalled(&["--skip", "code::", "--report", "message:out"])
        .run()
        .exits(101);
    first
        .journalled(&["--skip", "code::"])
        .env("CARGO_MANIFEST_DIR", &second.0)
        .run()
        .exits(0);
    let stream = first.render("message");
    assert_describes_french(&stream);
    assert_eq!(
        parts(&stream, "/source/uri"),
        ["features/fr.feature", "features/fr-2.feature"]
    );
    let junit = first.render("junit");
    assert!(
        junit.contains(r#"name="Caisse" tests="4""#) && junit.contains(r#"name="Till" tests="1""#),
        "{junit}"
    );
}

#[test]
fn mistakes_are_parse_errors() {
    let project = Project::empty().file(
        "features/a.feature",
        "Feature: A\nScenario: B\nGiven c\n|1|\n|1|2|\n  oops\n",
    );
    let stream = project.failing("message");
    assert_eq!(parts(&stream, "/source/uri"), ["features/a.feature"]);
    assert_eq!(parts(&stream, "/parseError/source/location/line"), [5, 6]);
    assert!(parts(&stream, "/gherkinDocument").is_empty());
    assert_eq!(parts(&stream, "/testRunFinished/success"), [false]);
}

#[test]
fn cucumber_json_has_the_documents_own_words_and_lines() {
    let project = french().file("features/g.feature", "Feature: G\nScenario: Unwritten\n");
    let features: Value = serde_json::from_str(&project.failing("json")).unwrap();
    for (pointer, expected) in [
        ("/0/uri", json!("features/fr.feature")),
        ("/0/keyword", json!("Fonctionnalité")),
        ("/0/elements/2/keyword", json!("Plan du scénario")),
        ("/0/elements/2/line", json!(17)),
        ("/0/elements/2/tags/0/name", json!("@lent")),
        ("/0/elements/2/steps/0/line", json!(4)),
        ("/0/elements/2/steps/1/keyword", json!("Alors ")),
        ("/0/elements/2/steps/1/result/status", json!("failed")),
        ("/0/elements/3/steps/1/result/status", json!("undefined")),
        (
            "/0/elements/3/steps/1/doc_string",
            json!({ "value": "{}", "content_type": "json" }),
        ),
        ("/1/elements/0/after/0/result/status", json!("skipped")),
    ] {
        assert_eq!(
            features.pointer(pointer),
            Some(&expected),
            "{pointer} in {features:#}"
        );
    }
}

#[test]
fn rerun_and_usage_go_by_rows() {
    let project = french();
    assert_eq!(
        project.failing("rerun"),
        "features/fr.feature:17\nfeatures/fr.feature:19\n"
    );
    let usage = project.failing("usage");
    assert!(
        usage
            .lines()
            .any(|line| line.trim_start().starts_with("4 ") && line.contains("a start")),
        "{usage}"
    );
}

#[test]
#[ignore = "needs node"]
fn cucumbers_own_tools_take_a_stream_of_documents() {
    let prose = "## Feature: P\n### Scenario: One\n- Given a start\n\
                 ## Feature: Q\n### Rule: R\n#### Scenario: Two\n- Given none\n";
    let sound = french().file("features/prose.md", prose);
    let broken = Project::empty().file("features/a.feature", "Scenario: B\n");
    for (project, counts) in [
        (sound, r#"tests="8" skipped="0" failures="3""#),
        (broken, r#"tests="0""#),
    ] {
        project.failing("message");
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../node/messages.js");
        let node = Command::new("node")
            .arg(script)
            .arg(project.0.join("report"))
            .arg(&project.0)
            .output()
            .unwrap();
        assert!(
            node.status.success(),
            "{}",
            String::from_utf8_lossy(&node.stderr)
        );
        assert!(
            project.read("junit.xml").contains(counts),
            "{}",
            project.read("junit.xml")
        );
    }
}
