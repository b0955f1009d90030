//! The order rules that need types. A constant has no iterators, so the loops here take slices apart.
//!
//! To add a rule, check it here, and give it a variant of `Rule` with its words.

use super::broken::{Broken, Rule};
use super::history::Fate;
use super::{Call, History, Returns, Signature};
use crate::Role;
use crate::state::{Kind, Need, Origin};

/// The rules on how a step is called, wherever it stands.
pub const fn check_use(step: &Signature, role: Role) -> Result<(), Broken> {
    let mut roles = step.roles;
    while let [declared, rest @ ..] = roles
        && !declared.is(role)
    {
        roles = rest;
    }
    if roles.is_empty() {
        return Broken::by(
            step,
            Rule::Keyword {
                declared: step.roles[0],
                used: role,
            },
        );
    }
    check_wrappers(step, role)
}

/// The rules on `fails(..)` and `within(..)`.
pub(super) const fn check_wrappers(step: &Signature, role: Role) -> Result<(), Broken> {
    if step.expects_error && !step.fallible {
        return Broken::by(step, Rule::CannotFail);
    }
    if step.within_millis > 0 {
        if !role.is(Role::Then) {
            return Broken::by(step, Rule::RepeatsAnAction(role));
        }
        if let Some(kind) = first_taken(step) {
            return Broken::by(step, Rule::RepeatsATake(kind.constant_name));
        }
    }
    Ok(())
}

const fn first_taken(step: &Signature) -> Option<&'static Kind> {
    if let Some(protocol) = step.protocol
        && let [kind, ..] = protocol.takes
    {
        return Some(kind);
    }
    let mut calls = step.calls();
    while let [call, rest @ ..] = calls {
        if let Some(kind) = first_taken(call.signature()) {
            return Some(kind);
        }
        calls = rest;
    }
    None
}

/// The rules on what must come before a step, and before each step inside it.
pub(crate) const fn check_order(
    step: &Signature,
    role: Role,
    history: &History<'_>,
) -> Result<(), Broken> {
    if let Err(broken) = check_own_order(step, role, history) {
        return Err(broken);
    }
    match step.protocol {
        None => Ok(()),
        Some(protocol) => match check_sequence(protocol.calls(), history) {
            Ok(()) => Ok(()),
            Err(broken) => Err(broken.inside(step.name)),
        },
    }
}

pub(super) const fn check_sequence(calls: &[Call], before: &History<'_>) -> Result<(), Broken> {
    let mut index = 0;
    while index < calls.len() {
        let history = before.then(calls.split_at(index).0);
        if let Err(broken) = check_order(calls[index].signature(), calls[index].role, &history) {
            return Err(broken);
        }
        index += 1;
    }
    Ok(())
}

/// The same without the steps inside it.
pub(super) const fn check_own_order(
    step: &Signature,
    role: Role,
    history: &History<'_>,
) -> Result<(), Broken> {
    if let Some(protocol) = step.protocol {
        let mut after = protocol.after;
        while let [earlier, rest @ ..] = after {
            if !history.has_run(earlier.identity) {
                return Broken::by(step, Rule::TooEarly(earlier.name));
            }
            after = rest;
        }
    }

    let mut needs = step.needs;
    while let [need, rest @ ..] = needs {
        if let Some(rule) = unmet(&need.kind, history) {
            return Broken::by(step, rule);
        }
        needs = rest;
    }

    // A `given` sets the scene, so a second value of one type is most likely meant to stand beside the first.
    if let Some(kind) = &step.makes
        && role.is(Role::Given)
        && !step.expects_error
        && !kind.is_replaceable
        && !takes(step, kind)
        && matches!(history.fate(kind), Some(Fate::Made))
    {
        return Broken::by(step, Rule::MadeTwice(kind.constant_name));
    }
    Ok(())
}

/// Why a state will not be there, if it will not.
pub(super) const fn unmet(kind: &Kind, history: &History<'_>) -> Option<Rule> {
    if matches!(kind.origin, Origin::Default(_) | Origin::Shared(..)) {
        return None;
    }
    match history.fate(kind) {
        Some(Fate::Taken(by)) => Some(Rule::Taken {
            state: kind.constant_name,
            by,
        }),
        None if kind.identity == <crate::Failure as crate::State>::KIND.identity => {
            Some(Rule::NoFailure)
        }
        None if matches!(kind.origin, Origin::Step) => Some(Rule::Missing(kind.constant_name)),
        _ => None,
    }
}

const fn takes(step: &Signature, wanted: &Kind) -> bool {
    let Some(protocol) = step.protocol else {
        return false;
    };
    let mut takes = protocol.takes;
    while let [kind, rest @ ..] = takes {
        if kind.identity == wanted.identity {
            return true;
        }
        takes = rest;
    }
    false
}

impl Need {
    #[track_caller]
    pub const fn new(kind: Kind, mutable: bool) -> Self {
        if mutable && kind.is_shared() {
            Broken::of_state(Rule::SharedByMut(kind.constant_name)).refuse();
        }
        Self { kind, mutable }
    }

    /// A parameter with `#[take]`.
    #[track_caller]
    pub const fn taken(kind: Kind) -> Self {
        if kind.is_shared() {
            Broken::of_state(Rule::SharedTaken(kind.constant_name)).refuse();
        }
        Self {
            kind,
            mutable: true,
        }
    }
}

impl Returns {
    /// Passes on what a step returns, unless scenarios could never see it.
    #[track_caller]
    pub const fn checked(self) -> Self {
        if let Some(kind) = &self.makes
            && kind.is_shared()
        {
            Broken::of_state(Rule::SharedMade(kind.constant_name)).refuse();
        }
        self
    }
}
