//! The stages that a scenario goes through: scan, execute, report, verdict, store, dispose.

use std::any::Any;
use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, Mutex, OnceLock};

use crate::hooks::{self, Hooks};
use crate::protocol::before_start;
use crate::store::Shared;
use crate::{
    Attempt, ExtensionError, Extensions, Options, Outcome, Place, Problem, Record, Run, Scenario,
    Stage, Step, StepKind, Story, execute, guarded, lock,
};

const NO_CLOCK: &str = "`start_paused` pauses Tokio's clock, but this scenario does not run on Tokio\n\
    help: turn on the `tokio` feature of `bdd-story`, and set no `async_executor` of your own";

/// A story's place, name and title.
type StoryKey = (Place, String, String);

/// Turns scenarios into records. It keeps what scenarios share, and leaves the records to its caller.
pub struct Pipeline {
    pub extensions: Extensions,
    /// The options of scenarios that state none.
    pub defaults: Options,
    pub waiting: crate::Waiting,
    pub(crate) hooks: Hooks,
    pub(crate) shared: Shared,
    before_all: OnceLock<Vec<Step>>,
    /// Each story as the story sources have completed it.
    stories: Mutex<HashMap<StoryKey, Result<Arc<Story>, ExtensionError>>>,
    /// These fail the run even if the scenario passes on a retry.
    failed_executors: Mutex<Vec<ExtensionError>>,
}

impl Pipeline {
    /// It fails only if the humanizer does, on the name of a hook.
    pub fn new(extensions: Extensions, defaults: Options) -> Result<Self, ExtensionError> {
        Ok(Self {
            hooks: Hooks::registered(&extensions)?,
            extensions,
            defaults,
            waiting: crate::Waiting::default(),
            shared: Shared::default(),
            before_all: OnceLock::new(),
            stories: Mutex::default(),
            failed_executors: Mutex::default(),
        })
    }

    /// Adds shared state that has no constructor.
    pub fn share(&self, value: impl Any + Send + Sync) {
        self.shared.insert(value);
    }

    /// Takes a scenario through [`Stage::Scan`], after which its tags and options are final.
    pub fn scan(&self, scenario: Scenario) -> Record {
        let mut record = Record::new(scenario);
        if let Err(error) = self.complete_story(&mut record.scenario) {
            record.faults.push(error.to_string());
        }
        self.process(Stage::Scan, &mut record);
        record
    }

    fn complete_story(&self, scenario: &mut Scenario) -> Result<(), ExtensionError> {
        let sources = &self.extensions.story_sources;
        let Some(story) = scenario.story.as_mut().filter(|_| !sources.is_empty()) else {
            return Ok(());
        };
        let complete = || {
            let mut story = Story::clone(story);
            for source in sources {
                guarded("story source", source.name(), || {
                    source.complete(&mut story)
                })?;
            }
            Ok(Arc::new(story))
        };
        let key = (story.place.clone(), story.name.clone(), story.title.clone());
        let completed = lock(&self.stories)
            .entry(key)
            .or_insert_with(complete)
            .clone()?;
        for tag in &completed.tags {
            if !scenario.tags.contains(tag) {
                scenario.tags.push(tag.clone());
            }
        }
        *story = completed;
        Ok(())
    }

    /// If a step breaks an order rule, refuses that step and returns `false`. Nothing runs.
    pub fn check_order(&self, scenario: &mut Scenario) -> bool {
        let hooks = self.hooks.around(StepKind::Before, scenario);
        before_start::check(scenario, hooks.iter().flat_map(|hook| hook.needs))
    }

    /// Runs a scenario that has been scanned, and returns its record once it is through [`Stage::Execute`].
    ///
    /// `turn` is called if any of the user's code is to run, and what it returns is held while it does.
    pub fn run<Turn>(
        &'static self,
        mut record: Record,
        turn: impl FnOnce() -> Result<Turn, Problem>,
    ) -> Record {
        let may_start = self.check_order(&mut record.scenario);
        let executor = self.extensions.async_executor.as_ref();
        let options = &record.scenario.options;
        if options.start_paused && !executor.is_some_and(|executor| executor.can_start_paused()) {
            record.faults.push(NO_CLOCK.to_owned());
        }
        record.attempts =
            if !may_start || record.scenario.options.dry_run || !record.faults.is_empty() {
                vec![execute::not_attempted(&record.scenario, Vec::new())]
            } else {
                match turn() {
                    Ok(_turn) => self.attempts(&mut record.scenario),
                    Err(problem) => {
                        record.faults.push(problem.message);
                        vec![execute::not_attempted(&record.scenario, Vec::new())]
                    }
                }
            };
        self.process(Stage::Execute, &mut record);
        record
    }

