//! The extensions that a pipeline runs with.

use crate::{
    AsyncExecutor, ExtensionError, Humanizer, Processor, Stage, StepExecutor, StorySource, guarded,
};

/// What the configuration has added or replaced.
#[derive(Default)]
pub struct Extensions {
    pub processors: Vec<Box<dyn Processor>>,
    /// The outermost first.
    pub step_executors: Vec<Box<dyn StepExecutor>>,
    pub story_sources: Vec<Box<dyn StorySource>>,
    pub async_executor: Option<Box<dyn AsyncExecutor>>,
    pub humanizer: Option<Box<dyn Humanizer>>,
}

impl Extensions {
    /// Whether a scenario's tags are only known once it is on its way through the pipeline.
    pub fn may_change_tags(&self) -> bool {
        let scans = self
            .processors
            .iter()
            .any(|processor| processor.stage() == Stage::Scan);
        scans || !self.story_sources.is_empty()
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
