//! Scenarios that wait on a future make room for others.

use std::time::Instant;

use crate::Project;

fn project(scenarios: usize, step: &str) -> Project {
    let titles: Vec<_> = (0..scenarios).map(|number| format!("S{number}")).collect();
    let scenarios: Vec<_> = titles
        .iter()
        .map(|title| ("", title.as_str(), step))
        .collect();
    Project::of(&scenarios)
}

#[test]
fn sixty_four_wait_at_once_by_default() {
    project(64, "64 wait at once").run("").passes();
}

#[test]
fn no_more_wait_than_the_limit() {
    project(130, "it waits among at most 64").run("").passes();
    let project = project(12, "it waits among at most 3");
    project.run("--test-threads 3").passes();
    project.launch("").env("THREADS", "3").run().passes();
    project
        .launch("--test-threads 3")
        .env("THREADS", "12")
        .run()
        .passes();
}

#[test]
fn the_configuration_can_raise_the_limit() {
    project(70, "70 wait at once")
        .launch("")
        .env("THREADS", "70")
        .run()
        .passes();
}

#[test]
fn no_threads_is_refused() {
    let project = project(2, "it holds");
    project
        .launch("")
        .env("THREADS", "0")
        .run()
        .exits(101)
        .shows("`config.threads` is 0");
}

#[test]
fn a_serial_scenario_still_waits_alone() {
    let others = ["A", "B", "C", "D"].map(|title| ("", title, "it waits among at most 4"));
    let mut scenarios = others.to_vec();
    scenarios.insert(2, ("@serial", "Alone", "it waits among at most 1"));
    Project::of(&scenarios).run("").passes();
}

#[test]
fn a_retry_may_pause_first() {
    for (tag, step) in [
        ("@retry(2).after(150ms)", "it holds on attempt 3"),
        ("@retry.after(300ms)", "it holds on attempt 2"),
    ] {
        let clock = Instant::now();
        Project::of(&[(tag, "One", step)])
            .run("")
            .passes()
            .shows("1 flaky");
        assert!(clock.elapsed().as_millis() >= 300);
    }
    Project::of(&[("@retry(2).after(soon)", "One", "it holds")])
        .run("")
        .fails()
        .shows("as in `@retry(2).after(1s)`");
}
