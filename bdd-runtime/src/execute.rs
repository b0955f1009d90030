//! Runs one attempt at a scenario: hooks, steps, hooks, and the dropping of its state.
//!
//! The functions on the way to a step are small, since unoptimised frames are large. libtest starts a thread for each
//! test, and one that goes beyond the 16 KiB of stack that glibc keeps mapped pays a page fault and a TLB flush.

use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime};

use crate::frame::{Frame, Progress, Returned};
use crate::scenario::Body;
use crate::store::Made;
use crate::{
    Attempt, Outcome, Passed, Problem, Role, Scenario, Session, State, Step, StepExecutor,
    StepKind, StepResult, lock, timeout, unwind,
};

pub(crate) fn attempt(session: &'static Session, scenario: &Arc<Scenario>) -> Attempt {
    let (started, clock) = (SystemTime::now(), Instant::now());
    // One more than the steps, for the clean-up that is listed while it runs.
    let steps = Vec::with_capacity(scenario.steps.len() + 1);
    let progress = Arc::new(Mutex::new(Progress {
        steps,
        ..Progress::default()
    }));
    let run = {
        let (scenario, progress) = (scenario.clone(), progress.clone());
        move || {
            Frame::enter(session, Some(scenario.clone()), progress, &mut |frame| {
                frame.run(&scenario)
            })
        }
    };
    let mut progress = match scenario.options.timeout.or(session.config.timeout) {
        Some(limit) => timeout::watch(limit, scenario, &progress, Box::new(run)),
        None => {
            run();
            std::mem::take(&mut *lock(&progress))
        }
    };
    progress.pass_over_rest(scenario);
    progress.steps.shrink_to_fit();
    Attempt {
        steps: progress.steps,
        started,
        duration: clock.elapsed(),
    }
}

/// An attempt in which nothing runs, because of `obstacles` or in a dry run.
pub(crate) fn not_attempted(scenario: &Scenario, obstacles: Vec<Step>) -> Attempt {
    let mut progress = Progress {
        steps: obstacles,
        ..Progress::default()
    };
    progress.steps.reserve_exact(scenario.steps.len());
    progress.pass_over_rest(scenario);
    Attempt {
        steps: progress.steps,
        started: SystemTime::now(),
        duration: Default::default(),
    }
}

impl Frame {
    fn run(&self, scenario: &Scenario) {
        let (before, after) = self.session.hooks.around(scenario);
        for hook in before {
            if self.progress().all_passed() {
                self.run_hook(hook);
            } else {
                self.progress().pass_over(hook.step.clone());
            }
        }
        if self.progress().all_passed() {
            match &scenario.body {
                Body::Calls(call, first) => {
                    self.run_steps(scenario, &mut |index| call(first + index))
                }
                Body::Made(call) => self.run_steps(scenario, &mut |index| call(index)),
                Body::Whole(body) => self.run_whole(scenario, *body),
                Body::Gone => self.unwritten(StepKind::SetUp, &mut || {
                    Err(Problem::failed("this scenario has no body"))
                }),
            }
        }
        self.progress().pass_over_rest(scenario);
        for hook in after {
            let outcome = self
                .progress()
                .steps
                .iter()
                .map(|step| step.outcome)
                .max()
                .unwrap_or(Outcome::Passed);
            self.keep(
                Made {
                    kind: Outcome::KIND,
                    value: Box::new(outcome),
                },
                None,
            )
            .expect("an outcome has no `Drop`");
            if hook.step.needs.iter().all(|need| self.has(&need.kind)) {
                self.run_hook(hook);
            }
        }
        self.drop_each(&mut || {
            let last = self.store.borrow_mut().pop();
            last.is_some()
        });
    }

    /// Calls `drop_last` until it has nothing left to drop, also past a `Drop` that panics.
    pub(crate) fn drop_each(&self, drop_last: &mut dyn FnMut() -> bool) {
        let mut more = true;
        while more {
            self.unwritten(StepKind::CleanUp, &mut || {
                unwind::catch(&mut || {
                    while more {
                        more = drop_last();
                    }
                })
            });
        }
    }

