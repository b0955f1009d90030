//! Turns a pickle into a scenario for the one executor.

mod matches;
mod obstacles;
mod trial;

use std::collections::BTreeMap;
use std::sync::Arc;

use bdd_reports::{Origin, Source, StepMatch};
use bdd_runtime::{Outcome, PlannedStep, Problem, Role, Scenario};
use bdd_syntax::order;

use self::matches::step_match;
use self::obstacles::find_lost_steps;
pub use self::trial::Trial;
use crate::matching::{Bound, Match, Steps};
use crate::{At, Document, Pickle, PickleStep, Stories};

/// Makes the scenarios of one document.
pub struct Binder<'a> {
    document: &'a Document,
    steps: &'a Steps,
    /// Whether the order rules apply.
    strict: bool,
    stories: &'a Stories,
    source: Arc<Source>,
    /// For the place of a step, that of prose below it which was meant as one more.
    lost_steps: BTreeMap<At, At>,
}

/// The steps of a scenario, each with what a run needs of it.
struct Bindings {
    steps: Vec<PlannedStep>,
    bound: Vec<Option<Bound>>,
    /// Whether no step may run, even one that comes before the obstacle.
    cannot_start: bool,
}

impl<'a> Binder<'a> {
    pub fn new(
        document: &'a Document,
        stories: &'a Stories,
        steps: &'a Steps,
        strict: bool,
    ) -> Self {
        let source = Source::new(document.path.clone(), document.text.clone());
        let mut lost_steps = BTreeMap::new();
        find_lost_steps(&document.sections, document, steps, &mut lost_steps);
        Self {
            lost_steps,
            document,
            steps,
            strict,
            source,
            stories,
        }
    }

    /// `name` is the name of its test.
    pub fn scenario(&self, pickle: &Pickle<'_>, name: String) -> Scenario {
        let written = pickle.steps();
        let tags = pickle.all_tags();
        let mut matches = Vec::with_capacity(written.len());
        let Bindings {
            mut steps,
            bound,
            cannot_start,
        } = self.bind(&written, &tags, |step, found, is_undefined| {
            matches.push(if is_undefined {
                StepMatch::Undefined(self.steps.snippets(step).into())
            } else {
                step_match(found)
            });
        });

        if self.strict && pickle.scenario.steps.is_empty() {
            let at = self.stories.place(pickle.at());
            let mut missing = PlannedStep::new(Role::Then, "Then ".into(), "…".to_owned(), at);
            missing.refuse(Problem::failed(order::Error::NoSteps.to_string()));
            steps.push(missing);
        }

        let mut scenario =
            Scenario::from_steps(steps, move |index| bound[index].iter().for_each(Bound::run));
        scenario.name = name;
        scenario.tags = tags;
        self.stories.introduce(&mut scenario, pickle, &written);
        scenario.options.dry_run = cannot_start;
        scenario.origin = Some(Arc::new(Origin {
            source: self.source.clone(),
            matches,
        }));
        scenario
    }

    /// Binds each step, and calls `observe` with it, the definitions that match it, and whether it is undefined.
    fn bind<'p>(
        &self,
        written: &[PickleStep<'p>],
        tags: &[String],
        mut observe: impl FnMut(&PickleStep<'p>, &[Match<'_>], bool),
    ) -> Bindings {
        let mut steps = Vec::with_capacity(written.len());
        let mut bound = Vec::with_capacity(written.len());
        for (index, step) in written.iter().enumerate() {
            let mut planned = self.stories.step(step, steps.last());
            let found = self.steps.find(&step.text, step.role, tags);
            let result =
                self.steps
                    .bind(&found, &written[index..], tags, self.document, &mut planned);
            let outcome = result.as_ref().err().map(|problem| problem.outcome);
            observe(step, &found, outcome == Some(Outcome::Undefined));
            bound.push(result.map_err(|problem| planned.refuse(problem)).ok());
            steps.push(planned);
        }
        let obstacle = self.obstacle(written, &steps);
        let cannot_start = obstacle.is_some() || written.is_empty();
        if let Some((index, message)) = obstacle {
            steps[index].refuse(Problem::failed(message));
        }
        Bindings {
            steps,
            bound,
            cannot_start,
        }
    }
}
