//! A step's matches, in the form that the reports keep.

use std::borrow::Cow;

use bdd_reports::{Candidate, StepArgument, StepMatch};

use crate::matching::{Group, Match};

pub(super) fn step_match(found: &[Match<'_>]) -> StepMatch {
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
