//! `bdd cargo …`: runs Cargo as one run, and so knows when that begins and ends, and how.

use std::ffi::OsString;
use std::io;
use std::process::{Child, Command, ExitStatus};

use std::thread;
use std::time::Duration;

use bdd_reports::{Reporter, Reports};
use bdd_runner::{Environment, Signals};
use bdd_runtime::Run;

use crate::{Error, Exit, report};

/// How often Cargo and the signals are looked at.
const POLL: Duration = Duration::from_millis(10);

/// A command line that runs Cargo.
pub struct Words {
    reports: Vec<String>,
    for_cargo: Vec<OsString>,
}

impl Words {
    /// `None` unless the words are any number of `--report`s, then `cargo`, and then a command for it.
    pub fn of(words: &[OsString]) -> Option<Self> {
        let mut reports = Vec::new();
        let mut words = words.iter();
        loop {
            match words.next()?.to_str()? {
                "cargo" => break,
                "--report" => reports.push(words.next()?.to_str()?.to_owned()),
                word => reports.push(word.strip_prefix("--report=")?.to_owned()),
            }
        }
        let for_cargo = words.as_slice().to_vec();
        let asks_for_help = for_cargo
            .first()
            .is_none_or(|word| word == "-h" || word == "--help");
        (!asks_for_help).then_some(Self { reports, for_cargo })
    }
}

pub fn run(words: &Words, mut environment: Environment) -> Result<Exit, Error> {
    find_scratch(&mut environment);
    let mut reports = Reports::default();
    environment.choose_reports(&mut reports)?;
    if !words.reports.is_empty() {
        reports.replace(&words.reports.join(","));
    }
    let stdout_is_taken = reports.uses_stdout();

    let mut cargo = Command::new("cargo");
    cargo.args(&words.for_cargo);
    // This choice replaces that of the tests' configuration, and is written here.
    if !words.reports.is_empty() || environment.variable("BDD_REPORT").is_some() {
        cargo.env("BDD_REPORT", "none");
    }
    if stdout_is_taken {
        cargo.stdout(io::stderr());
    }
    let mut reporter = Reporter::new(environment.own_run(&mut cargo));
    reporter.choose(reports)?;
    reporter.keep_journal();

    let typed: Vec<_> = words
        .for_cargo
        .iter()
        .map(|word| word.to_string_lossy())
        .collect();
    let mut own = Run::default();
    match wait_for(&mut cargo) {
        Ok(status) if status.success() => {}
        Ok(status) => own.fail(format!("`cargo {}` failed with {status}", typed.join(" "))),
        Err(error) if error.kind() == io::ErrorKind::Interrupted => {
            own.fail("the run was interrupted")
        }
        Err(error) => own.fail(Error::Cargo(error)),
    }
    let closing = reporter.finish_whole_run(&own, environment.colour)?;
    Ok(report::close(&closing, stdout_is_taken, &environment))
}

/// Outside a project, as with an archive of nextest's, it is where a project's would be.
fn find_scratch(environment: &mut Environment) {
    // Whatever keeps Cargo from answering, it will say itself when it runs.
    let found = match environment.flag_value("--manifest-path") {
        Some(manifest) => environment.ask_cargo_for_scratch(Some(manifest)),
        None => environment.scratch_folders(),
    };
    let in_target = |target| environment.working_folder.join(target).join("bdd");
    let scratch = environment.flag_value("--target-dir").map(in_target);
    let scratch = scratch.or(found.unwrap_or_default().into_iter().next());
    environment.scratch = Some(scratch.unwrap_or_else(|| in_target("target")));
}

/// Runs Cargo to its end. After a signal that is an error of the kind `Interrupted`.
fn wait_for(cargo: &mut Command) -> io::Result<ExitStatus> {
    let signals = Signals::default();
    signals.register()?;
    let mut child = cargo.spawn()?;
    while signals.received().is_none() {
        match child.try_wait()? {
            Some(status) if signals.received().is_none() => return Ok(status),
            _ => thread::sleep(POLL),
        }
    }
    // Ctrl-C has reached Cargo too, and a second signal would make nextest give up on its tests' clean-up.
    // So Cargo gets one from here only if it shows no sign of ending.
    for _ in 0..100 {
        if child.try_wait()?.is_some() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        thread::sleep(POLL);
    }
    terminate(&mut child)?;
    child.wait()?;
    Err(io::ErrorKind::Interrupted.into())
}

#[cfg(unix)]
#[allow(
    unsafe_code,
    reason = "the standard library can only kill a child outright"
)]
fn terminate(child: &mut Child) -> io::Result<()> {
    // SAFETY: the child has not been waited for, so the id is still its own.
    match unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGTERM) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[cfg(not(unix))]
fn terminate(child: &mut Child) -> io::Result<()> {
    child.kill()
}
