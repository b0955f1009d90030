//! `bdd::run(bdd::documents(..))` under the standard harness.

mod fixture;
#[path = "../runner/project.rs"]
mod project;

use bdd::serde_json::{self, Value};
use support::{Launch, Target};

use self::project::Project;

impl Project {
    /// A run of these tests of the fixture.
    fn tests(&self, names: &[&str]) -> Launch {
        let mut launch = Launch::new().args(&["--ignored", "--exact"]);
        for name in names {
            launch = launch.args(&[&format!("fixture::{name}")]);
        }
        launch.env("CARGO_MANIFEST_DIR", &self.0)
    }

    fn features(&self) -> Launch {
        self.tests(&["features"])
    }

    /// The value of `BDD_REPORT` that writes this report to a file of the same name.
    fn report(&self, name: &str) -> String {
        format!("{name}:{}", self.0.join(name).display())
    }
}

#[test]
fn what_steps_print_is_captured() {
    let project = Project::of(&[("", "One", "it holds"), ("", "Two", "it holds")]);
    let run = project.features().args(&["--test-threads=2"]).run();
    run.passes().shows("2 passed").lacks("(a step ran)");
    let run = project.features().args(&["--nocapture"]).run();
    run.passes()
        .shows("(a step ran)")
        .shows_once("Scenario: Two");
}

#[test]
fn every_scenario_runs_and_each_failure_is_listed() {
    let project = Project::of(&[
        ("", "Broken", "it breaks"),
        ("", "Undefined", "nobody wrote this"),
        ("", "Pending", "it is to do"),
        ("", "Sound", "it holds"),
    ]);
    let launch = project
        .features()
        .env("BDD_REPORT", project.report("junit"));
    launch.run().fails().shows_once("✘ Then it breaks").shows_in_order(&[
        "---- fixture::features stdout ----",
        "3 of 4 scenarios failed:\n    features/a.feature:3: Broken\n    features/a.feature:7: Undefined\n",
        "0 passed; 1 failed",
    ]);
    assert_eq!(project.read("junit").matches("<testcase ").count(), 4);
}

#[test]
fn one_failure_of_any_kind_fails_the_test() {
    for step in [
        "it breaks",
        "nobody wrote this",
        "it is to do",
        "it runs documents",
    ] {
        let run = Project::of(&[("", "One", step)]).features().run();
        run.fails().shows("fixture::features ... FAILED");
    }
}

#[test]
fn a_step_that_exits_with_0_fails_the_process() {
    let project = Project::of(&[("", "One", "it exits"), ("", "Two", "it holds")]);
    project.features().run().exits(101);
}

#[test]
fn what_cannot_run_fails_the_test_and_the_reports() {
    let with = |path, text| Project::empty().file(path, text);
    let sound = || Project::of(&[("", "One", "it holds")]);
    for (project, message) in [
        (Project::empty(), "could not look for documents"),
        (
            with("features/notes.txt", ""),
            "there is no scenario in `features`",
        ),
        (
            with("features/a.feature", "Feature: A\n"),
            "there is no scenario in `features`",
        ),
        (
            with("features/a.feature", "Feature: A\nScenario: B\n"),
            "no scenario in `features` has a step",
        ),
        (
            sound().file(
                "features/b.feature",
                "Scenario: B\nGiven a start\n| a |\n| b | c |\n",
            ),
            "features/b.feature:",
        ),
        (
            Project::of(&[("@retry(x)", "One", "it holds")]),
            "the tag `@retry(x)` is malformed",
        ),
    ] {
        let launch = project
            .features()
            .env("BDD_REPORT", project.report("junit"));
        launch
            .run()
            .fails()
            .shows("fixture::features ... FAILED")
            .shows(message);
        assert!(project.read("junit").contains(message), "{message}");
    }
}

#[test]
fn tags_select_and_may_be_meant_for_another_test() {
    let project = Project::of(&[("@fast", "One", "it holds"), ("", "Two", "it breaks")]);
    let with_tags = |tags| project.features().env("BDD_TAGS", tags).run();
    with_tags("@fast")
        .passes()
        .shows("Scenario: One")
        .lacks("Two");
    with_tags("not @fast")
        .fails()
        .shows("1 of 1 scenario failed");
    with_tags("@other").passes().shows("No scenario ran");
}

