//! One test, from whichever source. A document's scenario is made only when its turn comes.

mod contents;

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use bdd_documents::{Argument, Binder, Document, Pickle, Section, Stories};
use bdd_runtime::{Record, Scenario, Variant};

use super::set_option;
use crate::Runner;
use crate::flags::RunFlags;

pub struct Test {
    pub name: String,
    /// Why it is ignored, if it is. The reason may be empty.
    pub ignored: Option<&'static str>,
    origin: Origin,
}

enum Origin {
    Document(&'static Shared, Pickle<'static>),
    Code(Box<Scenario>),
}

/// What the tests of one document share. Like their records, it lives as long as the process.
struct Shared {
    document: &'static Document,
    stories: OnceLock<Stories>,
    binder: OnceLock<Binder<'static>>,
}

impl Shared {
    fn stories(&self) -> &Stories {
        self.stories.get_or_init(|| Stories::of(self.document))
    }
}

impl Test {
    pub fn title(&self) -> String {
        match &self.origin {
            Origin::Document(_, pickle) => match pickle.each {
                Some(name) => format!("{} ({name})", pickle.title()),
                None => pickle.title(),
            },
            Origin::Code(scenario) => scenario.title.clone(),
        }
    }

    pub fn tags(&self) -> Cow<'_, [String]> {
        match &self.origin {
            Origin::Document(_, pickle) => Cow::Owned(pickle.all_tags()),
            Origin::Code(scenario) => Cow::Borrowed(&scenario.tags),
        }
    }

    /// Its file and line.
    pub fn place(&self) -> (&str, u32) {
        match &self.origin {
            Origin::Document(shared, pickle) => (&shared.document.path, pickle.at().line),
            Origin::Code(scenario) => (&scenario.place.file, scenario.place.line),
        }
    }

    /// The document and the pickle that it is, unless it is in code.
    pub fn written(&self) -> Option<(&Document, &Pickle<'_>)> {
        match &self.origin {
            Origin::Document(shared, pickle) => Some((shared.document, pickle)),
            Origin::Code(_) => None,
        }
    }

    pub fn has_no_steps(&self) -> bool {
        self.written()
            .is_some_and(|(_, pickle)| !pickle.has_steps())
    }

    /// The lines of its file that are part of it, or of a heading or background above it.
    pub(super) fn lines(&self) -> Vec<RangeInclusive<u32>> {
        let (file, own) = self.place();
        let mut lines = vec![RangeInclusive::new(own, own)];
        match &self.origin {
            Origin::Document(_, pickle) => {
                let examples = pickle.example.map(|example| example.section);
                let sections = [
                    &pickle.parents,
                    &pickle.backgrounds,
                    &[pickle.scenario][..],
                    examples.as_slice(),
                ];
                lines.extend(sections.concat().into_iter().map(own_lines));
            }
            Origin::Code(scenario) => {
                let steps = scenario
                    .planned_steps()
                    .iter()
                    .filter(|step| step.place.file == file);
                lines.extend(steps.map(|step| step.place.line..=step.place.line));
            }
        }
        lines
    }

    /// What the reports show of it if it is ignored.
    pub(super) fn unstarted(&self, runner: &Runner) -> Record {
        Record::unstarted(match &self.origin {
            Origin::Document(shared, pickle) => {
                let mut scenario = shared.stories().unbound(pickle, self.name.clone());
                provide_each(&mut scenario, pickle, runner);
                scenario
            }
            Origin::Code(made) => Scenario::clone(made),
        })
    }

    /// Matches its steps to their definitions.
    pub(super) fn scenario(&self, runner: &'static Runner, flags: &RunFlags) -> Scenario {
        let mut scenario = match &self.origin {
            Origin::Document(shared, pickle) => {
                let binder = shared.binder.get_or_init(|| {
                    Binder::new(
                        shared.document,
                        shared.stories(),
                        &runner.steps,
                        flags.strict,
                    )
                });
                let mut scenario = binder.scenario(pickle, self.name.clone());
                for tag in pickle.tags() {
                    // A malformed one has kept the run from starting.
                    let _ = set_option(&tag.name, &mut scenario.options);
                }
                provide_each(&mut scenario, pickle, runner);
                scenario
            }
            Origin::Code(made) => {
                let mut scenario = Scenario::clone(made);
                scenario.name.clone_from(&self.name);
                scenario
            }
        };
        scenario.options.dry_run |= flags.dry_run;
        scenario
    }
}

/// Gives the scenario its value of `config.each`, if it has one.
pub(crate) fn provide_each(scenario: &mut Scenario, pickle: &Pickle<'_>, runner: &Runner) {
    let is_its_value = |variant: &&Variant| pickle.each == Some(&*variant.name);
    if let Some(variant) = runner.variants.iter().find(is_its_value) {
        scenario.provide(variant);
    }
}

/// From its first tag to its last step or its table's header, without its children.
fn own_lines(section: &Section) -> RangeInclusive<u32> {
    let mut last = section
        .rows
        .first()
        .map_or(section.at.line, |header| header.at.line);
    if let Some(step) = section.steps.last() {
        last = match step.arguments.last() {
            Some(Argument::Table(rows)) => rows.last().map_or(step.at.line, |row| row.at.line),
            Some(Argument::DocString(block)) => {
                block.at.line + block.content.lines().count() as u32 + 1
            }
            None => step.at.line,
        };
    }
    section
        .tags
        .first()
        .map_or(section.at.line, |tag| tag.at.line.min(section.at.line))..=last
}
