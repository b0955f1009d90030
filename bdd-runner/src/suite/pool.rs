//! Runs a suite on a few threads.

use std::collections::HashMap;

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};

use std::thread::{self, Thread};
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

/// How many scenarios run at a time by default, if nearly all are waiting.
const MOST_WAITING: usize = 64;

/// How many scenarios may run at a time.
#[derive(Clone, Copy)]
struct Limits {
    /// Not counting those that wait on a future.
    busy: usize,
    total: usize,
}

struct Pool<'a> {
    tests: &'a [Test],
    runner: &'static Runner,
    flags: &'a RunFlags,
    observer: &'a dyn Observer,
    limits: Limits,
    workers: AtomicUsize,
    next: AtomicUsize,
    /// When each running test began, by its index, until it has been called slow.
    began: Mutex<HashMap<usize, Instant>>,
    not_run: AtomicUsize,
    left_out: AtomicUsize,
}

impl Runner {
    /// How many scenarios that do not wait run at a time, if there are that many.
    pub fn threads(&self, flags: &RunFlags, scenarios: usize) -> usize {
        self.limits(flags, scenarios).busy
    }

    fn limits(&self, flags: &RunFlags, scenarios: usize) -> Limits {
        let stated = flags.threads.map(NonZero::get).or(self.threads);
        // In one folder, a scenario may rely on what an earlier one left.
        #[cfg(feature = "commands")]
        let stated = self
            .commands
            .settings()
            .exec_dir
            .as_ref()
            .map_or(stated, |_| Some(1));
        let busy = stated.unwrap_or_else(|| flags.threads_for(scenarios));
        Limits {
            busy,
            total: stated.unwrap_or(busy.max(MOST_WAITING)).min(scenarios),
        }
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
        // A process of nextest's has read only the document of its own test, unless that is a plain one.
        if runner.environment.is_under_nextest() && !runner.under_libtest {
            runner
                .reporter
                .hold_also(Holdings::at(self.tests.iter().map(Test::place)));
        } else {
            runner.reporter.hold_also(self.holdings.clone());
        }
        let pool = Pool {
            tests: &self.tests,
            runner,
            flags,
            observer,
            limits: runner.limits(flags, self.tests.len()),
            workers: AtomicUsize::new(0),
            next: AtomicUsize::new(0),
            began: Mutex::default(),
            not_run: AtomicUsize::new(0),
            left_out: AtomicUsize::new(0),
        };
        if pool.limits.total > 1 {
            pool.supervise();
        }
        // This also does all of the work if the system has no thread to give.
        while pool.run_next() {}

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
    /// Starts a worker whenever there is room for one, and watches for slow tests until all have ended.
    fn supervise(&self) {
        let supervisor = thread::current();
        self.runner.pipeline.waiting.watch();
        thread::scope(|scope| {
            loop {
                let mut can_spawn = true;
                while can_spawn && self.has_room() {
                    let worker = Worker::new(self, &supervisor);
                    can_spawn = thread::Builder::new()
                        .spawn_scoped(scope, move || worker.work())
                        .is_ok();
                }
                if self.workers.load(SeqCst) == 0 && !(can_spawn && self.has_room()) {
                    return;
                }
                thread::park_timeout(Duration::from_secs(1));
                for (index, _) in lock(&self.began).extract_if(|_, began| began.elapsed() >= SLOW) {
                    self.observer.is_slow(&self.tests[index]);
                }
            }
        });
    }

    fn has_room(&self) -> bool {
        self.next.load(Relaxed) < self.tests.len()
            && self.workers.load(SeqCst) < self.limits.total
            && self.busy() < self.limits.busy
    }

    /// How many workers are not waiting on a future.
    fn busy(&self) -> usize {
        let waiting = self.runner.pipeline.waiting.count();
        self.workers.load(SeqCst).saturating_sub(waiting)
    }

    /// Runs the next test, if one is left.
    fn run_next(&self) -> bool {
        let index = self.next.fetch_add(1, Relaxed);
        let Some(test) = self.tests.get(index) else {
            return false;
        };
        self.observer.started(test);
        let began = Instant::now();
        lock(&self.began).insert(index, began);
        let (ending, story) = self.run(test);
        lock(&self.began).remove(&index);
        self.observer.ended(test, ending, story, began.elapsed());
        true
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
                // Under libtest, the runner has printed the story.
                if story.is_empty() && !self.runner.under_libtest {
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

/// A thread's place in the pool. The supervisor hears when it is given up.
struct Worker<'a> {
    pool: &'a Pool<'a>,
    supervisor: &'a Thread,
}

impl<'a> Worker<'a> {
    fn new(pool: &'a Pool<'a>, supervisor: &'a Thread) -> Self {
        pool.workers.fetch_add(1, SeqCst);
        Self { pool, supervisor }
    }

    /// Runs tests until none is left, or until so many have stopped waiting that the cores are taken.
    fn work(self) {
        while self.pool.run_next() && self.pool.busy() <= self.pool.limits.busy {}
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.pool.workers.fetch_sub(1, SeqCst);
        self.supervisor.unpark();
    }
}
