//! Scenarios as tests of the standard harness.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::Ordering;
use std::{env, panic};

use bdd_runtime::console::{Console, Passing, plain};
use bdd_runtime::generated::Plan;
use bdd_runtime::{Error, Processor, Record, Run, ScenarioSource, Session, Verdict};

use crate::running::Running;
use crate::{Config, exit, process};

struct Harness {
    running: Running,
    colour: bool,
    /// Standard output is for a program to read, so the closing line goes elsewhere.
    structured: bool,
}

/// Keeps passing stories from burying the failure of a test that is no scenario, and out of a report.
struct QuietAfterFailure(Console);

impl Processor for QuietAfterFailure {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn process(&self, record: &mut Record) -> Result<(), Error> {
        self.0.process(record)
    }

    fn finish(&self, run: &Run) -> Result<(), Error> {
        let shares_stdout = Harness::get().is_some_and(|harness| harness.structured);
        let passing = if exit::is_failing() || shares_stdout {
            Passing::Never
        } else {
            self.0.passing
        };
        Console { passing, ..self.0 }.finish(run)
    }
}

static HARNESS: OnceLock<Result<Harness, String>> = OnceLock::new();

impl Harness {
    fn start() -> Result<Self, String> {
        let arguments: Vec<_> = env::args_os()
            .map(|argument| argument.to_string_lossy().into_owned())
            .collect();
        let flag = |name: &str| arguments.iter().any(|argument| argument == name);
        let value = |name: &str| {
            let joined = arguments
                .iter()
                .find_map(|argument| argument.strip_prefix(name)?.strip_prefix('='));
            joined.or_else(|| {
                arguments
                    .windows(2)
                    .find(|pair| pair[0] == name)
                    .map(|pair| pair[1].as_str())
            })
        };
        let shows_output = ["--nocapture", "--no-capture", "--show-output"]
            .into_iter()
            .any(flag)
            || env::var_os("RUST_TEST_NOCAPTURE").is_some_and(|value| value != "0");
        let structured = matches!(value("--format"), Some("json" | "junit"));
        let quiet =
            structured || flag("-q") || flag("--quiet") || value("--format") == Some("terse");
        let passing = match (shows_output, quiet) {
            (true, _) => Passing::AtOnce,
            (false, true) => Passing::Never,
            (false, false) => Passing::AtTheEnd,
        };
        let colour = value("--color")
            .filter(|&when| when != "auto")
            .map_or_else(process::wants_colour, |when| when == "always");

        // libtest itself exits on the main thread.
        exit::on_exit(Self::finish, exit::off_main_thread)?;

        let mut config = Config::default();
        config.processor(QuietAfterFailure(Console { passing, colour }));
        let scratch = process::scratch_folder();
        let running = Running::start(config, scratch.as_deref(), &|config| {
            // Each doctest is a process of rustdoc's, whose report would replace that of the tests.
            if process::is_doctest() {
                config.reports.replace("none");
            }
            let Some(source) = config.scenario_sources.first() else {
                return Ok(());
            };
            Err(format!(
                "the scenario source `{}` would never run, since only `bdd::main!` runs those of the configuration\n\
                 help: pass it to `bdd::run` in a `#[test]` instead",
                source.name()
            ))
        })?;
        Ok(Self {
            structured: structured || running.reports_to_stdout,
            running,
            colour,
        })
    }

    fn finish(early: bool) -> bool {
        match HARNESS.get() {
            Some(Ok(harness)) => {
                // A test that runs itself in a child, with `--exact`, may end that child from its own thread.
                if early && !env::args_os().any(|argument| argument == "--exact") {
                    harness.running.session.fail(exit::EARLY);
                }
                return harness.running.finish(harness.colour, harness.structured);
            }
            Some(Err(_)) => {}
            None => _ = writeln!(io::stderr(), "error: {}", exit::EARLY),
        }
        false
    }

    fn get() -> Option<&'static Self> {
        HARNESS.get()?.as_ref().ok()
    }

    fn session() -> &'static Session {
        #[cfg(feature = "documents")]
        if let Some(session) = crate::runner::session() {
            return session;
        }
        match HARNESS.get_or_init(Self::start) {
            Ok(harness) => harness.running.session,
            Err(error) => abort(error),
        }
    }
}

/// Fails the test for a reason that no story shows.
fn abort(error: &str) -> ! {
    print!("{}", plain(&format!("error: {error}")));
    fail(error)
}

/// Fails the test without a second panic message: the story has said why.
fn fail(reason: &str) -> ! {
    panic::resume_unwind(Box::new(reason.to_owned()))
}

pub fn run_plan(plan: &'static Plan, row: usize) {
    let session = Harness::session();
    let run = || match plan.lower(row, session.config()) {
        Ok(scenario) => session.run(scenario),
        Err(fault) => {
            session.fail(&fault.to_string());
            abort(&fault.to_string())
        }
    };
    let mut verdict = None;
    // A scenario with examples is a module, which cannot be a test twice.
    if plan.tests() > 1 {
        verdict = Some(run());
    } else {
        plan.ran.call_once(|| {
            plan.failed.store(
                matches!(verdict.insert(run()), Verdict::Failed(_)),
                Ordering::Relaxed,
            )
        });
    }
    match verdict {
        Some(Verdict::Failed(reason)) => fail(&reason),
        None if plan.failed.load(Ordering::Relaxed) => {
            abort("this scenario is a test twice, and failed as the other")
        }
        _ => {}
    }
}

/// Runs scenarios that were made at run time, from inside a `#[test]`.
///
/// All of them run, and are reported like any other. The test then fails if any of them did.
///
/// ```
/// let scenario = bdd::Scenario::builder("Pushing grows a list")
///     .when("7 is pushed", |list: &mut Vec<u32>| list.push(7))
///     .then("it holds one item", |list: &Vec<u32>| assert_eq!(list.len(), 1))
///     .build();
/// bdd::run(scenario);
/// ```
pub fn run(source: impl ScenarioSource) {
    run_source(&source);
}

fn run_source(source: &dyn ScenarioSource) {
    let session = Harness::session();
    let mut first_failure = None;
    for mut scenario in session.scan(source).unwrap_or_else(|fault| abort(&fault)) {
        // libtest names a test's thread after it.
        if let Some(test) = std::thread::current().name().filter(|&name| name != "main") {
            scenario.name = test.to_owned();
        }
        if let Verdict::Failed(reason) = session.run(scenario) {
            first_failure.get_or_insert(reason);
        }
    }
    if let Some(reason) = first_failure {
        fail(&reason);
    }
}
