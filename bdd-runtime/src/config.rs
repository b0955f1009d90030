//! The settings and extensions of a run.

use std::any::Any;
use std::time::Duration;

use crate::{
    AsyncExecutor, Error, Humanizer, Processor, ScenarioSource, StepExecutor, StorySource,
    TagExpression,
};
use crate::{ExtensionError, guarded};

/// Is told whether a scenario is `serial`, and returns a guard that is held while it runs.
pub type Gate = Box<dyn Fn(bool) -> Result<Box<dyn Any>, Error> + Send + Sync>;

/// The settings and extensions of the pipeline.
#[derive(Default)]
#[non_exhaustive]
pub struct Config {
    /// Turns on `keep_going` for every scenario.
    pub keep_going: bool,
    /// The `retry` of scenarios that state none.
    pub retry: u32,
    /// The `timeout` of scenarios that state none.
    pub timeout: Option<Duration>,
    /// Which scenarios run. `BDD_TAGS` and `--tags` replace it.
    pub tags: TagExpression,
    /// What a panic on a spawned thread or task does to the run.
    pub thread_panics: crate::ThreadPanics,
    #[doc(hidden)]
    pub is_detached: Option<crate::stray::IsDetached>,
    /// Makes `serial` hold between processes.
    #[doc(hidden)]
    pub gate: Option<Gate>,
    #[doc(hidden)]
    pub scenario_sources: Vec<Box<dyn ScenarioSource>>,
    pub(crate) processors: Vec<Box<dyn Processor>>,
    pub(crate) step_executors: Vec<Box<dyn StepExecutor>>,
    pub(crate) story_sources: Vec<Box<dyn StorySource>>,
    pub(crate) async_executor: Option<Box<dyn AsyncExecutor>>,
    humanizer: Option<Box<dyn Humanizer>>,
}

impl Config {
    /// Adds a processor.
    pub fn processor(&mut self, processor: impl Processor) -> &mut Self {
        self.processors.push(Box::new(processor));
        self
    }

    /// Turns off the processor with this name. The console story is `"console"`.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn remove_processor(&mut self, name: &str) -> &mut Self {
        let names: Vec<_> = self
            .processors
            .iter()
            .map(|processor| processor.name())
            .collect();
        assert!(
            names.contains(&name),
            "no processor is named `{name}`; there are: {}",
            names.join(", ")
        );
        self.processors.retain(|processor| processor.name() != name);
        self
    }

    /// Adds a layer around each step, inside those added before it.
    pub fn step_executor(&mut self, layer: impl StepExecutor) -> &mut Self {
        self.step_executors.push(Box::new(layer));
        self
    }

    /// Replaces the way that names become titles.
    pub fn humanizer(&mut self, humanizer: impl Humanizer) -> &mut Self {
        self.humanizer = Some(Box::new(humanizer));
        self
    }

    /// Adds a source of narratives.
    pub fn story_source(&mut self, source: impl StorySource) -> &mut Self {
        self.story_sources.push(Box::new(source));
        self
    }

    /// Adds scenarios for a runner of its own. Under the standard harness this is an error: there, pass the
    /// source to `bdd::run` in a `#[test]`.
    pub fn scenario_source(&mut self, source: impl ScenarioSource) -> &mut Self {
        self.scenario_sources.push(Box::new(source));
        self
    }

    /// Replaces what async steps run on.
    pub fn async_executor(&mut self, executor: impl AsyncExecutor) -> &mut Self {
        self.async_executor = Some(Box::new(executor));
        self
    }

    /// Whether a scenario's tags are only known once it is on its way through the pipeline.
    #[doc(hidden)]
    pub fn may_change_tags(&self) -> bool {
        !self.story_sources.is_empty()
            || self
                .processors
                .iter()
                .any(|it| it.stage() == crate::Stage::Scan)
    }

    pub(crate) fn humanize(&self, name: &str) -> Result<String, ExtensionError> {
        match &self.humanizer {
            Some(humanizer) => guarded("humanizer", humanizer.name(), || {
                Ok(humanizer.humanize(name))
            }),
            None => Ok(bdd_syntax::humanize(name)),
        }
    }
}
