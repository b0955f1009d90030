//! The model of a run that all formats share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

use bdd_runtime::generated::{HOOKS, STEPS};
use bdd_runtime::lean::{Listed, sort};
use bdd_runtime::{Place, Run, StepKind};

use crate::messages::Describer;

/// A run, of one process or of several.
#[derive(Clone, Debug)]
pub struct Report {
    pub run: Run,
    pub glossary: Glossary,
    pub started: SystemTime,
    pub finished: SystemTime,
    /// The commands of the processes that began, and have not ended.
    pub unfinished: Vec<String>,
    /// The documents that it read. Two packages may have the same path.
    pub sources: Vec<Arc<Source>>,
    /// What the describer of each process [noted](crate::messages::Describer::note).
    pub notes: Vec<String>,
}

impl Report {
    /// The report of a run that has ended, and of which nothing more is known.
    pub(crate) fn of(run: Run, started: SystemTime, finished: SystemTime) -> Self {
        Self {
            run,
            glossary: Glossary::default(),
            started,
            finished,
            unfinished: Vec::new(),
            sources: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Whether the run came to its end and nothing in it failed.
    pub fn passed(&self) -> bool {
        self.unfinished.is_empty() && self.run.passed()
    }

    /// What fails the run apart from its scenarios, a sentence each. Every format must show these.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for command in &self.unfinished {
            faults.push(format!("the run is unfinished: `{command}` has not ended"));
        }
        for hook in &self.run.hooks {
            if hook.outcome.is_failure() {
                faults.push(format!(
                    "{hook}: {}",
                    hook.problem.as_ref().map_or("", |problem| &problem.message)
                ));
            }
        }
        faults.extend_from_slice(&self.run.faults);
        faults
    }
}

/// Every step and hook that was defined, used or not, in the order of the source.
#[derive(Clone, Debug, Default)]
pub struct Glossary {
    pub steps: Vec<StepDefinition>,
    pub hooks: Vec<HookDefinition>,
}

/// A step's function. A step that ran it has the same place as its `definition`.
#[derive(Clone, Debug)]
pub struct StepDefinition {
    pub place: Place,
    /// Its text, with placeholders.
    pub pattern: String,
    pub is_regex: bool,
}

/// A hook's function. An entry that ran it has the same place as its `definition`.
#[derive(Clone, Debug)]
pub struct HookDefinition {
    pub place: Place,
    pub kind: StepKind,
    /// The title that it was given, if any.
    pub title: Option<String>,
    /// Its tag expression, or nothing.
    pub tags: String,
}

impl Glossary {
    /// The definitions in this binary.
    pub(crate) fn registered(describer: Option<&dyn Describer>) -> Self {
        let step = |step: &&'static bdd_runtime::generated::Definition| StepDefinition {
            place: step.place.clone(),
            pattern: step.pattern.to_owned(),
            is_regex: describer.is_some_and(|describer| describer.is_regex(step)),
        };
        let hook = |hook: &&bdd_runtime::generated::Hook| HookDefinition {
            place: hook.place.clone(),
            kind: hook.kind,
            title: hook.title.map(str::to_owned),
            tags: hook.tags.to_owned(),
        };
        let mut glossary = Self {
            steps: STEPS.iter().filter_map(Option::as_ref).map(step).listed(),
            hooks: HOOKS.iter().filter_map(Option::as_ref).map(hook).listed(),
        };
        glossary.tidy();
        glossary
    }

    /// Sorts it, and lists once what several binaries have in common.
    pub(crate) fn tidy(&mut self) {
        sort(&mut self.steps, &|a, b| {
            (&a.place, &a.pattern).cmp(&(&b.place, &b.pattern))
        });
        self.steps
            .dedup_by(|a, b| a.place == b.place && a.pattern == b.pattern);
        sort(&mut self.hooks, &|a, b| a.place.cmp(&b.place));
        self.hooks
            .dedup_by(|a, b| a.place == b.place && a.kind == b.kind);
    }
}

/// The document that a scenario was read from, as the scenario's `origin`.
#[derive(Debug)]
pub struct Source {
    pub path: String,
    pub text: Arc<str>,
    /// Whether the reporter has it. Every scenario asks.
    pub(crate) kept: AtomicBool,
}

impl Source {
    pub fn new(path: String, text: Arc<str>) -> Arc<Self> {
        Arc::new(Self {
            path,
            text,
            kept: AtomicBool::new(false),
        })
    }
}
