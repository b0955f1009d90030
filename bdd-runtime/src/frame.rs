//! The attempt that is running on this thread, and what steps may ask of it.
//!
//! Generated code finds the frame through a thread-local instead of being handed it. That keeps a
//! scenario's expansion down to the user's own calls, which is what makes rebuilds quick.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Waker;
use std::time::{Instant, SystemTime};

use crate::store::{Made, Store};
use crate::{
    Attachment, Failure, Outcome, Place, Problem, Scenario, Session, Step, StepKind, lock, unwind,
};

thread_local! {
    static CURRENT: RefCell<Option<Rc<Frame>>> = const { RefCell::new(None) };
}

/// What a step, hook or constructor returned.
pub(crate) type Returned = Result<Option<Made>, Failure>;

pub(crate) struct Frame {
    pub(crate) session: &'static Session,
    /// `None` for what runs once per process.
    pub(crate) scenario: Option<Arc<Scenario>>,
    pub(crate) store: RefCell<Store>,
    pub(crate) returned: Cell<Option<Returned>>,
    progress: Arc<Mutex<Progress>>,
}

/// The part of a frame that the thread which watches a timeout can see.
#[derive(Default)]
pub(crate) struct Progress {
    /// Those that have begun. The last may be running.
    pub(crate) steps: Vec<Step>,
    /// How many of them are steps of the scenario.
    pub(crate) taken: usize,
    pub(crate) running_since: Option<Instant>,
    /// Set while an async step waits.
    pub(crate) waker: Option<Waker>,
    /// Set when time is up, and taken by the step that it ends.
    pub(crate) cancelled: Option<Problem>,
}

impl Progress {
    pub(crate) fn begin(&mut self, mut step: Step) {
        self.taken += usize::from(matches!(step.kind, StepKind::Step(_)));
        step.started = SystemTime::now();
        self.steps.push(step);
        self.running_since = Some(Instant::now());
    }

    /// Ends the running step, if there is one.
    pub(crate) fn end(&mut self, result: Result<(), Problem>) -> Outcome {
        let (Some(since), Some(step)) = (self.running_since.take(), self.steps.last_mut()) else {
            return Outcome::Passed;
        };
        step.duration = since.elapsed();
        match (result, self.cancelled.take()) {
            (_, Some(problem)) | (Err(problem), None) => step.fail(problem),
            (Ok(()), None) => step.outcome = Outcome::Passed,
        }
        let outcome = step.outcome;
        let unwritten = matches!(step.kind, StepKind::SetUp | StepKind::CleanUp);
        if unwritten && step.problem.is_none() && step.attachments.is_empty() {
            self.steps.pop();
        }
        outcome
    }

    /// Lists a step without running it.
    pub(crate) fn pass_over(&mut self, mut step: Step) {
        // As in Cucumber, a fault that is known beforehand shows after a failure, but not after a skip.
        if step.problem.is_some()
            && self
                .steps
                .iter()
                .any(|s| s.outcome == Outcome::Skipped && s.problem.is_some())
        {
            (step.outcome, step.problem) = (Outcome::Skipped, None);
        }
        self.begin(step);
        self.running_since = None;
    }

    pub(crate) fn pass_over_rest(&mut self, scenario: &Scenario) {
        for step in scenario.steps.iter().skip(self.taken) {
            self.pass_over(step.clone());
        }
    }

    pub(crate) fn all_passed(&self) -> bool {
        self.steps
            .iter()
            .all(|step| matches!(step.outcome, Outcome::Passed))
    }
}

impl Frame {
    /// Runs `work` in a new frame, with the async executor's context entered.
    pub(crate) fn enter(
        session: &'static Session,
        scenario: Option<Arc<Scenario>>,
        progress: Arc<Mutex<Progress>>,
        work: &mut dyn FnMut(&Self),
    ) {
        let frame = Rc::new(Self {
            session,
            scenario,
            store: RefCell::default(),
            returned: Cell::new(None),
            progress,
        });
        let outer = CURRENT.replace(Some(frame.clone()));
        let mut entered = false;
        let mut work = || {
            entered = true;
            work(&frame);
        };
        match &session.config.async_executor {
            None => work(),
            Some(executor) => {
                let result = unwind::catch(&mut || executor.enter(&mut work));
                if let Err(problem) = result.and(
                    entered
                        .then_some(())
                        .ok_or_else(|| Problem::failed("it ran nothing")),
                ) {
                    let fault = session.fault("async executor", executor.name(), &problem.message);
                    frame.unwritten(StepKind::SetUp, &mut || Err(Problem::failed(&fault)));
                }
            }
        }
        CURRENT.set(outer);
    }

