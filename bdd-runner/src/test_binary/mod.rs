//! `bdd::main!`: the runner as a test binary that stands in for libtest.

mod command_line;
mod output;

use std::mem;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use self::command_line::CommandLine;
use self::output::Output;
use crate::editor::{claim, serve};
use crate::exit::{self, Exit};
use crate::start::Start;
use crate::suite::{self, Ending, Observer, Roots, Suite, Test};
use crate::{Config, Environment, FrontEnd, Runner, Screen, print_error};

/// What `bdd::main!` knows at compile time.
pub struct TestBinary<'a> {
    /// The files and folders of its documents.
    pub paths: &'a [&'a str],
    /// Where the package was, for a binary that is started without Cargo.
    pub package: Option<&'a str>,
    /// The module that called the macro.
    pub module: &'static str,
    /// Its file, as rustc was given it.
    pub file: &'a str,
    /// The name of each of the package's binaries, and where Cargo built it.
    pub binaries: &'a [(&'a str, &'a str)],
}

/// An error that ends the process before any test.
type Fatal = Box<dyn std::error::Error>;

impl TestBinary<'_> {
    pub fn main(&self) -> ExitCode {
        if serve::is_asked() {
            serve::serve(Some(self.paths), Some(self.binaries));
        }
        let screen = Screen::default();
        let passed = self.dispatch(&screen).unwrap_or_else(|error| {
            print_error(error);
            false
        });
        exit::cancel();
        if screen.close() && passed {
            ExitCode::SUCCESS
        } else {
            ExitCode::from(exit::FAILED)
        }
    }

    fn dispatch(&self, screen: &Screen) -> Result<bool, Fatal> {
        exit::on_exit(cut_short)?;
        let mut environment = Start::take_or_read().environment;
        environment.package = environment.package.or(self.package.map(PathBuf::from));
        environment.locate_package(self.file);
        let line = CommandLine::read(&environment)?;
        if line.help {
            screen.print(&command_line::help());
            return Ok(true);
        }
        let front_end = FrontEnd {
            passing: line.passing(),
            colour: !line.is_structured() && line.run.colour.unwrap_or(environment.colour),
            structured: line.is_structured(),
            under_libtest: false,
            binaries: Some(self.binaries),
            adjust: &|config: &mut Config| Ok(line.apply(config)?),
        };
        let output = Output::new(&line, screen, front_end.colour);
        if !line.list && !line.only_benchmarks() {
            let runner = Runner::start(environment, &front_end)?;
            return self.run(runner, &line, &output);
        }
        match self.find(&Runner::inspect(environment.clone(), &front_end)?, &line) {
            Ok(suite) if line.list => output.list(&suite),
            Ok(suite) => ignore_all(&suite, &environment, &output),
            // nextest stops here, so without a run of its own `bdd report` would show the one before.
            Err(errors) if environment.is_under_nextest() => {
                let runner = Runner::start(environment, &front_end)?;
                runner.refuse(errors);
                return Ok(runner.finish());
            }
            Err(errors) => {
                errors.iter().for_each(print_error);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn find(&self, runner: &Runner, line: &CommandLine) -> Result<Suite, Vec<suite::Error>> {
        let only = match line.selection.filters.as_slice() {
            [name] if line.selection.exact && runner.environment.is_under_nextest() => {
                Some(name.clone())
            }
            _ => None,
        };
        let roots = Roots {
            code: self.module.split("::").next(),
            only,
            ..Roots::of_package(&runner.environment, self.paths)
        };
        // nextest starts a process for each test, and its listing has spoken for them all.
        if roots.only.is_none() {
            claim::leave(&runner.environment, &roots);
        }
        Suite::find(runner, &roots, &line.selection, &line.run, |_| true)
    }

    fn run(
        &self,
        runner: &'static Runner,
        line: &CommandLine,
        output: &Output<'_>,
    ) -> Result<bool, Fatal> {
        #[cfg(feature = "commands")]
        runner.watch_signals()?;
        if runner.reports_to_stdout {
            output.screen.move_to_stderr();
        }
        match self.find(runner, line) {
            Ok(suite) => {
                output.begin(&suite, &runner.environment);
                let ran = suite.run(runner, &line.run, output);
                // nextest gives each test a process, and sees only its status. One that the tags leave out
                // says nothing of the others.
                if !runner.environment.is_under_nextest() {
                    runner.refuse(ran.err());
                } else if suite.tests.iter().all(Test::has_no_steps) {
                    runner.fail("this test has no steps, or is no longer in its document");
                }
                output.stories();
                // The process is about to end, and freeing every test would only delay that.
                mem::forget(suite);
            }
            Err(errors) => runner.refuse(errors),
        }
        let passed = runner.finish();
        output.end(passed);
        Ok(passed)
    }
}

/// What libtest shows for tests under `cargo bench`.
fn ignore_all(suite: &Suite, environment: &Environment, output: &Output<'_>) {
    output.begin(suite, environment);
    for test in &suite.tests {
        output.ended(
            test,
            Ending::Ignored(String::new()),
            String::new(),
            Duration::ZERO,
        );
    }
    output.stories();
    output.end(true);
}

/// User code has ended the process, perhaps with a status of 0.
fn cut_short(exit: Exit) -> bool {
    let runner = Runner::current().and_then(Result::ok);
    if runner.and_then(|runner| runner.end(Some(exit))).is_none() {
        print_error(exit::EARLY);
    }
    // The status of a copy that a step has started is what that step wants to know.
    runner.is_some_and(|runner| runner.environment.is_respawned())
}
