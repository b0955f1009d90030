//! Under a `Scenario` heading with no steps, each `console` block stands for a step.

use bdd_runtime::Role;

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

pub(super) fn step(block: DocString) -> Step {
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