    /// Runs `work` in a frame that has no scenario, but attaches to this frame's running step.
    pub(crate) fn apart<T>(
        &self,
        work: impl Fn(&Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut result = Err(Problem::failed("the async executor did not run it"));
        Self::enter(self.session, None, self.progress.clone(), &mut |frame| {
            result = work(frame)
        });
        result
    }

    pub(crate) fn try_current() -> Option<Rc<Self>> {
        CURRENT.with_borrow(Clone::clone)
    }

    #[track_caller]
    pub(crate) fn current(caller: &str) -> Rc<Self> {
        match Self::try_current() {
            Some(frame) => frame,
            None => panic!("{caller} works only in a step or a hook, on the scenario's own thread"),
        }
    }

    pub(crate) fn progress(&self) -> MutexGuard<'_, Progress> {
        lock(&self.progress)
    }

    /// Runs a shim, and takes what its function returned.
    pub(crate) fn call(&self, shim: &mut dyn FnMut()) -> Result<Returned, Problem> {
        let result = unwind::catch(shim);
        let returned = self.returned.take();
        match result {
            // An argument such as `{ return; }` can leave the call unmade.
            Ok(()) => returned.ok_or_else(|| {
                Problem::failed("the scenario returned before this step was called")
            }),
            Err(mut problem) => {
                if self.session.config.async_executor.is_none()
                    && problem.message.contains("Tokio 1.x runtime")
                {
                    problem
                        .message
                        .push_str("\nhelp: turn on the `tokio` feature of `bdd-story`");
                }
                Err(problem)
            }
        }
    }

    /// Runs code that is no step or hook, but could still fail.
    pub(crate) fn unwritten(&self, kind: StepKind, work: &mut dyn FnMut() -> Result<(), Problem>) {
        self.begin_unwritten(kind);
        let result = work();
        self.progress().end(result);
    }

    pub(crate) fn begin_unwritten(&self, kind: StepKind) {
        let place = self
            .scenario
            .as_ref()
            .map(|scenario| scenario.place.clone())
            .unwrap_or_default();
        self.progress()
            .begin(Step::around(kind, String::new(), place));
    }

    /// Changes the running step.
    pub(crate) fn amend(&self, change: impl FnOnce(&mut Step)) {
        if let Some(step) = self.progress().steps.last_mut() {
            change(step);
        }
    }
}

/// Adds a file, an image or any other data to the running step's report.
///
/// # Panics
/// Outside a step or a hook, and on a thread that one spawned.
#[track_caller]
pub fn attach(name: impl Into<String>, media_type: impl Into<String>, bytes: impl Into<Vec<u8>>) {
    let attachment = Attachment {
        name: name.into(),
        media_type: media_type.into().into(),
        bytes: bytes.into(),
    };
    Frame::current("`bdd::attach`").amend(|step| step.attachments.push(attachment));
}

/// Adds a line of text to the running step's report.
///
/// # Panics
/// Outside a step or a hook, and on a thread that one spawned.
#[track_caller]
pub fn log(text: impl Into<String>) {
    let line = Attachment {
        name: String::new(),
        media_type: Cow::Borrowed(Attachment::LOG),
        bytes: text.into().into(),
    };
    Frame::current("`bdd::log`").amend(|step| step.attachments.push(line));
}

/// Ends the scenario as skipped. The test does not fail, and the closing line counts it.
#[track_caller]
pub fn skip(why: impl Into<String>) -> ! {
    stop("`bdd::skip`", Outcome::Skipped, why.into())
}

/// Ends the scenario as pending, which fails the test.
#[track_caller]
pub fn pending(why: impl Into<String>) -> ! {
    stop("`bdd::pending`", Outcome::Pending, why.into())
}

#[track_caller]
fn stop(caller: &str, outcome: Outcome, message: String) -> ! {
    Frame::current(caller);
    unwind::raise(Problem {
        outcome,
        message,
        place: Some(Place::caller()),
        backtrace: None,
    })
}