#[test]
fn an_ignored_scenario_runs_only_when_included() {
    let project = Project::of(&[("", "One", "it holds"), ("@ignore", "Two", "it breaks")]);
    let launch = project
        .features()
        .env("BDD_REPORT", project.report("markdown"));
    launch
        .run()
        .passes()
        .shows("1 scenario: 1 passed; 1 left out by `@ignore`");
    assert!(
        project.read("markdown").contains("### Two (ignored)"),
        "{}",
        project.read("markdown")
    );
    let launch = Launch::exact(&["fixture::features"]).env("CARGO_MANIFEST_DIR", &project.0);
    launch.run().fails().shows("1 of 2 scenarios failed");
}

#[test]
fn tags_set_options() {
    let alone = ("@serial", "Alone", "it is alone");
    let project = Project::of(&[
        alone,
        alone,
        alone,
        ("@retry", "Flaky", "it holds the second time"),
    ]);
    project
        .features()
        .args(&["--test-threads", "4"])
        .run()
        .passes();
}

#[test]
fn a_limit_on_threads_holds_over_all_tests() {
    let project = Project::of(&[("", "Alone", "it is alone"); 3]);
    let copy = project.read("features/a.feature");
    let project = project.file("others/a.feature", &copy);
    let both = || project.tests(&["features", "others"]);
    both().env("FIXTURE", "one thread").run().passes();
    both().env("RUST_TEST_THREADS", "1").run().passes();
    both().args(&["--test-threads=1"]).run().passes();
}

#[test]
fn each_value_gets_a_copy() {
    let project = Project::of(&[("", "One", "it is in memory")]);
    let run = project.features().env("FIXTURE", "each").run();
    run.fails()
        .shows("1 of 2 scenarios failed:\n    features/a.feature:3: One (disk)\n");
}

#[test]
fn other_tests_keep_their_verdicts_and_share_the_reports() {
    let project = Project::of(&[("", "One", "it breaks")]).file(
        "others/b.md",
        "## Scenario: Two\n- Given a start\n- Then it holds\n",
    );
    project
        .tests(&["features", "others", "in_code", "plain"])
        .env("BDD_REPORT", project.report("junit"))
        .run()
        .fails()
        .shows("fixture::features ... FAILED")
        .shows("3 passed; 1 failed");
    assert_eq!(project.read("junit").matches("<testcase ").count(), 3);
}

#[test]
fn places_start_at_the_workspace() {
    let project = Project::empty()
        .file("Cargo.toml", "[workspace]\n")
        .file("shop/Cargo.toml", "[package]\n")
        .file(
            "shop/features/a.feature",
            "Feature: A\nScenario: One\nGiven a start\nThen it holds\n",
        );
    project
        .features()
        .env("CARGO_MANIFEST_DIR", project.0.join("shop"))
        .env("BDD_REPORT", project.report("message"))
        .run()
        .passes();
    let uri = |line| {
        let message: Value = serde_json::from_str(line).unwrap();
        message["source"]["uri"].as_str().map(str::to_owned)
    };
    let messages = project.read("message");
    assert_eq!(
        messages.lines().find_map(uri).unwrap(),
        "shop/features/a.feature"
    );
}

#[test]
fn a_scenario_is_not_flaky_because_nextest_repeats_its_test() {
    let project = Project::of(&[("", "One", "it holds"), ("", "Two", "it breaks")]);
    let target = Target::new("documents-again");
    for attempt in ["1", "2"] {
        let launch = target
            .launch("features")
            .env("CARGO_MANIFEST_DIR", &project.0)
            .env_remove("BDD_RUN_ID")
            .env("NEXTEST_RUN_ID", "one")
            .env("NEXTEST_ATTEMPT", attempt);
        launch.run().fails();
    }
    let records = target.report().run.records;
    let mut attempts: Vec<_> = records
        .iter()
        .map(|record| (&*record.scenario.title, record.attempts.len()))
        .collect();
    attempts.sort();
    assert_eq!(attempts, [("One", 1), ("Two", 2)]);
}
