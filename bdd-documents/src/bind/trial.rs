//! Binds a scenario for an editor, which checks it and never runs it.

use std::sync::Arc;

use bdd_reports::Origin;
use bdd_runtime::{Problem, Scenario};

use super::Binder;
use crate::matching::Match;
use crate::{Pickle, Step};

/// What an editor needs to know of a step, beside any obstacle that its scenario has for it.
pub struct Trial<'a> {
    pub source: &'a Step,
    /// The numbers of the wordings that match it.
    pub wordings: Vec<usize>,
    /// Why one of its values does not parse.
    pub misfit: Option<Problem>,
    /// If it is undefined, the number of the wording that is most like it.
    pub nearest: Option<usize>,
    /// If it is undefined, code that would define it.
    pub snippet: Option<String>,
}

impl Binder<'_> {
    /// The scenario, only to be checked and never run, and what was learnt of each of its steps.
    pub fn trial<'p>(&self, pickle: &Pickle<'p>, parse_values: bool) -> (Scenario, Vec<Trial<'p>>) {
        let written = pickle.steps();
        let tags = pickle.all_tags();
        let mut trials = Vec::with_capacity(written.len());
        let bindings = self.bind(&written, &tags, |step, found, is_undefined| {
            let undefined = is_undefined.then_some(step);
            trials.push(Trial {
                source: step.source,
                wordings: found.iter().map(Match::wording).collect(),
                misfit: None,
                nearest: undefined.and_then(|step| self.steps.nearest(&step.text)),
                snippet: undefined.map(|step| self.steps.snippet(step)),
            });
        });
        for (trial, bound) in trials.iter_mut().zip(&bindings.bound) {
            if let Some(bound) = bound.as_ref().filter(|_| parse_values) {
                trial.misfit = bound.parse_values().err();
            }
        }
        let mut scenario =
            Scenario::from_steps(bindings.steps, |_| unreachable!("it is only checked"));
        scenario.tags = tags;
        // The rules word their remedies for a document if there is an origin.
        scenario.origin = Some(Arc::new(Origin {
            source: self.source.clone(),
            matches: Vec::new(),
        }));
        (scenario, trials)
    }
}
