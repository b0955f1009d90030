//! Applies the order rules to a scenario that is about to run.
//!
//! The compiler cannot see what constructors need, nor the steps of documents and of the builder.

use bdd_syntax::order::Keyword;

use super::broken::{Broken, Source};
use super::{Call, History, Signature, Target, rules};
use crate::state::{Kind, Need, Origin};
use crate::{Problem, Role, Scenario};

/// If a step breaks a rule, refuses that step and returns `false`. `of_hooks` is what the `#[before]` hooks need.
pub(crate) fn check<'a>(scenario: &mut Scenario, of_hooks: impl Iterator<Item = &'a Need>) -> bool {
    let mut trial = Trial::default();
    for variant in &scenario.variants {
        trial.make(variant.kind);
    }
    for need in of_hooks {
        // A hook that lacks its state fails by itself, before any step.
        let _ = trial.construct(&Signature::BLANK, &need.kind);
    }
    let own_steps = scenario
        .backgrounds
        .last()
        .map_or(0, |background| background.end);
    let source = if scenario.origin.is_some() {
        Source::Document
    } else {
        Source::Code
    };
    for (index, step) in scenario.steps.iter_mut().enumerate() {
        // What cannot run might have returned anything.
        if step.obstacle.is_some() {
            break;
        }
        let opening = scenario.state.filter(|_| index == own_steps);
        let result = opening
            .map_or(Ok(()), |state| trial.run(state, Role::Given))
            .and_then(|()| rules::check_wrappers(&step.signature, step.role))
            .and_then(|()| trial.run(&step.signature, step.role));
        if let Err(broken) = result {
            step.refuse(Problem::failed(broken.describe(source)));
            return false;
        }
    }
    true
}

/// A run in which nothing is done.
#[derive(Default)]
struct Trial(Vec<Call>);

impl Trial {
    fn history(&self) -> History<'_> {
        History::new(&self.0, None)
    }

    fn add(&mut self, step: &Signature) {
        self.0
            .push(Call::new(Keyword::And, Role::Given, Target::Inline, step));
    }

    fn make(&mut self, kind: Kind) {
        self.add(&Signature {
            makes: Some(kind),
            ..Signature::BLANK
        });
    }

    fn run(&mut self, step: &Signature, role: Role) -> Result<(), Broken> {
        rules::check_own_order(step, role, &self.history())?;
        for need in step.needs {
            self.construct(step, &need.kind)?;
        }
        if step.calls().is_empty() {
            // A step that has no name and returns nothing leaves no trace.
            if step.identity != 0 || step.makes.is_some() || step.protocol.is_some() {
                self.add(step);
            }
            return Ok(());
        }
        for call in step.calls() {
            self.run(call.signature(), call.role)
                .map_err(|broken| broken.inside(step.name))?;
        }
        // Its steps have left their own traces.
        self.add(&Signature {
            protocol: None,
            ..*step
        });
        Ok(())
    }

    /// Makes a state that has a constructor and is not there yet, after those that it needs.
    fn construct(&mut self, step: &Signature, kind: &Kind) -> Result<(), Broken> {
        let Origin::New(constructor) = kind.origin else {
            return Ok(());
        };
        if self.history().fate(kind).is_some() {
            return Ok(());
        }
        // First, so that a constructor which needs itself is left for run time to report.
        self.make(*kind);
        for need in (constructor.needs)() {
            if let Some(rule) = rules::unmet(&need.kind, &self.history()) {
                return Broken::by(step, rule)
                    .map_err(|broken| broken.for_constructor(kind.constant_name));
            }
            self.construct(step, &need.kind)?;
        }
        Ok(())
    }
}
