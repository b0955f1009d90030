//! Runs a suite on a few threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use bdd_runtime::console::counted;
use bdd_runtime::lean::Listed;
use bdd_runtime::{Session, Verdict};

use super::{Refusal, Settings, Suite, Test, stories};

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

    /// `story` is empty unless the test failed, or [`Stories`](super::Stories) tells all at once.
    fn ended(&self, test: &Test, ending: Ending, story: String, duration: Duration);
}

const SLOW: Duration = Duration::from_secs(60);

struct Pool<'a> {
    tests: &'a [Test],
    session: &'static Session,
    settings: &'a Settings,
    observer: &'a dyn Observer,
    stop: &'a AtomicBool,
    next: AtomicUsize,
    not_run: AtomicUsize,
    left_out: AtomicUsize,
}

impl Suite {
    /// Runs the tests. Once `stop` is set, by the caller or by `--fail-fast`, no other starts, and the run fails.
    ///
    /// It is an error if the tags turn out to select nothing.
    pub fn run(
        &self,
        session: &'static Session,
        settings: &Settings,
        threads: usize,
        observer: &dyn Observer,
        stop: &AtomicBool,
    ) -> Result<(), Refusal> {
        session.leave_out(self.left_out);
        let [next, not_run, left_out] = [0; 3].map(AtomicUsize::new);
        let pool = Pool {
            tests: &self.tests,
            session,
            settings,
            observer,
            stop,
            next,
            not_run,
            left_out,
        };
        pool.work_on(threads);

        match pool.not_run.into_inner() {
            0 => {}
            count => session.fail(&format!(
                "the run was stopped early, so {} did not run",
                counted(count, "scenario")
            )),
        }
        let left_out = pool.left_out.into_inner();
        if left_out > 0
            && left_out
                == self
                    .tests
                    .iter()
                    .filter(|test| test.ignored.is_none())
                    .count()
        {
            return Err(Refusal::NothingTagged(session.config().tags.to_string()));
        }
        Ok(())
    }
}

impl Pool<'_> {
    fn work_on(&self, threads: usize) {
        // For each thread, one more than the index of its test, or zero.
        let current = (0..threads).map(|_| AtomicUsize::new(0)).listed();
        let (working, watcher) = (AtomicUsize::new(0), thread::current());
        let work = |current: &AtomicUsize| {
            while let index = self.next.fetch_add(1, Relaxed)
                && let Some(test) = self.tests.get(index)
            {
                current.store(index + 1, Relaxed);
                self.run(test);
            }
            current.store(0, Relaxed);
        };
        thread::scope(|scope| {
            for current in current.iter().filter(|_| threads > 1) {
                let shift = Shift::begin(&working, &watcher);
                // If the system has no more threads to give, those that there are do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    let _shift = shift;
                    work(current);
                });
            }
            let mut seen = vec![(0, None); threads];
            while working.load(Relaxed) > 0 {
                thread::park_timeout(Duration::from_secs(1));
                for (current, (test, since)) in current.iter().zip(&mut seen) {
                    let current = current.load(Relaxed);
                    if std::mem::replace(test, current) != current {
                        *since = (current > 0).then(Instant::now);
                    } else if since.take_if(|since| since.elapsed() >= SLOW).is_some() {
                        self.observer.is_slow(&self.tests[current - 1]);
                    }
                }
            }
        });
        work(&current[0]);
    }

    fn run(&self, test: &Test) {
        self.observer.started(test);
        if let Some(reason) = test.ignored {
            return self.observer.ended(
                test,
                Ending::Ignored(reason.to_owned()),
                String::new(),
                Duration::ZERO,
            );
        }
        let (clock, stopped) = (Instant::now(), self.stop.load(Relaxed));
        let mut scenario = test.scenario(self.settings);
        if stopped {
            scenario.pass_over();
        }
        let verdict = self.session.run(scenario);
        let stories::Told {
            mut story,
            why_skipped,
        } = stories::take();
        let ending = match verdict {
            Verdict::LeftOut => {
                self.left_out.fetch_add(1, Relaxed);
                Ending::LeftOut
            }
            Verdict::Failed(reason) => {
                self.stop.fetch_or(self.settings.fail_fast, Relaxed);
                if story.is_empty() {
                    story = super::plain(&reason);
                }
                Ending::Failed
            }
            _ if stopped => {
                self.not_run.fetch_add(1, Relaxed);
                Ending::NotRun
            }
            Verdict::Passed => Ending::Passed,
            Verdict::Skipped if test.has_no_steps() => {
                Ending::Ignored("it has no steps".to_owned())
            }
            Verdict::Skipped if self.settings.dry_run => Ending::Ignored("dry run".to_owned()),
            Verdict::Skipped => {
                Ending::Ignored(why_skipped.unwrap_or_else(|| "skipped".to_owned()))
            }
        };
        self.observer.ended(test, ending, story, clock.elapsed());
    }
}

/// Counts a thread as working until it ends, however it does.
struct Shift<'a>(&'a AtomicUsize, &'a Thread);

impl<'a> Shift<'a> {
    fn begin(working: &'a AtomicUsize, watcher: &'a Thread) -> Self {
        working.fetch_add(1, Relaxed);
        Self(working, watcher)
    }
}

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
        self.1.unpark();
    }
}
