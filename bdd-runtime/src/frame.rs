//! The attempt that is running on this thread, and what steps may ask of it.
//!
//! Generated code finds the frame through a thread-local instead of being handed it. That keeps a
//! scenario's expansion down to the user's own calls, which is what makes rebuilds quick.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::private::Written;
use crate::progress::Progress;
use crate::protocol::Signature;
use crate::store::{Made, Store};
use crate::{
    Failure, Options, Outcome, Pipeline, Place, Problem, Scenario, Step, StepKind, lock, unwind,
};
use crate::{PlannedStep, Role};

thread_local! {
    static CURRENT: RefCell<Option<Rc<Frame>>> = const { RefCell::new(None) };
}

/// What a step, hook or constructor returned.
pub(crate) type Returned = Result<Option<Made>, Failure>;

pub(crate) struct Frame {
    pub(crate) pipeline: &'static Pipeline,
    /// `None` for what runs once per process.
    pub(crate) scenario: Option<Arc<Scenario>>,
    pub(crate) store: RefCell<Store>,
    pub(crate) returned: Cell<Option<Returned>>,
    /// The step whose shim is being called, if its text is to be written again from its arguments.
    pub(crate) calling: Cell<Option<(Role, Written, Signature)>>,
    /// The steps of a composite, from its shim to its function.
    pub(crate) opened: Cell<Option<Vec<PlannedStep>>>,
    /// The index after the last step of the body that is running: a background's, or the scenario's own.
    pub(crate) body_end: Cell<usize>,
    pub(crate) progress: Arc<Mutex<Progress>>,
}

impl Frame {
    /// Runs `work` in a new frame, inside the async executor's context.
    pub(crate) fn enter(
        pipeline: &'static Pipeline,
        scenario: Option<Arc<Scenario>>,
        progress: Arc<Mutex<Progress>>,
        mut work: impl FnMut(&Self),
    ) {
        let frame = Rc::new(Self {
            pipeline,
            scenario,
            store: RefCell::default(),
            returned: Cell::new(None),
            calling: Cell::new(None),
            opened: Cell::new(None),
            body_end: Cell::new(0),
            progress,
        });
        let outer = CURRENT.replace(Some(frame.clone()));
        if let Some(executor) = &pipeline.extensions.async_executor {
            let mut entered = false;
            let caught = unwind::catch(|| {
                executor.enter(&mut || {
                    entered = true;
                    work(&frame);
                })
            });
            let cause = match caught {
                Err(problem) => Some(problem.message),
                Ok(()) if !entered => Some("it ran nothing".to_owned()),
                Ok(()) => None,
            };
            if let Some(cause) = cause {
                let problem = pipeline.blame("async executor", executor.name(), cause);
                frame.implicit_step(StepKind::SetUp, || Err(problem));
            }
        } else {
            work(&frame);
        }
        CURRENT.set(outer);
    }

    /// Runs `work` in a frame that has no scenario, but attaches to this frame's running step.
    pub(crate) fn without_scenario<T>(
        &self,
        work: impl Fn(&Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut result = Err(Problem::failed("the async executor did not run it"));
        Self::enter(self.pipeline, None, self.progress.clone(), |frame| {
            result = work(frame)
        });
        result
    }

    pub(crate) fn try_current() -> Option<Rc<Self>> {
        // A thread that is ending may have lost its thread-locals.
        CURRENT.try_with(|frame| frame.borrow().clone()).ok()?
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
        if let Err(mut problem) = result {
            let has_executor = self.pipeline.extensions.async_executor.is_some();
            if let Some(help) = help_for(&problem.message, has_executor) {
                problem.message += &format!("\nhelp: {help}");
            }
            return Err(problem);
        }
        // An argument such as `{ return; }` can leave the call unmade.
        returned.ok_or_else(|| Problem::failed("the scenario returned before this step was called"))
    }

    /// Runs code that the user did not write as a step or a hook, but that could still fail.
    pub(crate) fn implicit_step(&self, kind: StepKind, work: impl FnOnce() -> Result<(), Problem>) {
        self.begin_implicit_step(kind);
        let result = work();
        self.progress().end(result);
    }

    pub(crate) fn begin_implicit_step(&self, kind: StepKind) {
        let place = self
            .scenario
            .as_ref()
            .map(|scenario| scenario.place.clone());
        self.progress()
            .begin(Step::around(kind, String::new(), place.unwrap_or_default()));
    }

    /// Changes the entry of the running step.
    pub(crate) fn amend(&self, change: impl FnOnce(&mut Step)) {
        if let Some(step) = self.progress().entries.last_mut() {
            change(step);
        }
    }
}

/// Advice on the panics of other crates that are about our set-up. No outcome depends on what a message says.
fn help_for(panic: &str, has_executor: bool) -> Option<&'static str> {
    if !has_executor && panic.contains("Tokio 1.x runtime") {
        Some("turn on the `tokio` feature of `bdd-story`")
    } else if panic.contains("`time::pause()` requires") {
        Some(
            "give the scenario `start_paused`, or in a document `@start_paused`, and remove this call",
        )
    } else if panic.contains("a global default trace dispatcher has already been set") {
        Some(
            "the `tracing` feature of `bdd-story` sets a subscriber after the `#[before_all]` hooks; \
             set your own in one of those, with `bdd::tracing::layer()` among its layers",
        )
    } else {
        None
    }
}

/// Whether a step or a hook is running on this thread.
pub fn is_in_step() -> bool {
    Frame::try_current().is_some()
}

/// The options of the scenario that is running on this thread. What runs once per process has none.
pub fn running_options() -> Option<Options> {
    Some(Frame::try_current()?.scenario.as_ref()?.options)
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
        excerpt: None,
    })
}
