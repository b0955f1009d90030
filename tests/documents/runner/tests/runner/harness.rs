//! libtest's command line and output, and nextest's use of them.

use bdd::serde_json::{self, Value};

use crate::{Project, THREE};

#[test]
fn a_passing_run_reads_as_libtests_with_its_stories() {
    Project::of(&THREE).run("--test-threads 1").passes().lacks("\x1b").shows_in_order(&[
        "\nrunning 3 tests\n",
        "test features/a.feature::one ... ok\n",
        "Feature: A\n\nScenario: One\n  ✔ Given a start\n",
        "3 scenarios: 3 passed",
        "\ntest result: ok. 3 passed; 0 failed; 0 ignored; 0 measured; 4 filtered out; finished in ",
    ]);
}

#[test]
fn the_formats_and_colour_are_libtests() {
    let project = Project::of(&THREE);
    project
        .whole("-q --test-threads 1 code::")
        .run()
        .passes()
        .shows("running 4 tests\n..ii\n")
        .lacks("Scenario:");
    project
        .run("--color always")
        .passes()
        .shows("... \x1b[32mok\x1b[0m");
    project
        .run("--list")
        .shows("features/a.feature::three: test\n\n3 tests, 0 benchmarks\n");
    project
        .run("--bench")
        .exits(0)
        .shows("0 passed; 0 failed; 3 ignored")
        .lacks("(a step ran)");
    project.run("--bench --test").passes();
}

#[test]
fn json_events_are_alone_on_standard_output() {
    let run = Project::of(&THREE)
        .whole("-Zunstable-options --format=json --show-output --ignored --test-threads 1")
        .run();
    let lines = run
        .exits(101)
        .stdout
        .lines()
        .filter(|line| *line != "(a step ran)");
    let events: Vec<Value> = lines
        .map(|line| serde_json::from_str(line).expect("each line is JSON"))
        .collect();
    let kinds: Vec<_> = events
        .iter()
        .map(|event| event["event"].as_str().unwrap())
        .collect();
    assert_eq!(
        kinds,
        ["started", "started", "failed", "started", "ok", "failed"]
    );
    assert_eq!(events[2]["name"], "code::broken");
    assert!(
        events[2]["stdout"]
            .as_str()
            .unwrap()
            .contains("broken on purpose")
    );
    assert_eq!(
        (&events[5]["passed"], &events[5]["failed"]),
        (&1.into(), &1.into())
    );
}

#[test]
fn a_report_on_standard_output_has_it_to_itself() {
    for arguments in ["--report junit", "--format junit"] {
        let run = Project::of(&THREE)
            .whole(&format!("code::rows {arguments}"))
            .run();
        assert!(
            run.passes().stdout.starts_with("<?xml")
                && run.stdout.trim_end().ends_with("</testsuites>"),
            "{run}"
        );
    }
}

#[test]
fn listing_and_help_write_no_report() {
    let project = Project::of(&THREE);
    project.run("--list --report junit:junit.xml").exits(0);
    project
        .run("--help --report junit:junit.xml")
        .exits(0)
        .shows("--shard I/N")
        .shows("--include-ignored");
    assert!(!project.0.join("junit.xml").exists());
}

#[test]
fn a_wrong_command_line_is_explained() {
    let project = Project::of(&THREE);
    for (arguments, message) in [
        (
            "--tag @fast",
            "there is no option `--tag`\nhelp: did you mean `--tags`?",
        ),
        ("-qx", "there is no option `-x`"),
        ("--retry", "`--retry` needs a value"),
        ("--retry -1", "`--retry` cannot be `-1`"),
        ("--strict=yes", "`--strict` takes no value"),
        ("--shard 0/2", "with I from 1 to N"),
        ("--shard 3/2", "with I from 1 to N"),
        ("--order random:x", "a seed is a whole number"),
        ("--test-threads 0", "a whole number above 0"),
        ("--format xml", "choose from pretty, terse, json, junit"),
        ("--ignored --include-ignored", "give only one of"),
        ("--report htlm", "there is no report named `htlm`"),
    ] {
        project
            .run(arguments)
            .exits(101)
            .shows(message)
            .lacks("(a step ran)");
    }
    project
        .launch("")
        .env("RUST_TEST_THREADS", "many")
        .run()
        .exits(101)
        .shows("`RUST_TEST_THREADS` cannot be `many`");
}

#[test]
fn serial_holds_between_the_processes_of_nextest() {
    let project = Project::of(&[("@serial", "One", "it is alone"); 4]);
    std::thread::scope(|scope| {
        for name in project.names("") {
            let launch = project.whole(&format!("--exact features/a.feature::{name} --nocapture"));
            scope.spawn(|| _ = launch.env("NEXTEST_RUN_ID", "one").run().passes());
        }
    });
}

#[test]
#[cfg(unix)]
fn a_process_of_nextest_looks_only_where_its_test_is() {
    let project = Project::of(&THREE);
    let names = crate::listed(&project.whole("--list --format terse").run());
    // Any look through the folder fails on this.
    std::os::unix::fs::symlink("nowhere", project.0.join("features/b.feature")).unwrap();
    for name in [
        "features/a.feature::two",
        names
            .iter()
            .find(|name| name.starts_with("code::"))
            .unwrap(),
    ] {
        let launch = || project.whole(&format!("--exact {name} --nocapture"));
        launch().run().fails().shows("could not look for documents");
        launch().env("NEXTEST_RUN_ID", "one").run().passes();
    }
}

#[test]
fn a_process_of_nextest_with_nothing_to_check_fails() {
    let project = Project::empty().file("features/a.feature", "Feature: A\nScenario: Empty\n");
    for name in ["empty", "renamed_since_the_listing"] {
        let launch = project.whole(&format!(
            "--exact features/a.feature::{name} --nocapture --ignored"
        ));
        launch
            .env("NEXTEST_RUN_ID", "one")
            .run()
            .fails()
            .shows("has no steps, or is no longer in its document");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs script from util-linux"]
fn a_terminal_shows_a_progress_bar() {
    let project = Project::of(&[("", "One", "it breaks"), ("", "Two", "it holds")]);
    let command = format!(
        "'{}' --skip code:: --test-threads 1",
        env!("CARGO_BIN_EXE_runner-fixture")
    );
    let launch = crate::Launch::of("script").args(&[
        "--quiet",
        "--return",
        "--command",
        &command,
        "/dev/null",
    ]);
    let run = launch
        .env("CARGO_MANIFEST_DIR", &project.0)
        .env("TERM", "xterm")
        .env("NO_COLOR", "1")
        .run();
    run.fails()
        .shows_in_order(&["] 0/2\r", "] 1/2, 1 failed\r", "] 2/2, 1 failed\r\r\x1b[K"]);
}
