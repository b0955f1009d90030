//! Scenarios as tests of the standard harness.

use std::collections::HashSet;
use std::fmt::Display;
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering;
use std::{panic, thread};

use bdd_runtime::console::plain;
use bdd_runtime::registry::Plan;
use bdd_runtime::{Scenario, ScenarioSource};

use crate::exit::{self, Exit};
use crate::runner::Verdict;
use crate::{Config, Environment, Error, FrontEnd, Passing, Runner, print_error};

/// Set for a copy of this binary that is only to list its tests.
const ONLY_LISTING: &str = "BDD_ONLY_LISTING";

/// The run of this process, which the first scenario starts.
fn runner() -> &'static Runner {
    let started = Runner::current().unwrap_or_else(|| {
        exit::on_exit(finish).unwrap_or_else(|error| refuse(error));
        start(Environment::of_test())
    });
    started.unwrap_or_else(|error| refuse(error))
}

fn start(environment: Environment) -> Result<&'static Runner, &'static Error> {
    // A harness of the user's own has taken `--list` for a request to run.
    if environment.variable(ONLY_LISTING).is_some() {
        std::process::exit(exit::FAILED.into());
    }
    let shows_output = ["--nocapture", "--no-capture", "--show-output"]
        .iter()
        .any(|flag| environment.has_flag(flag))
        || environment
            .variable("RUST_TEST_NOCAPTURE")
            .is_some_and(|value| value != "0");
    let format = environment.flag_value("--format");
    let structured = matches!(format, Some("json" | "junit"));
    let quiet =
        format == Some("terse") || environment.has_flag("-q") || environment.has_flag("--quiet");
    let passing = match (shows_output, quiet) {
        (true, _) => Passing::AtOnce,
        (false, true) => Passing::Never,
        (false, false) => Passing::AtTheEnd,
    };
    let colour = match environment.flag_value("--color") {
        None | Some("auto") => environment.colour,
        Some(when) => when == "always",
    };
    let is_doctest = environment.is_doctest();
    let adjust = |config: &mut Config| {
        // Each doctest is a process of rustdoc's, whose report would replace that of the tests.
        if is_doctest {
            config.reports.replace("none");
        }
        match config.scenario_sources.first() {
            Some(source) => Err(Error::UnusedSource(source.name().to_owned())),
            None => Ok(()),
        }
    };
    let front_end = FrontEnd {
        passing,
        colour,
        structured,
        under_libtest: true,
        binaries: None,
        adjust: &adjust,
    };
    Runner::start(environment, &front_end)
}

fn finish(exit: Exit) -> bool {
    let Some(started) = Runner::current() else {
        print_error(exit::EARLY);
        return false;
    };
    // Each test has already shown the error.
    let Ok(runner) = started else { return false };
    // A test that runs itself in a child, with `--exact`, may end that child from its own thread.
    if exit.off_main_thread && !runner.environment.has_flag("--exact") {
        runner.fail(exit::EARLY);
    }
    runner.end(exit.status.is_some_and(|status| status != 0)) == Some(true)
}

/// The names of this binary's tests, and of its main thread. Only libtest knows them, so this asks it.
pub(crate) fn test_names(environment: &Environment) -> HashSet<String> {
    let mut names = HashSet::from(["main".to_owned()]);
    let mut command = Command::new(&environment.binary);
    command
        .args(["--list", "--format", "terse"])
        .env(ONLY_LISTING, "1")
        .stdin(Stdio::null());
    if let Ok(output) = command.output() {
        let listing = String::from_utf8_lossy(&output.stdout);
        names.extend(
            listing
                .lines()
                .filter_map(|line| line.strip_suffix(": test"))
                .map(str::to_owned),
        );
    }
    names
}

/// Fails the test for a reason that no story shows.
fn refuse(error: impl Display) -> ! {
    print!("{}", plain(&format!("error: {error}")));
    fail(error.to_string())
}

/// Fails the test without a second panic message: the story has said why.
fn fail(reason: String) -> ! {
    panic::resume_unwind(Box::new(reason))
}

/// Returns why the scenario fails its test, if it does.
fn run_and_show(runner: &'static Runner, scenario: Scenario) -> Option<String> {
    let (verdict, story) = runner.run(scenario);

    print!("{story}");
    match verdict {
        Verdict::Failed(reason) => Some(reason),
        _ => None,
    }
}

/// The body of the test that `#[scenario]` makes.
pub fn run_plan(plan: &'static Plan, row: usize) {
    let runner = runner();
    let run = || match plan.lower(row, &runner.pipeline.extensions) {
        Ok(scenario) => run_and_show(runner, scenario),
        Err(error) => {
            runner.fail(&error);
            refuse(error)
        }
    };
    let mut failure = None;
    // A scenario with examples is a module, which cannot be a test twice.
    if plan.tests() > 1 {
        failure = run();
    } else {
        plan.ran.call_once(|| {
            failure = run();
            plan.failed.store(failure.is_some(), Ordering::Relaxed);
        });
    }
    if let Some(reason) = failure {
        fail(reason);
    }
    if plan.failed.load(Ordering::Relaxed) {
        refuse("this scenario is a test twice, and failed as the other");
    }
}

/// Runs scenarios that were made at run time, from inside a `#[test]`.
///
/// All of them run, and are reported like any other. The test then fails if any of them did.
pub fn run(source: impl ScenarioSource) {
    let runner = runner();
    let mut first_failure = None;
    for mut scenario in runner
        .scenarios_of(&source)
        .unwrap_or_else(|error| refuse(error))
    {
        // libtest names a test's thread after it.
        if let Some(test) = thread::current().name().filter(|&name| name != "main") {
            scenario.name = test.to_owned();
        }
        let failure = run_and_show(runner, scenario);
        first_failure = first_failure.or(failure);
    }
    if let Some(reason) = first_failure {
        fail(reason);
    }
}
