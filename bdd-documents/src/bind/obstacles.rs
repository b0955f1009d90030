//! What keeps a scenario of a document from starting: a broken order rule, or a step that was taken for prose.

use std::collections::BTreeMap;

use bdd_runtime::protocol::{self, rules};
use bdd_runtime::{PlannedStep, Role};
use bdd_syntax::order::{self, Keyword};

use super::Binder;
use crate::matching::Steps;
use crate::{At, Document, Meaning, PickleStep, Section};

impl Binder<'_> {
    /// The step that keeps the scenario from starting, and why.
    pub(super) fn obstacle(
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
pub(super) fn find_lost_steps(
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
