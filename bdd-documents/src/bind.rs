//! Turns a pickle into a scenario for the one executor.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use bdd_reports::{Candidate, Origin, Source, StepArgument, StepMatch};
use bdd_runtime::protocol::{self, rules};
use bdd_runtime::{Example, Outcome, Place, PlannedStep, Problem, Role, Scenario, Story};
use bdd_syntax::order::{self, Keyword};

use crate::matching::{Bound, Group, Match, Steps};
use crate::{At, Document, Kind, Meaning, Pickle, PickleStep, Section};

/// How the lines of a story's narrative begin.
const NARRATIVE_OPENINGS: [&str; 6] = [
    "As a",
    "As the",
    "I want",
    "I need",
    "So that",
    "In order to",
];

/// Makes the scenarios of one document.
pub struct Binder<'a> {
    document: &'a Document,
    steps: &'static Steps,
    /// Whether the order rules apply.
    strict: bool,
    file: &'static str,
    source: Arc<Source>,
    /// The story of each feature by its line, and at line 0 that of scenarios outside any.
    stories: BTreeMap<u32, Arc<Story>>,
    /// For the place of a step, that of prose below it which was meant as one more.
    lost_steps: BTreeMap<At, At>,
}

impl<'a> Binder<'a> {
    pub fn new(document: &'a Document, steps: &'static Steps, strict: bool) -> Self {
        // Every step's place names the file, and the records live as long as the process.
        let file = &*document.path.clone().leak();
        let source = Source::new(document.path.clone(), document.text.clone());
        let mut stories = BTreeMap::from([(0, Arc::new(story(file, None)))]);
        for section in &document.sections {
            if section.kind == Kind::Feature {
                stories.insert(section.at.line, Arc::new(story(file, Some(section))));
            }
        }
        let mut lost_steps = BTreeMap::new();
        find_lost_steps(&document.sections, document, steps, &mut lost_steps);
        Self {
            lost_steps,
            document,
            steps,
            strict,
            file,
            source,
            stories,
        }
    }

    /// `name` is the name of its test.
    pub fn scenario(&self, pickle: &Pickle<'_>, name: String) -> Scenario {
        let written = pickle.steps();
        let tags = pickle.all_tags();
        let mut steps = Vec::with_capacity(written.len());
        let mut bound = Vec::with_capacity(written.len());
        let mut matches = Vec::with_capacity(written.len());
        for (index, step) in written.iter().enumerate() {
            let mut planned = self.step(step, steps.last());
            let found = self.steps.find(&step.text, step.role, &tags);
            let mut step_match = step_match(&found);
            match self
                .steps
                .bind(found, &written[index..], &tags, self.document, &mut planned)
            {
                Ok(step) => bound.push(Some(step)),
                Err(problem) => {
                    if problem.outcome == Outcome::Undefined {
                        step_match = StepMatch::Undefined(self.steps.snippets(step).into());
                    }
                    planned.refuse(problem);
                    bound.push(None);
                }
            }
            steps.push(planned);
            matches.push(step_match);
        }
        let obstacle = self.obstacle(&written, &steps);
        let cannot_start = obstacle.is_some() || written.is_empty();
        if let Some((index, message)) = obstacle {
            steps[index].refuse(Problem::failed(message));
        }

        if self.strict && pickle.scenario.steps.is_empty() {
            let at = place(self.file, pickle.at());
            let mut missing = PlannedStep::new(Role::Then, "Then ".into(), "…".to_owned(), at);
            missing.refuse(Problem::failed(order::Error::NoSteps.to_string()));
            steps.push(missing);
        }

        let mut scenario =
            Scenario::from_steps(steps, move |index| bound[index].iter().for_each(Bound::run));
        scenario.name = name;
        scenario.title = pickle.title();
        scenario.place = place(self.file, pickle.at());
        scenario.description = outdented(&pickle.scenario.description).join("\n");
        let feature = pickle
            .parents
            .first()
            .filter(|parent| parent.kind == Kind::Feature)
            .map_or(0, |feature| feature.at.line);
        scenario.story = self.stories.get(&feature).cloned();
        scenario.tags = tags;
        scenario.example = pickle.example.map(|example| Example {
            outline: pickle.scenario.title.clone(),
            number: example.number,
            values: example
                .values()
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
        });
        scenario.options.dry_run = cannot_start;
        scenario.origin = Some(Arc::new(Origin {
            source: self.source.clone(),
            matches,
        }));
        scenario
    }

    /// A `*` goes on in the role before it, until a definition says better.
    fn step(&self, step: &PickleStep<'_>, previous: Option<&PlannedStep>) -> PlannedStep {
        let role = step
            .role
            .or(previous.map(|previous| previous.role))
            .unwrap_or(Role::Given);
        let mut planned = PlannedStep::new(
            role,
            step.source.keyword.clone(),
            step.text.clone(),
            place(self.file, step.source.at),
        );
        planned.table = step.table.clone();
        planned.doc_string = step.doc_string.as_ref().map(|block| block.content.clone());
        planned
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

fn place(file: &'static str, at: At) -> Place {
    Place {
        file: Cow::Borrowed(file),
        line: at.line,
        column: at.column,
    }
}

/// The lines of a description, less the indentation that they share.
fn outdented(text: &str) -> Vec<&str> {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(indentation)
        .min()
        .unwrap_or(0);
    text.lines()
        .map(|line| line.get(shared..).unwrap_or_default())
        .collect()
}

fn story(file: &'static str, feature: Option<&Section>) -> Story {
    let mut story = Story::new(file);
    story.title_prefix = "Document".to_owned();
    story.place = place(file, At { line: 1, column: 1 });
    let Some(feature) = feature else { return story };
    story.title_prefix = feature.keyword.to_string();
    story.title = feature.title.clone();
    story.place = place(file, feature.at);
    story.tags = feature.tags.iter().map(|tag| tag.name.clone()).collect();
    let lines = outdented(&feature.description);
    let narrates = |line: &&&str| {
        NARRATIVE_OPENINGS
            .iter()
            .any(|opening| line.starts_with(opening))
    };
    let (narrative, rest) = lines.split_at(lines.iter().take_while(narrates).count());
    story.narrative = narrative.iter().map(|&line| line.to_owned()).collect();
    story.description = rest.join("\n").trim().to_owned();
    story
}
