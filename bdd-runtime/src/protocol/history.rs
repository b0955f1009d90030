//! Looks back from a step to what has happened before it, through backgrounds and composites.

use super::{Call, Context};
use crate::state::Kind;

/// The calls before a step.
pub(crate) struct History<'a> {
    /// Those of the same scenario, background or composite.
    earlier: &'a [Call],
    /// What came before the composite that they are in.
    outer: Option<&'a History<'a>>,
    context: Option<&'a Context>,
}

/// The last that has happened to a type of state.
pub(super) enum Fate {
    Made,
    /// By the step with this name.
    Taken(&'static str),
}

impl<'a> History<'a> {
    pub(crate) const fn new(earlier: &'a [Call], context: Option<&'a Context>) -> Self {
        Self {
            earlier,
            outer: None,
            context,
        }
    }

    /// The history inside a composite that comes after this one.
    pub(super) const fn then(&'a self, earlier: &'a [Call]) -> Self {
        Self {
            earlier,
            outer: Some(self),
            context: self.context,
        }
    }

    /// `None` if nothing has made or taken the state.
    pub(super) const fn fate(&self, kind: &Kind) -> Option<Fate> {
        if let Some(fate) = self.find(Wanted::State(kind.identity)) {
            return Some(fate);
        }
        let mut story = self.context;
        while let Some(context) = story {
            if let Some(each) = &context.each
                && each.kind.identity == kind.identity
            {
                return Some(Fate::Made);
            }
            story = context.outer;
        }
        None
    }

    pub(super) const fn has_run(&self, step: u64) -> bool {
        self.find(Wanted::Step(step)).is_some()
    }

    const fn find(&self, wanted: Wanted) -> Option<Fate> {
        let mut level = Some(self);
        while let Some(history) = level {
            if let Some(fate) = find_last(history.earlier, wanted) {
                return Some(fate);
            }
            level = history.outer;
        }
        let mut story = self.context;
        while let Some(context) = story {
            if let Some(background) = &context.background
                && let Some(fate) = find_last(background.steps.calls, wanted)
            {
                return Some(fate);
            }
            story = context.outer;
        }
        None
    }
}

/// The identity of what is looked for.
#[derive(Clone, Copy)]
enum Wanted {
    State(u64),
    /// It counts as made once it has run.
    Step(u64),
}

const fn find_last(mut calls: &[Call], wanted: Wanted) -> Option<Fate> {
    while let [earlier @ .., call] = calls {
        let is_it = match wanted {
            Wanted::State(identity) => call.makes == identity,
            Wanted::Step(identity) => call.identity == identity,
        };
        if is_it {
            return Some(Fate::Made);
        }
        if let Some(protocol) = call.protocol() {
            let mut takes = protocol.takes;
            while let ([kind, rest @ ..], Wanted::State(identity)) = (takes, wanted) {
                if kind.identity == identity {
                    return Some(Fate::Taken(protocol.name));
                }
                takes = rest;
            }
            if let Some(fate) = find_last(protocol.calls(), wanted) {
                return Some(fate);
            }
        }
        calls = earlier;
    }
    None
}
