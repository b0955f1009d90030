//! A broken order rule, and its words.

use super::Signature;
use crate::Role;

/// A step that breaks a rule.
#[derive(Clone, Copy, Debug)]
pub struct Broken {
    step: &'static str,
    /// The outermost composite that the step is in.
    composite: Option<&'static str>,
    /// The state of the step whose constructor is what breaks the rule.
    constructed: Option<&'static str>,
    rule: Rule,
}

/// Each text is the name of a type of state, unless it says otherwise.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    Keyword {
        declared: Role,
        used: Role,
    },
    CannotFail,
    PassedState,
    RepeatsAnAction(Role),
    RepeatsATake(&'static str),
    /// The name of the step that it is `after`.
    TooEarly(&'static str),
    Missing(&'static str),
    NoFailure,
    Taken {
        state: &'static str,
        by: &'static str,
    },
    MadeTwice(&'static str),
    SharedByMut(&'static str),
    SharedTaken(&'static str),
    SharedMade(&'static str),
}

/// Where a scenario is written, which decides how a remedy is spelt.
#[derive(Clone, Copy)]
pub enum Source {
    Code,
    Document,
}

/// Text that a constant can put together, since it cannot format. What does not fit is left out.
struct Message {
    bytes: [u8; 2048],
    length: usize,
}

impl Message {
    const fn push(&mut self, mut parts: &[&str]) {
        while let [part, rest @ ..] = parts {
            let (_, free) = self.bytes.split_at_mut(self.length);
            if let Some((target, _)) = free.split_at_mut_checked(part.len()) {
                target.copy_from_slice(part.as_bytes());
                self.length += part.len();
            }
            parts = rest;
        }
    }

    const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}

impl Broken {
    pub(super) const fn by(step: &Signature, rule: Rule) -> Result<(), Self> {
        Err(Self {
            step: step.name,
            composite: None,
            constructed: None,
            rule,
        })
    }

    /// For a rule that is about a type, whichever step breaks it.
    pub(super) const fn of_state(rule: Rule) -> Self {
        Self {
            step: "",
            composite: None,
            constructed: None,
            rule,
        }
    }

    pub(super) const fn for_constructor(self, state: &'static str) -> Self {
        Self {
            constructed: Some(state),
            ..self
        }
    }

    pub(super) const fn inside(self, composite: &'static str) -> Self {
        Self {
            composite: Some(composite),
            ..self
        }
    }

    /// In a constant, this is a compile error at the caller.
    #[track_caller]
    pub(crate) const fn refuse(self) -> ! {
        panic!("{}", self.message(Source::Code).as_str())
    }

    pub fn describe(self, source: Source) -> String {
        self.message(source).as_str().to_owned()
    }

    #[rustfmt::skip]
    const fn message(self, source: Source) -> Message {
        let mut message = Message { bytes: [0; 2048], length: 0 };
        match (self.rule, self.step) {
            (Rule::SharedByMut(_) | Rule::SharedTaken(_) | Rule::SharedMade(_), _) => {}
            (Rule::CannotFail, step) => {
                let fails = match source { Source::Code => "`fails`", Source::Document => "`(fails)`" };
                message.push(&[fails, " expects an `Err`, but `", step, "` does not return a `Result`\nhelp: remove ", fails]);
            }
            (_, step) if step.is_empty() => message.push(&["this step "]),
            (_, step) => message.push(&["`", step, "`", if self.composite.is_some() { "" } else { " " }]),
        }
        if let Some(composite) = self.composite {
            message.push(&[", inside `", composite, "`, "]);
        }
        if let Some(state) = self.constructed {
            message.push(&["needs `", state, "`, whose constructor "]);
        }
        let (takes, when, expect_error) = match source {
            Source::Code => ("takes `", "`when`", "wrap the step that should return an `Err` in `fails(..)`"),
            Source::Document => ("needs `", "`When`", "end the step that should return an `Err` with `(fails)`"),
        };
        match self.rule {
            Rule::CannotFail => {}
            Rule::PassedState => message.push(&[
                "takes a reference that its text does not name, so that is state and no argument\n",
                "help: to pass it, name the parameter in the step's text, as in `{name}`",
            ]),
            Rule::Keyword { declared, used } => message.push(&[
                "is a `", declared.name(), "` step, but is used as a `", used.name(), "`\n",
                "help: use it under `", declared.name(), "`, or add `#[", used.name(), "]` to its definition",
            ]),
            Rule::RepeatsAnAction(role) => message.push(&[
                "is used as a `", role.name(), "`, and `within` repeats only a `then`\n",
                "help: act once, and put `within` on the step that checks the result",
            ]),
            Rule::RepeatsATake(state) => message.push(&[
                "takes `", state, "` by value, so `within` cannot repeat it\nhelp: take `&", state, "` instead",
            ]),
            Rule::TooEarly(earlier) => message.push(&[
                "must come after `", earlier, "`\nhelp: add `", earlier, "` above this step",
            ]),
            Rule::Missing(state) => message.push(&[
                takes, state, "`, which no earlier step returns\n",
                "help: add a step that returns it above this one, or give the type `#[state(new = ..)]`",
            ]),
            Rule::NoFailure => message.push(&[takes, "Failure`, which no earlier step returns\nhelp: ", expect_error]),
            Rule::Taken { state, by } => message.push(&[
                "needs `", state, "`, which `", by, "` has taken\n",
                "help: move this step above `", by, "`, or add a step that returns a new `", state, "`",
            ]),
            Rule::MadeTwice(state) => message.push(&[
                "returns `", state, "`, which ",
                match source { Source::Code => "an earlier step already returned", Source::Document => "the scenario already has" },
                "\nhelp: keep several values of one type in `Named<", state, ">`, replace this one in a ", when,
                ", or give the type `#[state(replace)]`",
            ]),
            Rule::SharedByMut(state) => message.push(&[
                "`", state, "` is shared by all scenarios, so it cannot be taken by `&mut`\n",
                "help: take `&", state, "`, and keep what changes in a `Mutex` or an atomic",
            ]),
            Rule::SharedTaken(state) => message.push(&[
                "`", state, "` is shared by all scenarios, so it cannot be taken by value\n",
                "help: remove `#[take]`, and take `&", state, "`",
            ]),
            Rule::SharedMade(state) => message.push(&[
                "`", state, "` is shared, so only its constructor makes it\nhelp: take `&", state, "` instead",
            ]),
        }
        message
    }
}
