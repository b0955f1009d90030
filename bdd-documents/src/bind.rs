//! Turns a pickle into a scenario for the one executor.

use std::borrow::Cow;
use std::sync::Arc;

use bdd_reports::Source;
use bdd_runtime::generated::Signature;
use bdd_runtime::lean::Listed;
use bdd_runtime::{Example, Place, PlannedStep, Problem, Role, Scenario, Story};
use bdd_syntax::order::{self, Keyword, Mistake};

use crate::matching::{Bound, Steps, missing_state};
use crate::{At, Document, Kind, Meaning, Pickle, PickleStep, Section};

/// Makes the scenarios of one document.
pub(crate) struct Binder<'a> {
    document: &'a Document,
    steps: &'static Steps,
    /// Whether the order rules apply.
    strict: bool,
    file: &'static str,
    source: Arc<Source>,
    /// The story of each feature by its line, and at line 0 that of scenarios outside any.
    stories: Vec<(u32, Arc<Story>)>,
}

impl<'a> Binder<'a> {
    pub(crate) fn new(document: &'a Document, steps: &'static Steps, strict: bool) -> Self {
        // Every step's place names the file, and the records live as long as the process.
        let file = &*document.path.clone().leak();
        let source = Source::new(document.path.clone(), document.text.clone());
        let features = document
            .sections
            .iter()
            .filter(|section| section.kind == Kind::Feature);
        let stories = [None].into_iter().chain(features.map(Some));
        let stories = stories.map(|feature| {
            (
                feature.map_or(0, |feature| feature.at.line),
                Arc::new(story(file, feature)),
            )
        });
        Self {
            document,
            steps,
            strict,
            file,
            source,
            stories: stories.listed(),
        }
    }

    /// `name` is the name of its test.
    pub(crate) fn scenario(&self, pickle: &Pickle<'_>, name: String) -> Scenario {
        let written = pickle.steps();
        let mut steps = Vec::with_capacity(written.len());
        let mut bound = Vec::with_capacity(written.len());
        for (index, step) in written.iter().enumerate() {
            let mut planned = self.step(step, steps.last().map(|step: &PlannedStep| step.role));
            let result = self
                .steps
                .bind(&written[index..], self.document, &mut planned);
            bound.push(result.map_err(|problem| planned.refuse(problem)).ok());
            steps.push(planned);
        }
        let refusal = self.refusal(&written, &steps, &bound);
        let refused = refusal.is_some();
        if let Some((index, message)) = refusal {
            steps[index].refuse(Problem::failed(message));
        }

        if self.strict && steps.is_empty() {
            let at = place(self.file, pickle.at());
            let mut missing = PlannedStep::new(Role::Then, "Then ".into(), "…".to_owned(), at);
            missing.refuse(Problem::failed(order::Mistake::NoSteps.to_string()));
            steps.push(missing);
        }

        let mut scenario =
            Scenario::from_steps(steps, move |index| bound[index].iter().for_each(Bound::run));
        (scenario.name, scenario.title, scenario.place) =
            (name, pickle.title(), place(self.file, pickle.at()));
        scenario.description = outdented(&pickle.scenario.description).iter().joined("\n");
        let feature = pickle
            .parents
            .first()
            .filter(|parent| parent.kind == Kind::Feature)
            .map_or(0, |feature| feature.at.line);
        scenario.story = self
            .stories
            .binary_search_by_key(&feature, |story| story.0)
            .ok()
            .map(|index| self.stories[index].1.clone());
        scenario.tags = pickle
            .tags()
            .into_iter()
            .map(|tag| tag.name.clone())
            .listed();
        scenario.example = pickle.example.map(|example| Example {
            outline: pickle.scenario.title.clone(),
            number: example.number,
            values: example
                .values()
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .listed(),
        });
        scenario.options.dry_run = refused || written.is_empty();
        scenario.origin = Some(self.source.clone());
        scenario
    }

    /// A `*` goes on in the role before it, until a definition says better.
    fn step(&self, step: &PickleStep<'_>, previous: Option<Role>) -> PlannedStep {
        let role = step.role.or(previous).unwrap_or(Role::Given);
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
    fn refusal(
        &self,
        written: &[PickleStep<'_>],
        steps: &[PlannedStep],
        bound: &[Option<Bound>],
    ) -> Option<(usize, String)> {
        let broken = if self.strict {
            broken_rule(written, steps, bound)
        } else {
            None
        };
        broken.or_else(|| missing_state(steps, bound))
    }
}

/// The order rules, as the macros apply them to code. A step that has a problem of its own keeps that.
fn broken_rule(
    written: &[PickleStep<'_>],
    steps: &[PlannedStep],
    bound: &[Option<Bound>],
) -> Option<(usize, String)> {
    let roles = steps.iter().map(|step| step.role).listed();
    let mistake = match written.first()?.source.meaning {
        Meaning::Continues => Some(Mistake::NothingToContinue {
            step: 0,
            keyword: Keyword::And,
        }),
        _ => order::check(&roles).err(),
    };
    let misplaced = mistake.and_then(|mistake| Some((mistake.step()?, mistake.to_string())));
    misplaced.filter(|&(index, _)| steps[index].obstacle.is_none()).or_else(|| {
        bound.iter().zip(&roles).enumerate().find_map(|(index, (bound, role))| {
            let Signature { name, roles: declared, .. } = bound.as_ref()?.definition()?.signature;
            if declared.contains(role) {
                return None;
            }
            let (declared, used) = (declared[0].name(), role.name());
            let help = format!("use it under `{declared}`, or add `#[{used}]` to its definition");
            Some((index, format!("`{name}` is a `{declared}` step, but is used as a `{used}`\nhelp: {help}")))
        })
    })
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
        .listed()
}

fn story(file: &'static str, feature: Option<&Section>) -> Story {
    let mut story = Story::new(file);
    (story.title_prefix, story.place) = (
        "Document".to_owned(),
        place(file, At { line: 1, column: 1 }),
    );
    let Some(feature) = feature else { return story };
    (story.title_prefix, story.title) = (feature.keyword.to_string(), feature.title.clone());
    story.place = place(file, feature.at);
    story.tags = feature.tags.iter().map(|tag| tag.name.clone()).listed();
    let lines = outdented(&feature.description);
    let narrates = |line: &&&str| {
        [
            "As a",
            "As the",
            "I want",
            "I need",
            "So that",
            "In order to",
        ]
        .iter()
        .any(|opening| line.starts_with(opening))
    };
    let (narrative, rest) = lines.split_at(lines.iter().take_while(narrates).count());
    story.narrative = narrative.iter().map(|&line| line.to_owned()).listed();
    story.description = rest.iter().joined("\n").trim().to_owned();
    story
}
