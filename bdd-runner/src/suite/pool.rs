//! Runs a suite on a few threads.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use bdd_reports::Holdings;
use bdd_runtime::console::{counted, plain};
use bdd_runtime::lock;

use super::{Error, Suite, Test};
use crate::Runner;
use crate::flags::RunFlags;
use crate::runner::Verdict;

/// How a test ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    Passed,
    Failed,
    /// It is ignored or was skipped, for this reason, which may be empty.
    Ignored(String),
    /// The run was stopped before its turn. The reports show it as skipped.
    NotRun,
    /// The tags that an extension gave it do not match.
    LeftOut,
}

/// A front end's view of a run. It is called from several threads.
pub trait Observer: Sync {
    fn started(&self, _test: &Test) {}

    /// It has been running for a minute. As in libtest, only a run on several threads says so.
    fn is_slow(&self, _test: &Test) {}

    /// `story` is empty unless the test failed, or passing stories are shown at once.
    fn ended(&self, test: &Test, ending: Ending, story: String, duration: Duration);
}

const SLOW: Duration = Duration::from_secs(60);

struct Pool<'a> {
    tests: &'a [Test],
    runner: &'static Runner,
    flags: &'a RunFlags,
    observer: &'a dyn Observer,
    next: AtomicUsize,
    /// When each running test began, by its index, until it has been called slow.
    began: Mutex<HashMap<usize, Instant>>,
    not_run: AtomicUsize,
    left_out: AtomicUsize,
}

impl Runner {
    /// How many scenarios run at a time, if there are that many.
    pub fn threads(&self, flags: &RunFlags, scenarios: usize) -> usize {
        // In one folder, a scenario may rely on what an earlier one left.
        #[cfg(feature = "commands")]
        if self.commands.settings().exec_dir.is_some() {
            return 1;
        }
        flags.threads_for(scenarios)
    }
}

impl Suite {
    /// Runs the tests. Once the runner is stopped, as by `--fail-fast`, no other starts, and the run fails.
    ///
    /// It is an error if the tags turn out to select nothing.
    pub fn run(
        &self,
        runner: &'static Runner,
        flags: &RunFlags,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        runner.leave_out(self.left_out);
        // A process of nextest's has read only the document of its own test.
        if runner.environment.is_under_nextest() {
            runner.reporter.hold_also(Holdings {
                scenarios: self.tests.len(),
                ignored: Vec::new(),
            });
        } else {
            runner.reporter.hold_also(self.holdings.clone());
        }
        let pool = Pool {
            tests: &self.tests,
            runner,
            flags,
            observer,
            next: AtomicUsize::new(0),
            began: Mutex::default(),
            not_run: AtomicUsize::new(0),
            left_out: AtomicUsize::new(0),
        };
        let threads = runner.threads(flags, self.tests.len());
        if threads > 1 {
            pool.work_on(threads);
        }
        // This also does all of the work if the system has no thread to give.
        pool.work();

        match pool.not_run.into_inner() {
            0 => {}
            count => runner.fail(format!(
                "the run was stopped early, so {} did not run",
                counted(count, "scenario")
            )),
        }
        let left_out = pool.left_out.into_inner();
        if self.tags_must_match
            && left_out > 0
            && left_out
                == self
                    .tests
                    .iter()
                    .filter(|test| test.ignored.is_none())
                    .count()
        {
            return Err(Error::NothingTagged(runner.tags.to_string()));
        }
        Ok(())
    }
}

impl Pool<'_> {
    /// Starts the workers, and watches for slow tests until all have ended.
    fn work_on(&self, threads: usize) {
        // Nothing is sent. The channel closes when the last worker has dropped its end.
        let (working, all_ended) = mpsc::channel::<Infallible>();
        thread::scope(|scope| {
            for working in vec![working; threads] {
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    self.work();
                    drop(working);
                });
            }
            while all_ended.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                for (index, _) in lock(&self.began).extract_if(|_, began| began.elapsed() >= SLOW) {
                    self.observer.is_slow(&self.tests[index]);
                }
            }
        });
    }

    fn work(&self) {
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            let Some(test) = self.tests.get(index) else {
                return;
            };
            self.observer.started(test);
            let began = Instant::now();
            lock(&self.began).insert(index, began);
            let (ending, story) = self.run(test);
            lock(&self.began).remove(&index);
            self.observer.ended(test, ending, story, began.elapsed());
        }
    }

    /// Returns how the test ended, and its story.
    fn run(&self, test: &Test) -> (Ending, String) {
        if let Some(reason) = test.ignored {
            return (Ending::Ignored(reason.to_owned()), String::new());
        }
        let stopped = self.runner.is_stopped();
        let mut scenario = test.scenario(self.runner, self.flags);
        if stopped {
            scenario.pass_over();
        }
        let (verdict, mut story) = self.runner.run(scenario);
        let ending = match verdict {
            Verdict::LeftOut => {
                self.left_out.fetch_add(1, Relaxed);
                Ending::LeftOut
            }
            Verdict::Failed(reason) => {
                if self.flags.fail_fast {
                    self.runner.stop();
                }
                if story.is_empty() {
                    story = plain(&reason);
                }
                Ending::Failed
            }
            _ if stopped => {
                self.not_run.fetch_add(1, Relaxed);
                Ending::NotRun
            }
            Verdict::Passed => Ending::Passed,
            Verdict::Skipped(_) if test.has_no_steps() => {
                Ending::Ignored("it has no steps".to_owned())
            }
            Verdict::Skipped(_) if self.flags.dry_run => Ending::Ignored("dry run".to_owned()),
            Verdict::Skipped(reason) => {
                Ending::Ignored(reason.unwrap_or_else(|| "skipped".to_owned()))
            }
        };
        (ending, story)
    }
}
