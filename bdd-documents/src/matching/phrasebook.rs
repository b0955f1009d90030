//! Steps that are understood by a grammar, where no definition matches.

use std::time::Duration;

use bdd_runtime::private::Need;
use bdd_runtime::{Problem, Role};

use super::Steps;
use crate::read::MAX_STEPS;
use crate::{Document, Pickle, PickleStep, Variant};

/// The most copies that alternatives may make of one scenario.
pub const MAX_COPIES: usize = 256;

/// Reads steps by a grammar.
pub trait Phrasebook: Send + Sync {
    /// `later` are the steps after `step` in its scenario, and `tags` are that scenario's.
    /// `steps` are the project's own definitions.
    fn read(
        &self,
        step: &PickleStep<'_>,
        later: &[PickleStep<'_>],
        tags: &[String],
        document: &Document,
        steps: &Steps,
    ) -> Result<Phrase, Error>;

    /// If the step stands for several, each in a copy of the scenario: a label and a text for each.
    fn alternatives(&self, step: &PickleStep<'_>) -> Vec<(String, String)>;
}

/// Why a step is not a phrase.
pub enum Error {
    /// It resembles no phrase, so there is no advice to give.
    Unrelated,
    /// It resembles a phrase. The text tells the user what is wrong.
    Malformed(String),
}

/// A step that a [`Phrasebook`] understood.
pub struct Phrase {
    pub roles: &'static [Role],
    pub needs: &'static [Need],
    /// For how long it is repeated until it passes.
    pub within: Option<Duration>,
    pub takes_block: bool,
    /// Whether a block, table or list that the step does not take is prose, and not a mistake.
    pub lenient: bool,
    /// The step's work, or why it could never pass. The work must end by calling `done`.
    pub run: Result<Box<dyn Fn() + Send + Sync>, Problem>,
}

impl Steps {
    /// For a step that no definition matches. The error is what to add to the advice.
    pub(super) fn phrase(
        &self,
        steps: &[PickleStep<'_>],
        tags: &[String],
        document: &Document,
    ) -> Result<Phrase, String> {
        let Some(phrasebook) = &self.phrasebook else {
            return Err(String::new());
        };
        match phrasebook.read(&steps[0], &steps[1..], tags, document, self) {
            Ok(phrase) => Ok(phrase),
            Err(Error::Unrelated) => Err(String::new()),
            Err(Error::Malformed(advice)) => Err(advice),
        }
    }

    /// Replaces each pickle that has alternatives with its copies. The error is one that would have too many.
    pub fn with_copies<'a>(
        &self,
        pickles: Vec<Pickle<'a>>,
    ) -> Result<Vec<Pickle<'a>>, Box<Pickle<'a>>> {
        let Some(phrasebook) = &self.phrasebook else {
            return Ok(pickles);
        };
        let mut all = Vec::with_capacity(pickles.len());
        let mut added_steps = 0;
        for pickle in pickles {
            let steps = pickle.steps();
            let mut variants = vec![Variant::default()];
            for (index, step) in steps.iter().enumerate() {
                let alternatives = phrasebook.alternatives(step);
                if alternatives.is_empty()
                    || !self
                        .find(&step.text, step.role, &pickle.all_tags())
                        .is_empty()
                {
                    continue;
                }
                let copies = variants.len() * alternatives.len();
                added_steps += ((copies - variants.len()) * steps.len()) as u64;
                if copies > MAX_COPIES || added_steps > MAX_STEPS {
                    return Err(Box::new(pickle));
                }
                for variant in std::mem::take(&mut variants) {
                    for (label, text) in &alternatives {
                        let mut variant = Variant {
                            number: variants.len() + 1,
                            ..variant.clone()
                        };
                        variant.labels.push(label.clone());
                        variant.texts.push((index, text.clone()));
                        variants.push(variant);
                    }
                }
            }
            let copy = |it: Variant| Pickle {
                variant: (it.number > 0).then(|| Box::new(it)),
                ..pickle.clone()
            };
            all.extend(variants.into_iter().map(copy));
        }
        Ok(all)
    }
}
