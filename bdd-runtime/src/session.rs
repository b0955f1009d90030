//! The pipeline: scan, execute, report, verdict, store, dispose.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use crate::frame::Frame;
use crate::hooks::{self, Hooks};
use crate::lean::{Listed, Map, sort};

use crate::store::Shared;
use crate::{
    Config, ExtensionError, Outcome, Problem, Record, Run, Scenario, ScenarioSource, Stage, Step,
    Story, execute, guarded, lock, unwind,
};

/// A story after the story sources, or the fault of one.
type Completed = Result<Arc<Story>, String>;

/// One process's run.
pub struct Session {
    pub(crate) config: Config,
    pub(crate) hooks: Hooks,
    pub(crate) shared: Shared,
    before_all: OnceLock<Vec<Step>>,
    stories: Mutex<Map<Completed>>,
    /// Every scenario holds this: a `serial` one alone.
    turn: RwLock<()>,
    running: Mutex<Vec<String>>,
    run: Mutex<Run>,
}

/// What became of a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Its tags do not match.
    LeftOut,
    Passed,
    Skipped,
    /// It fails its test, for this reason.
    Failed(String),
}

impl Session {
    /// Starts the run. There is one for each process, and it lives as long.
    pub fn start(config: Config) -> Result<&'static Self, String> {
        unwind::note_places(config.is_detached);
        Ok(Box::leak(Box::new(Self {
            hooks: Hooks::registered(&config)?,
            config,
            shared: Shared::default(),
            before_all: OnceLock::new(),
            stories: Mutex::default(),
            turn: RwLock::default(),
            running: Mutex::default(),
            run: Mutex::default(),
        })))
    }

    /// Puts the messages and backtraces of steps' panics in their records alone. A harness that
    /// cannot capture output calls this before any user code, so that a user's hook still runs.
    pub fn hold_back_panics() {
        unwind::hold_back_messages();
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Fails the run, whatever becomes of its scenarios.
    pub fn fail(&self, fault: &str) {
        let faults = &mut lock(&self.run).faults;
        if !faults.iter().any(|known| known == fault) {
            faults.push(fault.to_owned());
        }
    }

    /// Counts scenarios that a runner found not to match the tags, without making them.
    pub fn leave_out(&self, scenarios: usize) {
        lock(&self.run).left_out += scenarios;
    }

    /// Fails the run because of an extension, and returns the problem of the step that it was running.
    pub(crate) fn blame(&self, part: &'static str, name: &str, cause: String) -> Problem {
        let fault = ExtensionError {
            part,
            name: name.to_owned(),
            cause,
        }
        .to_string();
        self.fail(&fault);
        Problem::failed(fault)
    }

    /// Asks a source for its scenarios.
    pub fn scan(&self, source: &dyn ScenarioSource) -> Result<Vec<Scenario>, String> {
        let mut scenarios = Vec::new();
        guarded("scenario source", source.name(), &mut || {
            scenarios = source.scenarios()?;
            if scenarios.is_empty() {
                Err("it made no scenario".into())
            } else {
                Ok(())
            }
        })
        .inspect_err(|fault| self.fail(&fault.to_string()))?;
        Ok(scenarios)
    }

    /// Runs the `#[before_all]` hooks unless they have run, and returns their results.
    pub fn set_up(&'static self) -> &'static [Step] {
        self.before_all.get_or_init(|| hooks::before_all(self))
    }

    /// Takes a scenario through every stage.
    pub fn run(&'static self, scenario: Scenario) -> Verdict {
        let mut record = Record::new(scenario);
        self.complete_story(&mut record);
        self.process(Stage::Scan, &mut record);
        if record.faults.is_empty() && !self.config.tags.matches(&record.scenario.tags) {
            lock(&self.run).left_out += 1;
            return Verdict::LeftOut;
        }

        let name = record.scenario.name.clone();
        lock(&self.running).push(name.clone());
        self.execute(&mut record);
        for stage in [
            Stage::Execute,
            Stage::Report,
            Stage::Verdict,
            Stage::Store,
            Stage::Dispose,
        ] {
            self.process(stage, &mut record);
        }
        for fault in &record.faults {
            self.fail(fault);
        }
        let verdict = match record.outcome() {
            Outcome::Passed => Verdict::Passed,
            Outcome::Skipped => Verdict::Skipped,
            outcome => {
                let overruled = record.overruled.as_ref().map(|(_, reason)| reason);
                let reason = record
                    .faults
                    .first()
                    .or(overruled)
                    .or(record.problem().map(|problem| &problem.message));
                Verdict::Failed(format!("{outcome}: {}", reason.map_or("", String::as_str)))
            }
        };
        (record.scenario.steps, record.scenario.body) = (Vec::new(), None);
        lock(&self.run).records.push(record);
        let mut running = lock(&self.running);
        if let Some(index) = running.iter().position(|other| *other == name) {
            running.swap_remove(index);
        }
        verdict
    }

    fn complete_story(&self, record: &mut Record) {
        let Some(story) = record
            .scenario
            .story
            .as_mut()
            .filter(|_| !self.config.story_sources.is_empty())
        else {
            return;
        };
        let mut stories = lock(&self.stories);
        let completed = stories.entry(
            &format!("{} {} {}", story.place, story.name, story.title),
            || {
                let mut story = Story::clone(story);
                for source in &self.config.story_sources {
                    guarded("story source", source.name(), &mut || {
                        source.complete(&mut story)
                    })?;
                }
                Ok(Arc::new(story))
            },
        );
        match completed {
            Ok(completed) => {
                let tags = &mut record.scenario.tags;
                let added = completed
                    .tags
                    .iter()
                    .filter(|tag| !tags.contains(tag))
                    .cloned()
                    .listed();
                tags.extend(added);
                *story = completed.clone();
            }
            Err(fault) => record.faults.push(fault.clone()),
        }
    }

    fn process(&self, stage: Stage, record: &mut Record) {
        for processor in &self.config.processors {
            if processor.stage() as u8 != stage as u8 {
                continue;
            }
            let (outcome, faults) = (record.outcome(), record.faults.clone());
            let result = guarded("processor", processor.name(), &mut || {
                processor.process(record)?;
                let overruled_early = record.overruled.is_some() && stage < Stage::Verdict;
                if stage != Stage::Verdict && (overruled_early || record.outcome() != outcome) {
                    return Err("it changed an outcome, which only `Stage::Verdict` may do".into());
                }
                Ok(())
            });
            // No processor may clear another's fault.
            record.faults = faults;
            record.faults.extend(result.err().map(String::from));
        }
    }

    fn execute(&'static self, record: &mut Record) {
        let options = record.scenario.options;
        if options.dry_run || !record.faults.is_empty() {
            return record
                .attempts
                .push(execute::not_attempted(&record.scenario, Vec::new()));
        }
        let obstacles = self
            .set_up()
            .iter()
            .filter(|hook| hook.problem.is_some())
            .cloned()
            .listed();
        if !obstacles.is_empty() {
            return record
                .attempts
                .push(execute::not_attempted(&record.scenario, obstacles));
        }

        // A scenario that a step runs shares that step's turn.
        let waits = Frame::try_current().is_none();
        let _alone = (waits && options.serial)
            .then(|| self.turn.write().unwrap_or_else(PoisonError::into_inner));
        let _beside = (waits && !options.serial)
            .then(|| self.turn.read().unwrap_or_else(PoisonError::into_inner));
        let _gate = match self
            .config
            .gate
            .as_ref()
            .filter(|_| waits)
            .map(|gate| gate(options.serial))
            .transpose()
        {
            Ok(guard) => guard,
            Err(error) => {
                record.faults.push(error.to_string());
                return record
                    .attempts
                    .push(execute::not_attempted(&record.scenario, Vec::new()));
            }
        };

        let scenario = Arc::new(std::mem::take(&mut record.scenario));
        record.attempts.reserve_exact(1);
        for _ in 0..=options.retry.unwrap_or(self.config.retry) {
            let attempt = execute::attempt(self, &scenario);
            // A skip proves nothing, so the failure before it stands.
            if !record.attempts.is_empty() && attempt.outcome() == Outcome::Skipped {
                break;
            }
            let is_pending = |step: &Step| step.outcome == Outcome::Pending;
            let again = matches!(attempt.outcome(), Outcome::Failed)
                && !attempt.steps.iter().any(is_pending);
            record.attempts.push(attempt);
            if !again {
                break;
            }
        }
        record.scenario = Arc::unwrap_or_clone(scenario);
    }

    /// Ends the run: the `#[after_all]` hooks, the dropping of shared state, then each processor.
    pub fn finish(&'static self) -> Run {
        let running = std::mem::take(&mut *lock(&self.running));
        let mut hooks = self.before_all.get().cloned().unwrap_or_default();
        // Scenarios that are still running may be using what the hooks would take down.
        if self.before_all.get().is_some() && running.is_empty() {
            hooks.extend(hooks::after_all(self));
        }
        let mut run = Run {
            hooks,
            ..std::mem::take(&mut lock(&self.run))
        };
        run.faults.extend(
            running
                .iter()
                .map(|name| format!("the process exited while `{name}` was running")),
        );
        let warning = self.config.thread_panics.judge(&mut run);

        let mut processors = self.config.processors.iter().listed();
        sort(&mut processors, &|a, b| a.stage().cmp(&b.stage()));
        for processor in processors {
            let result = guarded("processor", processor.name(), &mut || {
                processor.finish(&run)
            });
            run.faults.extend(result.err().map(String::from));
        }
        // Last, or the stories would bury it.
        let _ = io::stderr().write_all(warning.as_bytes());
        run
    }
}
