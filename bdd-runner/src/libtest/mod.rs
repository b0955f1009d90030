//! Scenarios as tests of the standard harness.

#[cfg(feature = "documents")]
mod documents;

use std::collections::HashSet;
use std::fmt::Display;
use std::process::{Command, Stdio};
use std::sync::Once;
use std::sync::atomic::Ordering;
use std::{panic, thread};

use bdd_reports::Holdings;
use bdd_runtime::console::plain;
use bdd_runtime::registry::Plan;
use bdd_runtime::{Run, Scenario, ScenarioSource};

#[cfg(feature = "documents")]
pub use self::documents::{Documents, documents};
use crate::exit::{self, Exit};
use crate::runner::Verdict;
use crate::start::Start;
use crate::{Config, Environment, Error, FrontEnd, Passing, Runner, print_error};

/// Set for a copy of this binary that is only to list its tests.
const ONLY_LISTING: &str = "BDD_ONLY_LISTING";

/// The run of this process, which the first scenario starts.
fn runner() -> &'static Runner {
    static STARTING: Once = Once::new();
    STARTING.call_once(|| {
        if Runner::current().is_none() {
            exit::on_exit(finish).unwrap_or_else(|error| refuse(error));
            let _started = start(Start::take_or_read());
            // The programs of command steps would outlive a Ctrl-C. Other tests keep their signals as they are.
            #[cfg(feature = "commands")]
            if let Ok(runner) = _started {
                runner.commands.steps.on_first_program(|| {
                    runner
                        .watch_signals()
                        .unwrap_or_else(|error| runner.fail(error))
                });
            }
        }
    });
    let started = Runner::current().expect("the run has been started");
    started.unwrap_or_else(|error| refuse(error))
}

fn start(
    Start {
        environment,
        reporter,
    }: Start,
) -> Result<&'static Runner, &'static Error> {
    // A harness of the user's own has taken `--list` for a request to run.
    if environment.variable(ONLY_LISTING).is_some() {
        std::process::exit(exit::FAILED.into());
    }
    #[cfg(feature = "documents")]
    let environment = environment.rooted_at_workspace();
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
    let adjust = |config: &mut Config| match config.scenario_sources.first() {
        Some(source) => Err(Error::UnusedSource(source.name().to_owned())),
        None => Ok(()),
    };
    let front_end = FrontEnd {
        passing,
        colour,
        structured,
        under_libtest: true,
        binaries: None,
        adjust: &adjust,
    };
    Runner::start_with(environment, reporter, &front_end)
}

/// The exit hook. It returns `false` to make the process fail.
pub(crate) fn finish(exit: Exit) -> bool {
    #[cfg(feature = "commands")]
    if let Some(Ok(runner)) = Runner::current() {
        runner.exit_if_interrupted();
        runner.commands.finish(runner);
    }
    match Runner::current() {
        // The status of a copy that a test has started is what that test wants to know.
        Some(Ok(runner)) => {
            runner.end(Some(exit)) == Some(true)
                || (runner.environment.is_respawned() && exit.off_main_thread)
        }
        // Each test has already shown the error.
        Some(Err(_)) => false,
        None => match Start::take() {
            Some(start) => finish_without_scenarios(start, exit),
            // A `#[configure]` function has exited.
            None => {
                print_error(exit::EARLY);
                false
            }
        },
    }
}

/// Ends the part of a binary in which only plain tests ran. None of the user's configuration runs for those.
fn finish_without_scenarios(
    Start {
        environment,
        reporter,
    }: Start,
    exit: Exit,
) -> bool {
    let Some(reporter) = reporter else {
        return true;
    };
    let cut_short = is_early(exit, &environment);
    let mut run = Run::default();
    if cut_short {
        run.fail(exit::EARLY);
    }
    note_status(exit, &environment, &mut run);
    let closing = reporter.finish(run, cut_short, false);
    // Plain tests do not fail for want of a page that nobody asked for.
    let fails = cut_short || (!closing.passed && environment.variable("BDD_REPORT").is_some());
    if fails {
        closing.print_faults(false);
    }
    !fails
}

/// Whether a test is ending the process, and so keeps others from running. libtest itself exits on the main thread.
pub(crate) fn is_early(exit: Exit, environment: &Environment) -> bool {
    // nextest gives each test a process, and so does a test that runs itself again.
    let names = environment
        .arguments
        .iter()
        .filter(|word| !word.to_string_lossy().starts_with('-'));
    let is_only_test = environment.has_flag("--exact") && names.count() == 1;
    exit.off_main_thread && !is_only_test
}

/// Fails the run if the process is failing for a reason that the run does not know.
pub(crate) fn note_status(exit: Exit, environment: &Environment, run: &mut Run) {
    if let Some(status) = exit.status.filter(|&status| status != 0 && run.passed()) {
        let command = environment.process().command;
        run.fail(format!(
            "a test that is no scenario failed: `{command}` exited with status {status}"
        ));
    }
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

/// Runs scenarios from inside a `#[test]`: those of `bdd::documents(..)`, or of any [`ScenarioSource`].
///
/// All of them run, and are reported like any other. The test then fails if any of them did.
pub fn run(scenarios: impl Runnable) {
    scenarios.run_in(runner());
}

/// What [`run`] takes.
#[diagnostic::on_unimplemented(
    message = "`bdd::run` cannot run a `{Self}`",
    label = "give it `bdd::documents(path)`, a `Scenario` or another `ScenarioSource`"
)]
pub trait Runnable {
    /// Fails the calling test unless all scenarios pass.
    fn run_in(self, runner: &'static Runner);
}

impl<S: ScenarioSource> Runnable for S {
    fn run_in(self, runner: &'static Runner) {
        run_source(runner, &self);
    }
}

fn run_source(runner: &'static Runner, source: &dyn ScenarioSource) {
    let mut first_failure = None;
    let scenarios = runner
        .scenarios_of(source)
        .unwrap_or_else(|error| refuse(error));
    let places = scenarios.iter().map(|it| (&*it.place.file, it.place.line));
    runner.reporter.hold_also(Holdings::at(places));
    for mut scenario in scenarios {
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
