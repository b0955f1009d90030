//! `bdd::main!`: the runner behind libtest's command line.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use bdd_documents::runner::libtest::{CommandLine, Output};
use bdd_documents::runner::{Ending, Observer, Refusal, Roots, Screen, Suite, Test};
use bdd_runtime::Session;

use crate::launch::{self, Launch, Package, Started, complain};
use crate::{exit, process};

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
            $crate::__private::main(
                &[$($path),*],
                ::core::option_env!("CARGO_MANIFEST_DIR"),
                ::core::module_path!(),
                $crate::__private::binaries!(),
            )
        }

        $crate::__private::refuse_plain_tests!($($path),*);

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

/// The session of `bdd::main!`, if that is what runs this process.
pub(crate) fn session() -> Option<&'static Session> {
    launch::started().map(Started::session)
}

/// `built_in` is where the package was, for a binary that is started without Cargo.
pub fn main(
    paths: &[&str],
    built_in: Option<&str>,
    module: &'static str,
    binaries: &[(&str, &str)],
) -> ExitCode {
    let roots = Roots {
        base: env::var_os("CARGO_MANIFEST_DIR")
            .map(PathBuf::from)
            .or(built_in.map(PathBuf::from))
            .unwrap_or_default(),
        paths: paths.iter().map(|&path| path.to_owned()).collect(),
        code: module.split("::").next(),
        ..Roots::default()
    };
    let passed = exit::on_exit(|_| cut_short(), || true)
        .and_then(|()| obey(roots, binaries))
        .unwrap_or_else(|error| {
            complain(&error);
            false
        });
    exit::cancel();
    if Screen::delivered() && passed {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(exit::FAILED)
    }
}

/// User code has ended the process, perhaps with a status of 0.
fn cut_short() -> bool {
    launch::STOP.store(true, Ordering::Relaxed);
    session().inspect(|session| session.fail(exit::EARLY));
    if launch::started().and_then(Started::end).is_none() {
        complain(exit::EARLY);
    }
    false
}

fn obey(mut roots: Roots, binaries: &[(&str, &str)]) -> Result<bool, String> {
    #[cfg(feature = "commands")]
    let more = || Some(crate::commands::flags());
    #[cfg(not(feature = "commands"))]
    let more = || None;
    let command = CommandLine::parse(env::args_os().skip(1).collect(), more())
        .map_err(|misuse| misuse.to_string())?;
    if command.settings.help {
        Screen::new(false).print(&CommandLine::help(more()));
        return Ok(true);
    }
    if let ([name], true) = (
        &*command.selection.filters,
        command.selection.exact && process::under_nextest(),
    ) {
        roots.only = Some(name.clone());
    }
    let launch = Launch {
        settings: &command.settings,
        passing: command.passing(),
        structured: command.is_structured(),
        report: command.implied_report(),
        arguments: &command.arguments,
        package: Package {
            folder: Some(&roots.base),
            binaries,
        },
    };
    if command.list || command.only_benchmarks() {
        list(&roots, &command, &launch)
    } else {
        run(&roots, &command, &launch)
    }
}

fn find(session: &Session, roots: &Roots, command: &CommandLine) -> Result<Suite, Vec<Refusal>> {
    Suite::find(
        session,
        roots,
        &command.selection,
        &command.settings,
        &|_| true,
    )
}

fn list(roots: &Roots, command: &CommandLine, launch: &Launch<'_>) -> Result<bool, String> {
    let output = Output::new(command, launch.colour(), false);
    match find(launch.inspect()?, roots, command) {
        Ok(suite) if command.list => output.list(&suite),
        Ok(suite) => {
            output.begin(&suite);
            for test in &suite.tests {
                output.ended(
                    test,
                    Ending::Ignored(String::new()),
                    String::new(),
                    Default::default(),
                );
            }
            output.stories();
            output.end(true);
        }
        // nextest stops here, so without a run of its own `bdd report` would show the one before.
        Err(refusals) if process::under_nextest() => {
            let started = launch.start(process::scratch_folder().as_deref())?;
            refusals
                .into_iter()
                .for_each(|refusal| started.refuse(refusal));
            return Ok(started.finish());
        }
        Err(refusals) => {
            refusals
                .iter()
                .for_each(|refusal| complain(&refusal.to_string()));
            return Ok(false);
        }
    }
    Ok(true)
}

fn run(roots: &Roots, command: &CommandLine, launch: &Launch<'_>) -> Result<bool, String> {
    let started = launch.start(process::scratch_folder().as_deref())?;
    let (session, output) = (
        started.session(),
        Output::new(command, launch.colour(), started.reports_to_stdout()),
    );
    match find(session, roots, command) {
        Ok(suite) => {
            output.begin(&suite);
            let ran = started.run(&suite, &command.settings, &output);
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
        Err(refusals) => refusals
            .into_iter()
            .for_each(|refusal| started.refuse(refusal)),
    }
    let passed = started.finish();
    output.end(passed);
    Ok(passed)
}
