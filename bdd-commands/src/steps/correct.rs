//! What a step tells `--update` of its block.

use super::perform::Task;
use super::{CommandSteps, Error};
use crate::update::Wish;

impl Task {
    /// Passes a step whose expected text is right.
    pub(super) fn confirm(&self, steps: &CommandSteps) -> Result<(), Error> {
        let location = self.block.as_ref().and_then(|it| it.location.as_ref());
        match location.filter(|_| steps.settings.update) {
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
        steps: &CommandSteps,
    ) -> Result<(), Error> {
        let Some(block) = self.block.as_ref().filter(|_| steps.settings.update) else {
            return Err(Error::Unmet(finding));
        };
        let Some(location) = &block.location else {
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