    /// Takes a record through [`Stage::Store`], after which it is final.
    pub fn conclude(&self, record: &mut Record) {
        for stage in [Stage::Report, Stage::Verdict, Stage::Store] {
            self.process(stage, record);
        }
    }

    /// Runs the `#[before_all]` hooks, unless they have run.
    pub fn before_all(&'static self) -> &'static [Step] {
        self.before_all.get_or_init(|| hooks::before_all(self))
    }

    fn attempts(&'static self, scenario: &mut Scenario) -> Vec<Attempt> {
        let failed_hooks: Vec<_> = self
            .before_all()
            .iter()
            .filter(|hook| hook.problem.is_some())
            .cloned()
            .collect();
        if !failed_hooks.is_empty() {
            return vec![execute::not_attempted(scenario, failed_hooks)];
        }

        // An attempt with a timeout runs on another thread, which may outlive this call.
        let shared = Arc::new(mem::take(scenario));
        let mut attempts = vec![execute::attempt(self, &shared)];
        for _ in 0..shared.options.retry.or(self.defaults.retry).unwrap_or(0) {
            if !attempts.last().is_some_and(is_worth_retrying) {
                break;
            }
            std::thread::sleep(shared.options.retry_after);
            let attempt = execute::attempt(self, &shared);
            // A skip proves nothing, so the failure before it stands.
            if attempt.outcome() == Outcome::Skipped {
                break;
            }
            attempts.push(attempt);
        }
        *scenario = Arc::unwrap_or_clone(shared);
        attempts
    }

    /// Takes a record through [`Stage::Dispose`], and frees what only running needed.
    pub fn dispose(&self, record: &mut Record) {
        self.process(Stage::Dispose, record);
        record.scenario.steps = Vec::new();
        record.scenario.body = None;
        record.scenario.variants = Vec::new();
    }

    fn process(&self, stage: Stage, record: &mut Record) {
        for processor in &self.extensions.processors {
            if processor.stage() != stage {
                continue;
            }
            let outcome = record.outcome();
            let faults = record.faults.clone();
            let result = guarded("processor", processor.name(), || {
                processor.process(record)?;
                let overruled_early = record.overruled.is_some() && stage < Stage::Verdict;
                if stage != Stage::Verdict && (overruled_early || record.outcome() != outcome) {
                    return Err("it changed an outcome, which only `Stage::Verdict` may do".into());
                }
                Ok(())
            });
            // No processor may clear another's fault.
            record.faults = faults;
            if let Err(error) = result {
                record.faults.push(error.to_string());
            }
        }
    }

    /// Notes that an executor failed, and returns the problem of the step that it was running.
    pub(crate) fn blame(&self, part: &'static str, name: &str, cause: String) -> Problem {
        let error = ExtensionError {
            part,
            name: name.to_owned(),
            cause,
        };
        let problem = Problem::failed(error.to_string());
        lock(&self.failed_executors).push(error);
        problem
    }

    /// Adds to `run` the hooks that run once, and the executors that failed.
    ///
    /// The `#[after_all]` hooks run now and the shared state is dropped, unless it is `in_use` by a scenario.
    pub fn tear_down(&'static self, run: &mut Run, in_use: bool) {
        if let Some(before_all) = self.before_all.get() {
            run.hooks.clone_from(before_all);
            if !in_use {
                run.hooks.extend(hooks::after_all(self));
            }
        }
        for error in lock(&self.failed_executors).iter() {
            run.fail(error);
        }
    }

    /// Shows the whole run to each processor, in the order of their stages.
    pub fn finish(&self, run: &mut Run) {
        let mut processors: Vec<_> = self.extensions.processors.iter().collect();
        processors.sort_by_key(|processor| processor.stage());
        for processor in processors {
            if let Err(error) = guarded("processor", processor.name(), || processor.finish(run)) {
                run.fail(error);
            }
        }
    }
}

/// A pending step would be pending again.
fn is_worth_retrying(attempt: &Attempt) -> bool {
    attempt.outcome() == Outcome::Failed
        && !attempt
            .steps
            .iter()
            .any(|step| step.outcome == Outcome::Pending)
}
