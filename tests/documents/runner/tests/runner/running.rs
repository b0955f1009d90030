//! Outcomes, option tags, threads, and the ways that a run ends early.

use crate::{Project, THREE};

#[test]
fn a_failure_shows_its_story_once_and_no_panic_message() {
    let project = Project::of(&[
        ("", "One", "it holds"),
        ("", "Two", "it breaks"),
        ("", "Three", "it is skipped"),
    ]);
    for arguments in ["", "--nocapture", "--show-output", "-q"] {
        let run = project.run(arguments);
        run.exits(101)
            .shows_once("broken on purpose")
            .lacks("panicked at");
        run.shows("failures:\n    features/a.feature::two\n")
            .shows("FAILED. 1 passed; 1 failed; 1 ignored");
    }
    project
        .run("")
        .shows("::three ... ignored, no printer")
        .lacks("✔ Then it holds");
    project
        .run("--show-output")
        .shows_in_order(&["successes:", "✔ Then it holds", "failures:"]);
}

#[test]
fn a_backtrace_has_the_users_frames_alone() {
    let traced = |step, style| {
        let project = Project::of(&[("", "One", step)]);
        project.launch("").env("RUST_BACKTRACE", style).run()
    };
    traced("it breaks", "1")
        .shows("runner_fixture::it_breaks")
        .lacks("bdd_runtime::")
        .lacks("panicking");
    traced("it breaks", "full")
        .shows("runner_fixture::it_breaks")
        .shows("bdd_runtime::");
    traced("it is to do", "1")
        .shows("(pending)")
        .lacks("runner_fixture::");
}

#[test]
fn a_scenario_without_steps_never_passes() {
    let project = Project::empty().file(
        "features/a.feature",
        "Feature: A\nBackground:\nGiven a start\nScenario: One\n",
    );
    let run = project.run("--include-ignored");
    run.shows("::one ... ignored, it has no steps")
        .shows("1 scenario: 1 skipped")
        .shows("0 passed; 0 failed; 1 ignored");
    assert_eq!(
        project.names("--ignored"),
        ["one"],
        "nextest would show it as passed"
    );
    project.run("--strict").fails().shows("0 passed; 1 failed");
}

#[test]
fn tags_set_options() {
    Project::of(&[("@ignore", "One", "it breaks")])
        .run("")
        .exits(0)
        .shows("::one ... ignored\n");
    Project::of(&[("@ignore", "One", "it breaks")])
        .run("--ignored")
        .fails();
    Project::of(&[("@retry(2)", "One", "it holds on attempt 3")])
        .run("")
        .passes()
        .shows("1 flaky");
    Project::of(&[("@retry(0)", "One", "it holds on attempt 2")])
        .run("--retry 1")
        .fails();
    Project::of(&[("@timeout(50ms)", "One", "it hangs")])
        .run("")
        .fails()
        .shows("timed out after 50ms");
    Project::of(&[("@serial", "One", "it is alone"); 4])
        .run("--test-threads 4")
        .passes();
    let project = Project::of(&[("@keep_going", "One", "it breaks\nAnd it holds")]);
    project.run("").fails().shows("✔ And it holds");
}

#[test]
fn retries_do_not_pass_an_undefined_step() {
    Project::of(&[("", "One", "it holds on attempt 2")])
        .run("--retry 1")
        .passes()
        .shows("1 flaky");
    Project::of(&[("", "One", "nobody wrote this")])
        .run("--retry 3")
        .fails()
        .shows("1 undefined");
}

#[test]
fn scenarios_run_side_by_side_and_their_stories_stay_whole() {
    let project = Project::of(&[("", "One", "3 run at once"); 3]);
    let run = project
        .launch("--nocapture")
        .env("RUST_TEST_THREADS", "3")
        .run();
    let story = "Feature: A\n\nScenario: One\n  ✔ Given a start\n  ✔ Then 3 run at once\n\ntest features/a.feature::one";
    assert_eq!(run.passes().stdout.matches(story).count(), 3, "{run}");
    let project = Project::of(&[("", "One", "it is alone"); 3]);
    project
        .launch("--test-threads=1")
        .env("RUST_TEST_THREADS", "3")
        .run()
        .passes();
}

#[test]
#[ignore = "needs a minute"]
fn a_slow_scenario_is_named() {
    let run =
        Project::of(&[("", "One", "it holds"), ("", "Two", "it hangs")]).run("--test-threads 2");
    run.passes()
        .shows_once("has been running")
        .shows("::two has been running for over 60 seconds");
}

#[test]
fn what_fail_fast_left_out_is_skipped_and_is_to_be_rerun() {
    let project = Project::of(&[
        ("", "One", "it breaks"),
        ("", "Two", "it holds"),
        ("", "Three", "it is undefined"),
    ]);
    let run = project.run("--fail-fast --test-threads 1 --report rerun:rerun.txt");
    run.fails()
        .shows_once("(a step ran)")
        .shows("2 scenarios did not run")
        .shows("3 scenarios: 2 skipped, 1 failed");
    run.shows("0 passed; 1 failed; 2 ignored");
    assert_eq!(project.names("@rerun.txt"), ["one", "two", "three"]);
}

#[test]
fn a_dry_run_finds_what_cannot_run_and_runs_nothing() {
    let run = Project::of(&THREE)
        .whole("--dry-run --include-ignored")
        .env("FIXTURE", "after-all-fails")
        .run();
    run.exits(0)
        .lacks("(a step ran)")
        .shows("::one ... ignored, dry run")
        .shows("0 passed; 0 failed; 7 ignored");
    let project = Project::of(&[
        ("", "One", "nobody wrote this"),
        ("", "Two", "it holds on attempt ten"),
    ]);
    project
        .run("--dry-run")
        .fails()
        .lacks("(a step ran)")
        .shows("0 passed; 2 failed");
}

#[test]
fn strict_applies_the_order_rules() {
    let project = Project::of(&[("", "One", "it holds\nGiven a start")]);
    project.run("").passes();
    for arguments in ["--strict", "--strict --dry-run"] {
        project
            .run(arguments)
            .fails()
            .lacks("(a step ran)")
            .shows("features/a.feature:6:1");
    }
}

#[test]
fn an_exit_with_status_zero_fails_the_run() {
    let project = Project::of(&[("", "One", "it exits")]);
    project
        .run("--report summary:summary.txt")
        .exits(101)
        .shows("exited while `features/a.feature::one` was running");
    assert!(project.read("summary.txt").contains("Unfinished."));
    for fixture in ["configure-exits", "after-all-exits"] {
        Project::of(&THREE)
            .launch("")
            .env("FIXTURE", fixture)
            .run()
            .exits(101)
            .shows("exited before the end");
    }
}

#[test]
fn a_failing_hook_or_a_lost_report_fails_the_summary_line() {
    let project = Project::of(&THREE);
    project
        .launch("")
        .env("FIXTURE", "after-all-fails")
        .run()
        .fails()
        .shows("could not take down");
    project
        .run("--report junit:features/a.feature/junit.xml")
        .fails()
        .shows("could not write the `junit` report");
}