    pub(crate) fn run_steps(&self, scenario: &Scenario, call: &mut dyn FnMut(usize)) {
        let keep_going = scenario.options.keep_going || self.session.config.keep_going;
        let mut only_thens = false;
        for (index, step) in scenario.steps.iter().enumerate() {
            let is_then = matches!(step.kind, StepKind::Step(Role::Then));
            if step.problem.is_some() || (only_thens && !is_then) {
                break;
            }
            self.progress().begin(step.clone());
            let result = self.through(&self.session.config.step_executors, step, &mut || {
                call(index)
            });
            let mut progress = self.progress();
            let out_of_time = progress.cancelled.is_some();
            match progress.end(result.map(drop)) {
                Outcome::Passed => {}
                Outcome::Failed if keep_going && is_then && !out_of_time => only_thens = true,
                _ => break,
            }
        }
        self.progress().pass_over_rest(scenario);
    }

    /// Runs a step inside the layers that the configuration put around it.
    fn through(
        &self,
        layers: &[Box<dyn StepExecutor>],
        step: &Step,
        shim: &mut dyn FnMut(),
    ) -> StepResult {
        match layers {
            [] => self.perform(step, shim).map(|()| Passed(())),
            [layer, inner @ ..] => {
                self.inside(&**layer, step, &mut || self.through(inner, step, shim))
            }
        }
    }

    fn inside(
        &self,
        layer: &dyn StepExecutor,
        step: &Step,
        inner: &mut dyn FnMut() -> StepResult,
    ) -> StepResult {
        let (mut result, mut failure) = (None, None);
        let mut next = || {
            let result = inner();
            if let Err(problem) = &result
                && problem.outcome.is_failure()
            {
                failure = Some(problem.clone());
            }
            result
        };
        let caught = unwind::catch(&mut || result = Some(layer.execute(step, &mut next)));
        let fault = match (caught, result) {
            // A skip proves nothing, so the failure before it stands.
            (Err(problem), _) | (_, Some(Err(problem))) if problem.outcome == Outcome::Skipped => {
                return Err(failure.unwrap_or(problem));
            }
            (Err(problem), _) => problem,
            (_, Some(Err(problem))) if problem.outcome == Outcome::Passed => Problem::failed(
                format!("it called this problem a pass: {}", problem.message),
            ),
            (Ok(()), result) => return result.expect("the layer returned"),
        };
        let message = self
            .session
            .fault("step executor", layer.name(), &fault.message);
        Err(Problem {
            outcome: Outcome::Failed,
            message,
            ..fault
        })
    }

    /// Provides a step's state, calls it, and stores what it returns.
    pub(crate) fn perform(&self, step: &Step, shim: &mut dyn FnMut()) -> Result<(), Problem> {
        self.provide(&step.needs, step.role())?;
        self.call(shim)
            .and_then(|returned| self.accept(step, returned))
    }

    fn accept(&self, step: &Step, returned: Returned) -> Result<(), Problem> {
        match (returned, step.expects_error) {
            (Ok(None), false) => Ok(()),
            (Ok(Some(made)), false) => self.keep(made, step.role()),
            (Err(failure), false) => Err(failure.into()),
            (Err(failure), true) => self.keep(
                Made {
                    kind: crate::Failure::KIND,
                    value: Box::new(failure),
                },
                None,
            ),
            (Ok(mut made), true) => {
                unwind::catch(&mut || drop(made.take()))?;
                Err(Problem::failed(
                    "this step was expected to return an `Err`, but it succeeded",
                ))
            }
        }
    }

    /// Runs a body that announces its steps. Whatever is running when it ends gets its result.
    fn run_whole(&self, scenario: &Scenario, body: fn(usize)) {
        self.begin_unwritten(StepKind::SetUp);
        let row = scenario
            .example
            .as_ref()
            .map_or(0, |example| example.number - 1);
        let mut shim = || {
            body(row);
            // A body that returns nothing has no shim to say so.
            self.returned.set(self.returned.take().or(Some(Ok(None))));
        };
        let result = self
            .call(&mut shim)
            .and_then(|returned| returned.map(drop).map_err(Problem::from));
        let mut progress = self.progress();
        let early = result.is_ok() && progress.taken < scenario.steps.len();
        progress.end(if early {
            Err(Problem::failed(
                "the scenario returned before its last step",
            ))
        } else {
            result
        });
    }
}
