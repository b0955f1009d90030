//! Under a `Scenario` heading with no steps, each `console` block stands for a step.

use bdd_runtime::Role;

use super::{Error, ErrorKind, slips};
use crate::{Argument, DocString, Kind, Meaning, Section, Step};

pub(super) fn is_console(block: &DocString) -> bool {
    let info = block.media_type.as_deref().unwrap_or_default();
    let language = info.split_whitespace().next().unwrap_or_default();
    language.eq_ignore_ascii_case("console")
}

/// Many a README has a heading `Example` above commands that nobody meant to be run.
pub(super) fn may_run_in(section: &Section) -> bool {
    section.kind == Kind::Scenario && section.keyword.starts_with("Scenario")
}

/// Makes steps of the `console` blocks that no step of `section` has taken, if it has no steps of its own.
pub(super) fn settle(section: &mut Section, blocks: Vec<DocString>) -> Result<(), Error> {
    let Some(last) = section.steps.last() else {
        // Steps that lack their bullets must not be lost beside a transcript.
        if slips::check_section(section).is_ok() {
            section.steps = blocks.into_iter().map(step).collect();
        }
        return Ok(());
    };
    // Whoever puts a `Given` above a transcript would get a scenario that passes and checks nothing.
    let is_given = |step: &Step| {
        matches!(
            step.meaning,
            Meaning::Opens(Role::Given) | Meaning::Continues
        )
    };
    if !may_run_in(section) || !section.steps.iter().all(is_given) {
        return Ok(());
    }
    let taken = last.arguments.iter().filter_map(|argument| match argument {
        Argument::DocString(block) if is_console(block) => Some(block),
        _ => None,
    });
    match taken
        .chain(&blocks)
        .find(|block| block.content.trim_start().starts_with("$ "))
    {
        Some(block) => Err(ErrorKind::IdleTranscript.at(block.at)),
        None => Ok(()),
    }
}

fn step(block: DocString) -> Step {
    Step {
        at: block.at,
        keyword: "Then ".into(),
        meaning: Meaning::Opens(Role::Then),
        text: "the terminal shows".to_owned(),
        wraps_at: None,
        arguments: vec![Argument::DocString(block)],
    }
}

impl Step {
    /// Whether only its block is written.
    pub(crate) fn is_implied(&self) -> bool {
        matches!(&self.arguments[..], [Argument::DocString(block)] if block.at == self.at)
    }
}
