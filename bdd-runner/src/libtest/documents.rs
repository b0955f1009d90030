//! `bdd::documents`: a suite of documents as one test of the standard harness.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use bdd_runtime::console::{counted, plain};
use bdd_runtime::lock;

use super::Runnable;
use crate::editor::claim;
use crate::flags::RunFlags;
use crate::suite::{Ending, Error, Ignored, Observer, Roots, Selection, Suite, Test};
use crate::{Environment, Runner};

/// Held while a suite runs. Each has a pool of threads, and two at once would pass the limit on scenarios.
static RUNNING: Mutex<()> = Mutex::new(());

/// The documents in a file or folder, for [`run`](super::run).
#[derive(Clone, Debug)]
#[must_use = "documents run only when they are given to `bdd::run`"]
pub struct Documents {
    path: String,
}

/// Names a document, or a folder of them, for [`run`](super::run). A relative path starts at the package.
pub fn documents(path: impl AsRef<Path>) -> Documents {
    Documents {
        path: path.as_ref().to_string_lossy().into_owned(),
    }
}

impl Runnable for Documents {
    fn run_in(self, runner: &'static Runner) {
        // The step's turn would keep a `serial` scenario waiting for ever.
        if bdd_runtime::is_in_step() {
            panic!("a step or hook cannot run documents\nhelp: call `bdd::run` from a `#[test]`");
        }
        let environment = &runner.environment;
        let roots = Roots::of_package(environment, &[&self.path]);
        claim::leave(environment, &roots);
        let (selection, flags) = libtest_options(environment);
        let _running = lock(&RUNNING);
        let suite = Suite::find(runner, &roots, &selection, &flags, |_| true)
            .unwrap_or_else(|errors| refuse(runner, errors));
        let failures = Failures::default();
        if let Err(error) = suite.run(runner, &flags, &failures) {
            refuse(runner, vec![error]);
        }
        if let Some(summary) = failures.summary(suite.tests.len()) {
            print!("{}", plain(&summary));
            super::fail(summary);
        }
        // libtest would show a pass, since a test cannot say that it was skipped.
        if suite.filtered_out == 0 && suite.tests.iter().all(Test::has_no_steps) {
            refuse(runner, vec![Error::NoSteps(self.path)]);
        }
    }
}

/// What libtest's own options mean for the scenarios inside a test. Its filters are for the names of tests.
fn libtest_options(environment: &Environment) -> (Selection, RunFlags) {
    let mut selection = Selection::default();
    if environment.has_flag("--include-ignored") {
        selection.ignored = Ignored::Run;
    }
    let mut flags = RunFlags::default();
    // libtest has refused a count that is no number.
    flags.threads = environment
        .flag_value("--test-threads")
        .or_else(|| environment.variable("RUST_TEST_THREADS")?.to_str())
        .and_then(|count| count.parse().ok());
    (selection, flags)
}

/// Fails the test, and the run with its reports.
fn refuse(runner: &Runner, errors: Vec<Error>) -> ! {
    let messages: Vec<_> = errors.iter().map(ToString::to_string).collect();
    runner.refuse(errors);
    super::refuse(messages.join("\nerror: "))
}

/// The file, line and title of each scenario that failed.
#[derive(Default)]
struct Failures(Mutex<Vec<(String, u32, String)>>);

impl Observer for Failures {
    fn ended(&self, test: &Test, ending: Ending, story: String, _: Duration) {
        print!("{story}");
        if matches!(ending, Ending::Failed | Ending::NotRun) {
            let (file, line) = test.place();
            lock(&self.0).push((file.to_owned(), line, test.title()));
        }
    }
}

impl Failures {
    /// Lists them in the order of the documents, if there are any.
    fn summary(&self, total: usize) -> Option<String> {
        let mut failures = lock(&self.0);
        if failures.is_empty() {
            return None;
        }
        failures.sort();
        let mut text = format!(
            "{} of {} failed:",
            failures.len(),
            counted(total, "scenario")
        );
        for (file, line, title) in failures.iter() {
            text += &format!("\n    {file}:{line}: {title}");
        }
        Some(text)
    }
}
