//! Turns a pickle into a scenario for the one executor.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use bdd_reports::{Candidate, Origin, Source, StepArgument, StepMatch};
use bdd_runtime::protocol::{self, rules};
use bdd_runtime::{Outcome, PlannedStep, Problem, Role, Scenario};
use bdd_syntax::order::{self, Keyword};

use crate::matching::{Bound, Group, Match, Steps};
use crate::{At, Document, Meaning, Pickle, PickleStep, Section, Step, Stories};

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

    /// Shows `see` each step, the definitions that match it, and whether it is undefined.
    fn bind<'p>(
        &self,
        written: &[PickleStep<'p>],
        tags: &[String],
        mut see: impl FnMut(&PickleStep<'p>, &[Match<'_>], bool),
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
            see(step, &found, outcome == Some(Outcome::Undefined));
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

    /// The step that keeps the scenario from starting, and why.
    fn obstacle(
        &self,
        written: &[PickleStep<'_>],
        steps: &[PlannedStep],
    ) -> Option<(usize, String)> {
        let broken = if self.strict {
            broken_rule(written, steps)
        } else {
            None
        };
        broken.or_else(|| self.lost_step(written))
    }

    fn lost_step(&self, written: &[PickleStep<'_>]) -> Option<(usize, String)> {
        written.iter().enumerate().find_map(|(index, step)| {
            let line = self.lost_steps.get(&step.source.at)?.line;
            let message = format!(
                "line {line} has the text of a step, but would not run\n\
                 help: make it a bullet of a scenario, with a keyword; if it is prose, reword it"
            );
            Some((index, message))
        })
    }
}

/// Prose that a definition matches is a step that has lost its keyword, its bullet or its heading.
fn find_lost_steps(
    sections: &[Section],
    document: &Document,
    steps: &Steps,
    lost: &mut BTreeMap<At, At>,
) {
    let remarks = &document.surroundings.remarks;
    if remarks.is_empty() {
        return;
    }
    for section in sections {
        for step in &section.steps {
            let first = remarks.partition_point(|(above, ..)| *above < step.at);
            let found = remarks[first..]
                .iter()
                .take_while(|(above, ..)| *above == step.at)
                .find(|(.., text)| {
                    steps.understands(text, step, document)
                        || steps.understands(&uncapitalized(text), step, document)
                });
            lost.extend(found.map(|(_, at, _)| (step.at, *at)));
        }
        find_lost_steps(&section.children, document, steps, lost);
    }
}

fn uncapitalized(text: &str) -> String {
    let mut chars = text.chars();
    let first = chars.next().into_iter().flat_map(char::to_lowercase);
    first.chain(chars).collect()
}

/// The order rules, as the macros apply them to code. A step that has a problem of its own keeps that.
fn broken_rule(written: &[PickleStep<'_>], steps: &[PlannedStep]) -> Option<(usize, String)> {
    let roles: Vec<Role> = steps.iter().map(|step| step.role).collect();
    let error = match written.first()?.source.meaning {
        Meaning::Continues => Some(order::Error::NothingToContinue {
            step: 0,
            keyword: Keyword::And,
        }),
        // A transcript both acts and checks, and has no keyword that its author could change.
        _ if written.last()?.source.is_implied() => None,
        _ => order::check(&roles).err(),
    };
    let misplaced = error.and_then(|error| Some((error.step()?, error.to_string())));
    if let Some((index, _)) = misplaced
        && steps[index].obstacle.is_none()
    {
        return misplaced;
    }
    steps.iter().enumerate().find_map(|(index, step)| {
        let broken = rules::check_use(&step.signature, step.role).err()?;
        Some((index, broken.describe(protocol::Source::Document)))
    })
}

/// What the reports keep of the definitions that match a step.
fn step_match(found: &[Match<'_>]) -> StepMatch {
    match found {
        [] => StepMatch::Other,
        [only] => StepMatch::Defined(arguments(only)),
        several => {
            let candidates = several.iter().map(|found| Candidate {
                definition: found.definition.place.clone(),
                arguments: arguments(found),
            });
            let mut candidates: Box<[_]> = candidates.collect();
            candidates.sort_by(|a, b| a.definition.cmp(&b.definition));
            StepMatch::Ambiguous(candidates)
        }
    }
}

fn arguments(found: &Match<'_>) -> Box<[StepArgument]> {
    let captures = found.arguments.iter();
    captures
        .map(|captured| argument(&captured.group, captured.parameter_type))
        .collect()
}

fn argument(group: &Group, parameter_type: Option<&'static str>) -> StepArgument {
    StepArgument {
        parameter_type: parameter_type.map(Cow::Borrowed),
        // The limits on a document keep its texts far below 4 GiB.
        span: group
            .span
            .as_ref()
            .map(|span| (span.start as u32, span.end as u32)),
        children: group
            .children
            .iter()
            .map(|child| argument(child, None))
            .collect(),
    }
}
