//! The steps inside composites, for what has no nesting of its own.

use std::slice;

use bdd_runtime::{Attachment, Step};

/// Visits each step and then those inside it, with the number of composites around each.
pub(crate) fn walk<'a>(steps: &'a [Step], visit: &mut dyn FnMut(&'a Step, usize)) {
    walk_from(0, steps, visit);
}

fn walk_from<'a>(depth: usize, steps: &'a [Step], visit: &mut dyn FnMut(&'a Step, usize)) {
    for step in steps {
        visit(step, depth);
        if !step.steps.is_empty() {
            walk_from(depth + 1, &step.steps, visit);
        }
    }
}

/// What a step and the steps inside it attached and logged, each with the step that did.
pub(crate) fn attachments(step: &Step) -> Vec<(&Step, &Attachment)> {
    let mut all = Vec::new();
    walk(slice::from_ref(step), &mut |step, _| {
        all.extend(step.attachments.iter().map(|attachment| (step, attachment)));
    });
    all
}
