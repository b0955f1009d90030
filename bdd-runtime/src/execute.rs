//! Runs one attempt at a scenario: hooks, steps, hooks, and the dropping of its state.

use std::mem;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use crate::frame::Frame;
use crate::progress::Progress;
use crate::scenario::Body;
use crate::state::Need;
use crate::store::Made;
use crate::{
    Attempt, Outcome, Passed, Pipeline, PlannedStep, Problem, Role, Scenario, Step, StepExecutor,
    StepKind, StepResult, lock, log, timeout, unwind,
};

pub(crate) fn attempt(pipeline: &'static Pipeline, scenario: &Arc<Scenario>) -> Attempt {
    let started = SystemTime::now();
    let clock = Instant::now();
    let progress = Arc::new(Mutex::new(Progress::default()));
    let run = {
        let scenario = scenario.clone();
        let progress = progress.clone();
        move || {
            Frame::enter(pipeline, Some(scenario.clone()), progress, |frame| {
                frame.run(&scenario)
            })
        }
    };
    let mut progress = match scenario.options.timeout.or(pipeline.defaults.timeout) {
        Some(limit) => timeout::watch(limit, scenario, &progress, run),
        None => {
            run();
            mem::take(&mut *lock(&progress))
        }
    };
    progress.pass_over_rest(scenario);
    log::add_shared(&mut progress.entries);
    // Every record is kept until the run ends.
    progress.entries.shrink_to_fit();
    Attempt {
        steps: progress.entries,
        started,
        duration: clock.elapsed(),
    }
}

/// An attempt in which nothing runs: a dry run, or one that `failed_hooks` kept from starting.
pub(crate) fn not_attempted(scenario: &Scenario, failed_hooks: Vec<Step>) -> Attempt {
    let mut progress = Progress::default();
    progress.entries = failed_hooks;
    progress.pass_over_rest(scenario);
    Attempt {
        steps: progress.entries,
        started: SystemTime::now(),
        duration: Duration::ZERO,
    }
}

impl Frame {
    fn run(&self, scenario: &Scenario) {
        let hooks = &self.pipeline.hooks;
        for variant in &scenario.variants {
            self.implicit_step(StepKind::SetUp, || {
                self.perform(&[], None, false, &mut || (variant.make)())
            });
        }
        for hook in hooks.around(StepKind::Before, scenario) {
            if self.progress().outcome() == Outcome::Passed {
                self.run_hook(hook);
            } else {
                self.progress().pass_over(hook.entry.clone());
            }
        }
        if self.progress().outcome() == Outcome::Passed {
            self.run_body(scenario);
        }
        self.progress().pass_over_rest(scenario);
        for hook in hooks.around(StepKind::After, scenario) {
            let outcome = self.progress().outcome();
            self.keep(Made::new(outcome), None)
                .expect("an outcome has no `Drop`");
            if hook.needs.iter().all(|need| self.has(&need.kind)) {
                self.run_hook(hook);
            }
        }
        self.drop_each(|| self.store.borrow_mut().pop());
    }

    fn run_body(&self, scenario: &Scenario) {
        for background in &scenario.backgrounds {
            self.run_whole(background.end, &[], || (background.run)(0));
            if self.progress().outcome() != Outcome::Passed {
                return;
            }
        }
        let own = &scenario.steps[self.progress().steps_begun..];
        match &scenario.body {
            Some(Body::Calls { call, first }) => {
                self.run_steps(own, &mut |index| call(first + index))
            }
            Some(Body::Closure(call)) => self.run_steps(own, &mut |index| call(index)),
            Some(Body::Whole(body)) => {
                let row = scenario
                    .example
                    .as_ref()
                    .map_or(0, |example| example.number - 1);
                let needs = scenario.state.map_or(&[][..], |state| state.needs);
                self.run_whole(scenario.steps.len(), needs, || body(row));
            }
            None => self.implicit_step(StepKind::SetUp, || {
                Err(Problem::failed("this scenario has no body"))
            }),
        }
    }

    /// Drops each value that `next` gives, also after a `Drop` that panics.
    pub(crate) fn drop_each<T>(&self, mut next: impl FnMut() -> Option<T>) {
        let mut done = false;
        while !done {
            self.implicit_step(StepKind::CleanUp, || {
                unwind::catch(|| {
                    while let Some(value) = next() {
                        drop(value);
                    }
                    done = true;
                })
            });
        }
    }

