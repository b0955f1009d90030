//! The start of a test binary's part in the run, before `main`.
//!
//! Its first scenario would be too late: a plain test may end the process, or move it to another folder, before that.

#![allow(
    unsafe_code,
    reason = "the standard library cannot run code before `main`"
)]

use std::env;
use std::sync::Mutex;

use bdd_reports::{Holdings, Ignored, Reporter, Reports};
use bdd_runtime::{Record, lock, registry};
use linkme::distributed_slice;

use crate::environment::{PARENT_BINARY, is_test_binary};
use crate::{Environment, exit, libtest};

/// Has a `true` in a binary whose `main` is `bdd::main!`, and so starts its run by itself.
#[distributed_slice]
pub static BDD_MAIN: [bool];

// An empty list breaks some linkers.
#[distributed_slice(BDD_MAIN)]
static NO_MAIN: bool = false;

/// What the start of the process leaves for its runner.
pub(crate) struct Start {
    pub(crate) environment: Environment,
    /// `None` unless the process is to run tests under libtest.
    pub(crate) reporter: Option<Reporter>,
}

static START: Mutex<Option<Start>> = Mutex::new(None);

impl Start {
    /// `None` in a program that is no test binary, or once it has been taken.
    pub(crate) fn take() -> Option<Self> {
        lock(&START).take()
    }

    /// The same, or else the environment as it is now.
    pub(crate) fn take_or_read() -> Self {
        Self::take().unwrap_or_else(|| Self {
            environment: Environment::of_test(),
            reporter: None,
        })
    }
}

ctor::declarative::ctor! {
    #[ctor(unsafe)]
    fn before_main() {
        begin();
    }
}

fn begin() {
    let binary = env::current_exe().unwrap_or_default();
    let has_main = BDD_MAIN.contains(&true);
    #[cfg(feature = "documents")]
    if !has_main && crate::editor::serve::is_asked() {
        crate::editor::serve::serve(None, None);
    }
    let is_test = is_test_binary(&binary.file_stem().unwrap_or_default().to_string_lossy());
    // With musl, the arguments are not known before `main`.
    if !(has_main || is_test || registry::plans().next().is_some()) || env::args_os().len() == 0 {
        return;
    }
    let environment = Environment::of_test();
    // SAFETY: there is no other thread before `main`.
    unsafe { env::set_var(PARENT_BINARY, &binary) };

    let runs_no_test = ["--list", "--bench", "--help", "-h"]
        .iter()
        .any(|flag| environment.has_flag(flag));
    let stays_out = has_main || runs_no_test || environment.is_no_part_of_a_run();
    #[cfg(feature = "tokio")]
    if !(has_main || runs_no_test) {
        crate::tokio::starter::start();
    }
    let reporter =
        (!stays_out && exit::on_exit(libtest::finish).is_ok()).then(|| join(&environment));
    *lock(&START) = Some(Start {
        environment,
        reporter,
    });
}

/// Joins the run with the reports that the environment chooses. The first scenario shows what is wrong with those.
fn join(environment: &Environment) -> Reporter {
    let mut reports = Reports::default();
    let _ = environment.choose_reports(&mut reports);
    let _ = reports.drop_faulty();
    let mut reporter = Reporter::new(environment.process());
    let _ = reporter.choose(reports);
    reporter.hold(|| holdings(environment));
    reporter
}

/// The scenarios in this binary's code.
fn holdings(environment: &Environment) -> Holdings {
    // With these, an ignored scenario that does not run was not asked for.
    let runs_ignored =
        environment.has_flag("--ignored") || environment.has_flag("--include-ignored");
    let mut holdings = Holdings::default();
    for plan in registry::plans() {
        for _ in 0..plan.tests() {
            holdings.add(plan.file(), plan.line());
        }
        if let Some(reason) = plan.details.ignored {
            holdings.ignored.extend((0..plan.tests()).map(|row| {
                Ignored {
                    name: plan.test_name(row),
                    file: plan.file().to_owned(),
                    reason: reason.to_owned(),
                    record: (!runs_ignored)
                        .then(|| plan.lower_unconfigured(row).ok())
                        .flatten()
                        .map(Record::unstarted),
                }
            }));
        }
    }
    holdings
}
