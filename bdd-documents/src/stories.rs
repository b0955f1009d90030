//! What a document says of its stories and scenarios, whatever its steps match.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use bdd_runtime::{Example, Heading, HeadingKind, Place, PlannedStep, Role, Scenario, Story};

use crate::{At, Document, Kind, Pickle, PickleStep, Section};

/// How the lines of a story's narrative begin.
const NARRATIVE_OPENINGS: [&str; 6] = [
    "As a",
    "As the",
    "I want",
    "I need",
    "So that",
    "In order to",
];

/// The stories of one document.
pub struct Stories {
    file: &'static str,
    /// The story of each feature by its line, and at line 0 that of scenarios outside any.
    stories: BTreeMap<u32, Arc<Story>>,
}

impl Stories {
    pub fn of(document: &Document) -> Self {
        // Every step's place names the file, and the records live as long as the process.
        let file = &*document.path.clone().leak();
        let mut without_feature = story(file, None);
        add_headings(&document.sections, &mut without_feature.headings);
        let mut stories = BTreeMap::from([(0, Arc::new(without_feature))]);
        for section in &document.sections {
            if section.kind == Kind::Feature {
                let mut story = story(file, Some(section));
                add_headings(&section.children, &mut story.headings);
                stories.insert(section.at.line, Arc::new(story));
            }
        }
        Self { file, stories }
    }

    pub(crate) fn place(&self, at: At) -> Place {
        place(self.file, at)
    }

    /// The scenario only as it is written, for one that is not to run. No step is matched.
    pub fn unbound(&self, pickle: &Pickle<'_>, name: String) -> Scenario {
        let written = pickle.steps();
        let mut steps = Vec::with_capacity(written.len());
        for step in &written {
            steps.push(self.step(step, steps.last()));
        }
        let mut scenario = Scenario::from_steps(steps, |_| unreachable!("it is only described"));
        scenario.name = name;
        scenario.tags = pickle.all_tags();
        self.introduce(&mut scenario, pickle, &written);
        scenario
    }

    /// Gives the scenario its title, and its place in the document.
    pub(crate) fn introduce(
        &self,
        scenario: &mut Scenario,
        pickle: &Pickle<'_>,
        written: &[PickleStep<'_>],
    ) {
        scenario.title = pickle.title();
        scenario.place = place(self.file, pickle.at());
        scenario.description = outdented(&pickle.scenario.description).join("\n");
        let feature = pickle
            .parents
            .first()
            .filter(|parent| parent.kind == Kind::Feature)
            .map_or(0, |feature| feature.at.line);
        scenario.story = self.stories.get(&feature).cloned();
        scenario.example = pickle.example.map(|example| Example {
            outline: pickle.scenario.title.clone(),
            number: example.number,
            values: example
                .values()
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
        });
        for section in pickle.parents.iter().chain(&pickle.backgrounds) {
            if section.kind != Kind::Feature {
                scenario.heading_lines.push(section.at.line);
            }
        }
        if let Some(example) = pickle.example {
            let lines = [pickle.scenario.at.line, example.section.at.line];
            scenario.heading_lines.extend(lines);
        }
        scenario.background_steps = written.partition_point(|step| step.in_background);
    }

    /// A `*` goes on in the role before it, until a definition says better.
    pub(crate) fn step(
        &self,
        step: &PickleStep<'_>,
        previous: Option<&PlannedStep>,
    ) -> PlannedStep {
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

/// Adds the headings of `sections` and of all in them. A feature among them is a story of its own.
fn add_headings(sections: &[Section], headings: &mut Vec<Heading>) {
    for section in sections {
        let kind = match section.kind {
            Kind::Rule => HeadingKind::Rule,
            Kind::Background => HeadingKind::Background,
            Kind::Scenario if section.has_examples() => HeadingKind::Outline,
            Kind::Examples => HeadingKind::Examples,
            Kind::Feature | Kind::Scenario => continue,
        };
        headings.push(Heading {
            kind,
            line: section.at.line,
            keyword: section.keyword.to_string(),
            title: section.title.clone(),
            description: outdented(&section.description).join("\n"),
            tags: section.tags.iter().map(|tag| tag.name.clone()).collect(),
        });
        add_headings(&section.children, headings);
    }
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