    /// Runs the steps in turn, and lists those that it does not reach. `call` calls the shim of the step with an index.
    pub(crate) fn run_steps(&self, steps: &[PlannedStep], call: &mut dyn FnMut(usize)) {
        let keep_going = self.pipeline.defaults.keep_going
            || self
                .scenario
                .as_ref()
                .is_some_and(|scenario| scenario.options.keep_going);
        let mut only_thens = false;
        let mut begun = 0;
        for (index, step) in steps.iter().enumerate() {
            let is_then = step.role == Role::Then;
            if step.obstacle.is_some() || (only_thens && !is_then) {
                break;
            }
            begun += 1;
            self.progress().begin(step.entry());
            let mut shim = || {
                self.calling.set(
                    step.arguments
                        .map(|written| (step.role, written, step.signature)),
                );
                call(index);
            };
            let result =
                self.run_in_layers(&self.pipeline.extensions.step_executors, step, &mut shim);
            let mut progress = self.progress();
            match progress.end(result.map(drop)) {
                Outcome::Passed => {}
                Outcome::Failed if keep_going && is_then && !progress.is_out_of_time() => {
                    only_thens = true
                }
                _ => break,
            }
        }
        self.progress().pass_over_all(&steps[begun..]);
    }

    /// Runs a step inside the step executors that the configuration put around it.
    fn run_in_layers(
        &self,
        layers: &[Box<dyn StepExecutor>],
        step: &PlannedStep,
        shim: &mut dyn FnMut(),
    ) -> StepResult {
        let Some((layer, inner_layers)) = layers.split_first() else {
            let signature = &step.signature;
            let mut perform = || {
                self.perform(
                    signature.needs,
                    Some(step.role),
                    signature.expects_error,
                    shim,
                )
            };
            match signature.time_limit() {
                Some(limit) => {
                    // State that is missing now would be missing at every try.
                    self.provide(signature.needs, Some(step.role))?;
                    self.repeat(limit, perform)?;
                }
                None => perform()?,
            }
            return Ok(Passed(()));
        };
        let mut failure = None;
        let mut next = || {
            let result = self.run_in_layers(inner_layers, step, shim);
            if let Err(problem) = &result
                && problem.outcome.is_failure()
            {
                failure = Some(problem.clone());
            }
            result
        };
        let mut fault = match unwind::catch(|| layer.execute(&step.entry(), &mut next)) {
            // A skip proves nothing, so the failure before it stands.
            Err(problem) | Ok(Err(problem)) if problem.outcome == Outcome::Skipped => {
                return Err(failure.unwrap_or(problem));
            }
            Ok(Err(problem)) if problem.outcome == Outcome::Passed => Problem::failed(format!(
                "it called this problem a pass: {}",
                problem.message
            )),
            Ok(result) => return result,
            Err(panic) => panic,
        };
        let blamed =
            self.pipeline
                .blame("step executor", layer.name(), mem::take(&mut fault.message));
        Err(Problem {
            place: fault.place,
            backtrace: fault.backtrace,
            ..blamed
        })
    }

    /// Provides the state of a step or a hook, calls it, and stores what it returns.
    pub(crate) fn perform(
        &self,
        needs: &[Need],
        role: Option<Role>,
        expects_error: bool,
        shim: &mut dyn FnMut(),
    ) -> Result<(), Problem> {
        self.provide(needs, role)?;
        match self.call(shim)? {
            Ok(made) if expects_error => {
                unwind::catch(|| drop(made))?;
                Err(Problem::failed(
                    "this step was expected to return an `Err`, but it succeeded",
                ))
            }
            Ok(Some(made)) => self.keep(made, role),
            Ok(None) => Ok(()),
            Err(failure) if expects_error => self.keep(Made::new(failure), None),
            Err(failure) => Err(failure.into()),
        }
    }

    /// Runs a body that announces its steps, up to the index `end`. Whatever is running when it returns gets its result.
    fn run_whole(&self, end: usize, needs: &[Need], body: impl Fn()) {
        self.body_end.set(end);
        self.begin_implicit_step(StepKind::SetUp);
        let mut shim = || {
            body();
            // A body that returns nothing has no shim to say so.
            self.returned.set(self.returned.take().or(Some(Ok(None))));
        };
        let mut result = self.perform(needs, None, false, &mut shim);
        let mut progress = self.progress();
        if result.is_ok() && progress.steps_begun < end {
            result = Err(Problem::failed(
                "the scenario returned before its last step",
            ));
        }
        progress.end(result);
    }
}
