//! What a step tells `--update` of its block.

use super::perform::Task;
use super::{Commands, Error};
use crate::update::{Location, Wish};

impl Task {
    /// Where the block is, if `--update` may rewrite it.
    pub(super) fn location(&self, state: &Commands) -> Option<&Location> {
        let location = self.block.as_ref()?.location.as_ref();
        location.filter(|_| state.steps.settings.update)
    }

    /// Passes a step whose expected text is right.
    pub(super) fn confirm(&self, state: &Commands) -> Result<(), Error> {
        let steps = &state.steps;
        match self.location(state) {
            Some(location) => steps
                .drafts
                .vote(location, Wish::Keep)
                .map_err(Error::Update),
            None => Ok(()),
        }
    }

    /// Fails a step whose expected text is wrong, unless `--update` will put it right.
    pub(super) fn correct(
        &self,
        finding: String,
        wish: Wish<'_>,
        state: &Commands,
    ) -> Result<(), Error> {
        let steps = &state.steps;
        if self.block.is_none() || !steps.settings.update {
            return Err(Error::Unmet(finding));
        }
        let Some(location) = self.location(state) else {
            return Err(Error::Unmet(format!(
                "{finding}\n`--update` does not rewrite a block that has placeholders, or whose step has `(within ..)`"
            )));
        };
        if let Err(error) = steps.drafts.vote(location, wish) {
            return Err(Error::NotUpdated(finding, error));
        }
        bdd_runtime::log(format!(
            "{finding}\nthe block will be updated when the run ends"
        ));
        Ok(())
    }
}
