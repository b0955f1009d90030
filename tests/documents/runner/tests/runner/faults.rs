//! Steps that misbehave, and many threads.

use crate::Project;

const PAIR: [(&str, &str, &str); 2] = [("", "Quokka", "it holds"), ("", "Wombat", "it misbehaves")];

#[test]
fn any_panic_fails_its_scenario_and_the_run_goes_on() {
    for misdeed in ["number", "bomb", "drop", "scoped"] {
        Project::of(&PAIR)
            .launch("")
            .env("MISDEED", misdeed)
            .run()
            .fails()
            .shows("1 passed; 1 failed");
    }
}

#[test]
fn a_step_that_ends_the_process_fails_the_run_and_its_report() {
    for misdeed in ["overflow", "abort", "thread-exit"]
        .into_iter()
        .chain(cfg!(unix).then_some("kill"))
    {
        let project = Project::of(&PAIR).file("summary.txt", "Passed.");
        let run = project
            .launch("--test-threads 1 --report summary:summary.txt")
            .env("MISDEED", misdeed)
            .run();
        assert!(!run.shows("quokka ... ok").status.success(), "{misdeed}");
        assert!(
            !project.read("summary.txt").contains("Passed."),
            "{misdeed}"
        );
    }
}

#[test]
fn a_drop_that_panics_during_a_panic_aborts_but_both_are_shown() {
    let run = Project::of(&PAIR)
        .launch("")
        .env("MISDEED", "drop-in-panic")
        .run();
    assert!(
        !run.shows_in_order(&["the first failure", "dropped badly"])
            .status
            .success()
    );
}

#[test]
#[cfg(unix)]
fn an_exit_that_holds_the_locks_of_the_output_does_not_hang() {
    Project::of(&PAIR)
        .launch("")
        .env("MISDEED", "exit-locked")
        .run()
        .exits(101)
        .shows("exited before the end");
}

#[test]
fn a_panic_on_a_spawned_thread_is_shown_and_fails_nothing() {
    let run = |misdeed| Project::of(&PAIR).launch("").env("MISDEED", misdeed).run();
    for misdeed in ["thread", "detached"] {
        run(misdeed)
            .passes()
            .shows("warning: a spawned thread or task panicked");
    }
}

#[test]
fn sixty_four_threads_lose_nothing() {
    let mut scenarios = vec![("", "Crowd", "64 run at once"); 255];
    scenarios.push(("", "Last", "it breaks"));
    Project::of(&scenarios)
        .run("--test-threads 64")
        .fails()
        .shows("255 passed; 1 failed")
        .shows("256 scenarios");
}

#[test]
fn a_step_that_is_undefined_shows_after_a_failure_but_not_after_a_skip() {
    for (first, counts) in [
        ("it is skipped", "1 scenario: 1 skipped"),
        ("it breaks", "1 scenario: 1 failed"),
    ] {
        let project = Project::of(&[(
            "",
            "One",
            &format!("{first}\nAnd it holds\nAnd nobody wrote this"),
        )]);
        let run = project.run("--report json:run.json");
        run.shows(counts);
        assert_eq!(
            project.read("run.json").contains("\"undefined\""),
            first == "it breaks",
            "{run}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_is_lost_to_a_full_disk_is_a_failure() {
    let project = Project::of(&PAIR);
    let shell = crate::Launch::of("sh").env("CARGO_MANIFEST_DIR", &project.0);
    let script = r#"exec "$0" --skip code:: --format json >/dev/full"#;
    shell
        .args(&["-c", script, env!("CARGO_BIN_EXE_runner-fixture")])
        .run()
        .exits(101)
        .shows("could not print");
}
