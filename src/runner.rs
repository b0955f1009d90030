//! `bdd::main!`: joins the runner to the configuration, the reports and the end of the process.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use bdd_documents::read::Unreadable;
use bdd_documents::runner::libtest::{CommandLine, Output};
use bdd_documents::runner::{Ending, Observer, Refusal, Roots, Screen, Stories, Suite, Test, plain};
use bdd_reports::Source;
use bdd_runtime::Session;

use crate::running::Running;
use crate::{Config, exit, gate, process};

/// Makes the `main` of a test binary that runs documents, and the scenarios in its own code.
///
/// It takes files and folders, relative to the package. The binary needs `harness = false`.
///
/// ```no_run
/// bdd::main!("tests/features", "README.md");
/// ```
#[macro_export]
macro_rules! main {
    ($($path:expr),* $(,)?) => {
        fn main() -> ::std::process::ExitCode {
            $crate::__private::main(&[$($path),*], ::core::option_env!("CARGO_MANIFEST_DIR"), ::core::module_path!())
        }

        // Only the standard harness runs this, and never `main`. Editors would show a compile error either way.
        #[::core::prelude::v1::test]
        fn __bdd_main_needs_its_own_harness() {
            ::core::panic!(
                "under the standard harness `bdd::main!` runs no document\n\
                 help: in Cargo.toml, give this test a `[[test]]` entry with its `name` and `harness = false`"
            );
        }
    };
}

struct Started {
    running: Running,
    colour: bool,
    stdout_is_taken: bool,
}

static STARTED: OnceLock<Started> = OnceLock::new();
static STOP: AtomicBool = AtomicBool::new(false);

/// The session of `bdd::main!`, if that is what runs this process.
pub(crate) fn session() -> Option<&'static Session> {
    STARTED.get().map(|started| started.running.session)
}

/// `built_in` is where the package was, for a binary that is started without Cargo.
pub fn main(paths: &[&str], built_in: Option<&str>, module: &'static str) -> ExitCode {
    let roots = Roots {
        base: env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).or(built_in.map(PathBuf::from)).unwrap_or_default(),
        paths: paths.iter().map(|&path| path.to_owned()).collect(),
        code: module.split("::").next(),
        lenient: false,
    };
    let passed = exit::on_exit(cut_short).and_then(|()| obey(&roots)).unwrap_or_else(|error| {
        complain(&error);
        false
    });
    exit::cancel();
    if passed { ExitCode::SUCCESS } else { ExitCode::from(exit::FAILED) }
}

fn complain(error: &str) {
    Screen::new(true).print(&plain(&format!("error: {error}")));
}

/// User code has ended the process, perhaps with a status of 0.
fn cut_short() -> bool {
    STOP.store(true, Ordering::Relaxed);
    let fault = "the process exited before the end of the run";
    session().inspect(|session| session.fail(fault));
    if finish().is_none() {
        complain(fault);
    }
    false
}

/// Ends the run, unless it has not begun or is already ending.
fn finish() -> Option<bool> {
    static ENDING: AtomicBool = AtomicBool::new(false);
    let started = STARTED.get().filter(|_| !ENDING.swap(true, Ordering::Relaxed))?;
    Some(started.running.finish(started.colour, started.stdout_is_taken))
}

fn obey(roots: &Roots) -> Result<bool, String> {
    let command = CommandLine::parse(env::args_os().skip(1).collect()).map_err(|misuse| misuse.to_string())?;
    if command.settings.help {
        Screen::new(false).print(&CommandLine::help());
        return Ok(true);
    }
    Session::hold_back_panics();
    let colour = !command.is_structured() && command.settings.colour.unwrap_or_else(process::wants_colour);
    let mut config = Config::default();
    config.processor(Stories::new(command.passing(), colour, || STARTED.get().is_some_and(|it| it.stdout_is_taken)));
    config.gate = process::under_nextest().then(|| Box::new(gate::enter) as _);
    if command.list || command.only_benchmarks() {
        list(roots, &command, config, colour)
    } else {
        run(roots, &command, config, colour)
    }
}

fn find(session: &Session, roots: &Roots, command: &CommandLine) -> Result<Suite, Vec<Refusal>> {
    Suite::find(session, roots, &command.selection, &command.settings, &|_| true)
}

/// Nothing runs, so the last run's reports stay as they are.
fn list(roots: &Roots, command: &CommandLine, mut config: Config, colour: bool) -> Result<bool, String> {
    config.complete()?;
    command.settings.configure(&mut config.pipeline, &mut config.reports)?;
    let output = Output::new(command, colour, false);
    match find(Session::start(config.pipeline)?, roots, command) {
        Ok(suite) if command.list => output.list(&suite),
        Ok(suite) => {
            output.begin(&suite);
            for test in &suite.tests {
                output.ended(test, Ending::Ignored(String::new()), String::new(), Default::default());
            }
            output.stories();
            output.end(true);
        }
        Err(refusals) => {
            refusals.iter().for_each(|refusal| complain(&refusal.to_string()));
            return Ok(false);
        }
    }
    Ok(true)
}

/// Fails the run. A document's text is kept, so that messages can give its mistakes as parse errors.
fn refuse(refusal: Refusal) {
    let Started { running, .. } = STARTED.get().expect("the run has started");
    running.session.fail(&refusal.to_string());
    if let Refusal::Unreadable(Unreadable { path, text: Some(text), .. }) = refusal {
        running.reporter.keep(Source::new(path, text.into()));
    }
}

fn run(roots: &Roots, command: &CommandLine, config: Config, colour: bool) -> Result<bool, String> {
    let running = Running::start(config, process::scratch_folder().as_deref(), &|config| {
        command.settings.configure(&mut config.pipeline, &mut config.reports)?;
        command.implied_report().inspect(|report| config.reports.add(report));
        Ok(())
    })?;
    let (session, output) = (running.session, Output::new(command, colour, running.reports_to_stdout));
    STARTED.get_or_init(|| Started {
        stdout_is_taken: running.reports_to_stdout || command.is_structured(),
        running,
        colour,
    });

    match find(session, roots, command) {
        Ok(suite) => {
            output.begin(&suite);
            let ran = suite.run(session, &command.settings, &output, &STOP);
            // nextest gives each test a process, and sees only its status. One that the tags leave out
            // says nothing of the others.
            match ran {
                Err(refusal) if !process::under_nextest() => session.fail(&refusal.to_string()),
                _ if process::under_nextest() && suite.tests.iter().all(Test::has_no_steps) => {
                    session.fail("this test has no steps, or is no longer in its document");
                }
                _ => {}
            }
            output.stories();
            // The process is about to end, and freeing every test would only delay that.
            std::mem::forget(suite);
        }
        Err(refusals) => refusals.into_iter().for_each(refuse),
    }
    let passed = finish() == Some(true);
    output.end(passed);
    Ok(passed)
}
