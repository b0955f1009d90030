//! The order rules that need types. They run in constants, where a panic is a compile error.

use super::{Call, Kind, Need, Origin, Returns, Signature};
use crate::{Failure, Role, State};

/// Fails to compile with `parts` joined as the message, since a constant cannot format.
#[track_caller]
const fn refuse(mut parts: &[&str]) -> ! {
    let mut buffer = [0; 4096];
    let mut length = 0;
    while let [part, rest @ ..] = parts {
        if length + part.len() <= buffer.len() {
            let (_, free) = buffer.split_at_mut(length);
            let (target, _) = free.split_at_mut(part.len());
            target.copy_from_slice(part.as_bytes());
            length += part.len();
        }
        parts = rest;
    }
    match str::from_utf8(buffer.split_at(length).0) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}

/// Whether one of the calls returns this state.
const fn is_made(kind: &Kind, mut calls: &[Call]) -> bool {
    while let [call, rest @ ..] = calls {
        if call.makes == kind.identity {
            return true;
        }
        calls = rest;
    }
    false
}

const fn has_role(mut roles: &[Role], wanted: Role) -> bool {
    while let [role, rest @ ..] = roles {
        // A constant cannot compare enums with `==`.
        if *role as u8 == wanted as u8 {
            return true;
        }
        roles = rest;
    }
    false
}

/// Checks a call of `step` that comes after the `earlier` ones.
#[track_caller]
#[rustfmt::skip]
pub(super) const fn call(step: &Signature, call: &Call, earlier: &[Call]) {
    let name = step.name;
    if !has_role(step.roles, call.role) {
        let declared = step.roles[0].name();
        let used = call.role.name();
        refuse(&[
            "`", name, "` is a `", declared, "` step, but is used as a `", used, "`\n",
            "help: use it under `", declared, "`, or add `#[", used, "]` to its definition",
        ]);
    }
    if step.expects_error && !step.fallible {
        refuse(&["`fails` expects an `Err`, but `", name, "` does not return a `Result`\nhelp: remove `fails`"]);
    }

    let mut needs = step.needs;
    while let [Need { kind, .. }, rest @ ..] = needs {
        if matches!(kind.origin, Origin::Step) && !is_made(kind, earlier) {
            let help = if kind.identity == Failure::KIND.identity {
                "wrap the step that should return an `Err` in `fails(..)`"
            } else {
                "add a step that returns it above this one, or give the type `#[state(new = ..)]`"
            };
            refuse(&["`", name, "` takes `", kind.constant_name, "`, which no earlier step returns\nhelp: ", help]);
        }
        needs = rest;
    }

    if let (Some(kind), Role::Given, false) = (&step.makes, call.role, step.expects_error)
        && is_made(kind, earlier)
    {
        let state = kind.constant_name;
        refuse(&[
            "`", name, "` returns `", state, "`, which an earlier step already returned\n",
            "help: keep several values of one type in `Named<", state, ">`, or replace this one in a `when`",
        ]);
    }
}

impl Need {
    #[track_caller]
    #[rustfmt::skip]
    pub const fn new(kind: Kind, mutable: bool) -> Self {
        if mutable && kind.is_shared() {
            let name = kind.constant_name;
            refuse(&[
                "`", name, "` is shared by all scenarios, so it cannot be taken by `&mut`\n",
                "help: take `&", name, "`, and keep what changes in a `Mutex` or an atomic",
            ]);
        }
        Self { kind, mutable }
    }
}

impl Returns {
    /// Passes on what a step returns, unless scenarios could never see it.
    #[track_caller]
    pub const fn checked(self) -> Self {
        if let Some(kind) = &self.makes
            && kind.is_shared()
        {
            let name = kind.constant_name;
            refuse(&[
                "`",
                name,
                "` is shared, so only its constructor makes it\nhelp: take `&",
                name,
                "` instead",
            ]);
        }
        self
    }
}
