//! Steps, hooks and configuration that misbehave, under the standard harness.

use bdd::prelude::*;
use bdd::{Outcome, ThreadPanics};
use support::misdeeds::commit;
use support::{Launch, Target};

#[bdd::configure]
fn misconfigure(config: &mut Config) {
    commit("configure");
    match std::env::var("THREAD_PANICS").as_deref() {
        Ok("fail") => config.thread_panics = ThreadPanics::FailAll,
        Ok("allow") => config.thread_panics = ThreadPanics::Allow,
        _ => {}
    }
}

#[after_all]
fn take_down() {
    commit("after_all");
}

mod fixture {
    use super::*;

    #[given]
    fn a_start() {}

    #[then]
    fn it_is_in(place: &str) {
        commit(place);
    }

    #[scenario]
    #[ignore = "fixture"]
    fn pair_a_quokka() {
        given(a_start());
        then(it_is_in("no place"));
    }

    #[scenario]
    #[ignore = "fixture"]
    fn pair_b_wombat() {
        given(a_start());
        then(it_is_in("step"));
    }

    #[test]
    #[ignore = "fixture"]
    fn pair_c_plain() {
        commit("plain test");
    }

    #[test]
    #[ignore = "fixture"]
    #[should_panic = "as it should"]
    fn pair_d_plain() {
        panic!("as it should");
    }
}

fn launch(target: &Target, place: &str, misdeed: &str) -> Launch {
    target
        .launch("pair")
        .args(&["--test-threads", "1"])
        .env("MISDEED_IN", place)
        .env("MISDEED", misdeed)
}

/// Returns the output.
#[track_caller]
fn fails_and_keeps_the_first_result(place: &str, misdeed: &str) -> String {
    let target = Target::new(&format!("{place}-{misdeed}"));
    let run = launch(&target, place, misdeed).run();
    let report = target.report();
    assert!(
        !run.status.success() && !report.passed(),
        "{misdeed}\n{run}"
    );
    assert_eq!(
        report.run.records[0].outcome(),
        Outcome::Passed,
        "{misdeed}"
    );
    run.output()
}

#[test]
fn any_panic_fails_its_scenario_and_the_run_goes_on() {
    for misdeed in ["number", "bomb", "drop", "scoped"] {
        let output = fails_and_keeps_the_first_result("step", misdeed);
        assert!(output.contains("3 passed; 1 failed"), "{output}");
    }
}

#[test]
fn a_step_that_ends_the_process_fails_the_run() {
    for misdeed in ["drop-in-panic", "overflow", "exit", "thread-exit"] {
        fails_and_keeps_the_first_result("step", misdeed);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_exit_that_holds_the_locks_of_the_output_does_not_hang() {
    // As nextest starts it.
    let launch = Launch::exact(&["code::fixture::pair_b_wombat"]).args(&["--nocapture"]);
    let run = launch.env("MISDEED", "exit-locked").run();
    assert!(!run.shows("exited before the end").status.success());
}

#[test]
#[cfg(target_os = "linux")]
fn an_exit_after_the_last_test_does_not_hang() {
    fails_and_keeps_the_first_result("after_all", "exit");
}

#[test]
#[cfg(target_os = "linux")]
fn an_exit_in_a_plain_test_fails_the_run() {
    assert!(
        fails_and_keeps_the_first_result("plain test", "exit").contains("exited before the end")
    );
}

#[test]
fn nothing_is_taken_down_under_a_scenario_that_still_runs() {
    let target = Target::new("still-running");
    for (misdeed, hooks) in [("none", 1), ("thread-exit", 0)] {
        launch(&target, "step", misdeed).run();
        assert_eq!(target.report().run.hooks.len(), hooks, "{misdeed}");
    }
}

#[test]
fn an_exit_in_the_configuration_fails_the_run() {
    let run = launch(&Target::new("configure-exit"), "configure", "exit").run();
    assert!(
        !run.shows("exited before the end").status.success(),
        "{run}"
    );
}

#[test]
fn a_panic_on_a_thread_that_is_joined_is_a_warning_or_what_the_configuration_says() {
    let target = Target::new("thread-panics");
    let run = |misdeed, setting| {
        launch(&target, "step", misdeed)
            .env("THREAD_PANICS", setting)
            .run()
    };
    let warning = [
        "warning: a spawned thread or task panicked at",
        "misdeeds.rs",
        "nobody looks",
    ];
    run("thread", "").passes().shows_in_order(&warning);
    run("thread", "allow").passes().lacks("nobody looks");
    assert!(
        !run("thread", "fail")
            .shows("error: a spawned thread or task panicked")
            .status
            .success()
    );
    assert!(target.report().faults()[0].contains("nobody looks"));
    // A plain test's own panic is none of these.
    run("none", "fail").passes();
}

#[test]
fn a_panic_on_a_detached_thread_is_no_different() {
    let target = Target::new("detached");
    let run = |setting| {
        launch(&target, "step", "detached")
            .env("THREAD_PANICS", setting)
            .run()
    };
    run("").passes().shows_in_order(&[
        "warning: a spawned thread or task panicked at",
        "nobody can look",
    ]);
    assert!(
        !run("fail")
            .shows("error: a spawned thread or task panicked")
            .status
            .success()
    );
}
