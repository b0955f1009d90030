//! What steps need, take and return, and so the orders that they may come in.
//!
//! All of this is constant data, and the [`rules`] on it are `const fn`s. The compiler applies them to scenarios in
//! code. The pipeline applies the same ones to every scenario just before it starts (`before_start`), which covers
//! documents, the builder, and what only run time knows.

pub(crate) mod before_start;
mod broken;
mod history;
pub mod rules;

use std::panic::Location;
use std::time::Duration;

use bdd_syntax::order::Keyword;

use self::broken::Rule;
pub use self::broken::{Broken, Source};
pub(crate) use self::history::History;
use crate::registry::Definition;
use crate::state::{Kind, Need, fingerprint};
use crate::{Failure, Role, State};

/// What the order rules need to know of a step.
///
/// Every scenario that calls the step depends on this value. Unless the step is a composite it holds no line
/// number, so editing a step's file does not make rustc compile those scenarios again.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// Empty for a step that has none.
    pub name: &'static str,
    /// Tells it from every other step, for `after`. Zero for a step that no other can name.
    identity: u64,
    pub roles: &'static [Role],
    /// How many a call passes it.
    arguments: u16,
    pub needs: &'static [Need],
    pub makes: Option<Kind>,
    pub fallible: bool,
    pub protocol: Option<&'static Protocol>,
    /// `None` for a closure or an inline step.
    pub definition: Option<fn() -> &'static Definition>,
    /// It passes only by returning an `Err`.
    pub expects_error: bool,
    /// It is repeated until it passes, for at most this many milliseconds. Zero is once.
    within_millis: u32,
}

/// What a step's return type says of it.
#[derive(Clone, Copy)]
pub struct Returns {
    pub makes: Option<Kind>,
    pub fallible: bool,
}

/// What later steps must know of a step, beyond what it returns. Most steps have none, and pay for none.
#[derive(Debug)]
pub struct Protocol {
    pub name: &'static str,
    /// The states that it takes with `#[take]`. They are among its needs too.
    pub takes: &'static [Kind],
    pub after: &'static [StepName],
    /// A composite's steps.
    pub inner: Option<Sequence>,
}

/// A step, as `after` names it.
#[derive(Clone, Copy, Debug)]
pub struct StepName {
    name: &'static str,
    identity: u64,
}

/// The calls of a composite or a background.
#[derive(Clone, Copy, Debug)]
pub struct Sequence {
    pub(crate) calls: &'static [Call],
    /// As in a [`Plan`](crate::private::Plan).
    pub(crate) written: &'static str,
    /// The names of a composite's arguments, which its calls may pass on or show.
    pub(crate) arguments: &'static [&'static str],
    pub(crate) file: &'static str,
}

/// A use of a step.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub(crate) keyword: Keyword,
    pub(crate) role: Role,
    pub(crate) target: Target,
    /// Not a `Location`, which would be one more thing to link for each step.
    pub(crate) line: u32,
    pub(crate) column: u32,
    pub(crate) expects_error: bool,
    within_millis: u32,
    // What later calls ask of it. A scenario would be slower to compile if it held each whole signature.
    identity: u64,
    /// The identity of the state that it returns, or zero.
    makes: u64,
    /// `None` if the target leads to it. rustc follows every path through a constant, so a second one would double the
    /// time of a build with each level of composites.
    protocol: Option<&'static Protocol>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    /// A function that a scenario calls.
    Function(fn() -> &'static Definition),
    /// A closure, or any step of a [`Sequence`].
    Signed(&'static Signature),
    Inline,
}

/// What a story and those around it do before each of its scenarios.
pub struct Context {
    pub outer: Option<&'static Context>,
    pub each: Option<Each>,
    pub background: Option<Background>,
}

/// A story's `each(..)`.
#[derive(Clone, Copy)]
pub struct Each {
    pub names: &'static [&'static str],
    pub kind: Kind,
    pub values: &'static dyn Values,
}

/// The values of an `each`, whatever their type.
pub trait Values: Sync {
    /// Makes the value with an index, and ends as a step's shim does.
    fn provide(&self, index: usize);
}

pub struct Background {
    pub steps: Sequence,
    /// Announces its steps itself, as the body of a scenario with `let`s does.
    pub run: fn(usize),
}

impl Returns {
    pub const NOTHING: Self = Self {
        makes: None,
        fallible: false,
    };
}

impl Signature {
    /// That of a step which needs and returns nothing.
    pub const BLANK: Self = Self::of_closure("", &[], Returns::NOTHING);

    /// That of a function in `module`. `name_hash` stands for its name, which the macro has hashed for less.
    #[expect(
        clippy::too_many_arguments,
        reason = "a struct would cost every step more tokens"
    )]
    pub const fn new(
        name: &'static str,
        module: &str,
        name_hash: u64,
        roles: &'static [Role],
        arguments: u16,
        needs: &'static [Need],
        returns: Returns,
        definition: fn() -> &'static Definition,
    ) -> Self {
        Self {
            identity: fingerprint(name_hash, module),
            roles,
            arguments,
            definition: Some(definition),
            ..Self::of_closure(name, needs, returns)
        }
    }

    pub const fn of_closure(name: &'static str, needs: &'static [Need], returns: Returns) -> Self {
        Self {
            name,
            identity: 0,
            roles: &[Role::Given, Role::When, Role::Then],
            arguments: 0,
            needs,
            makes: returns.makes,
            fallible: returns.fallible,
            protocol: None,
            definition: None,
            expects_error: false,
            within_millis: 0,
        }
    }

    pub const fn with(self, protocol: &'static Protocol) -> Self {
        Self {
            protocol: Some(protocol),
            ..self
        }
    }

    /// For a call with a reference among its `count` arguments. If there are too many rustc says so, but not why.
    #[track_caller]
    pub const fn passed(self, count: usize) -> Self {
        if count > self.arguments as usize
            && !self.needs.is_empty()
            && let Err(broken) = Broken::by(&self, Rule::PassedState)
        {
            broken.refuse();
        }
        self
    }

    /// The step inside `fails(..)`.
    pub const fn fails(self) -> Self {
        Self {
            expects_error: true,
            makes: Some(Failure::KIND),
            ..self
        }
    }

    /// The step inside `within(..)`.
    pub const fn within(self, limit: Duration) -> Self {
        let within_millis = match limit.as_millis() {
            0 => 1,
            millis if millis > u32::MAX as u128 => u32::MAX,
            millis => millis as u32,
        };
        Self {
            within_millis,
            ..self
        }
    }

    /// How long it is repeated for, if it is.
    pub fn time_limit(&self) -> Option<Duration> {
        (self.within_millis > 0).then(|| Duration::from_millis(self.within_millis.into()))
    }

    pub const fn step_name(self) -> StepName {
        StepName {
            name: self.name,
            identity: self.identity,
        }
    }

    /// The calls of a composite. Any other step has none.
    const fn calls(&self) -> &'static [Call] {
        match self.protocol {
            Some(protocol) => protocol.calls(),
            None => &[],
        }
    }

    /// The signatures of a composite's own steps.
    pub fn inner_steps(&self) -> impl Iterator<Item = &'static Self> {
        self.calls().iter().map(Call::signature)
    }
}

impl Protocol {
    const fn calls(&self) -> &'static [Call] {
        match &self.inner {
            Some(sequence) => sequence.calls,
            None => &[],
        }
    }
}

impl Sequence {
    #[track_caller]
    pub const fn new(
        calls: &'static [Call],
        written: &'static str,
        arguments: &'static [&'static str],
    ) -> Self {
        Self {
            calls,
            written,
            arguments,
            file: Location::caller().file(),
        }
    }
}

impl Call {
    /// What a plan holds until its step is added.
    pub(crate) const BLANK: Self = Self::new(
        Keyword::Given,
        Role::Given,
        Target::Inline,
        &Signature::BLANK,
    );

    /// It stands where its caller does.
    #[track_caller]
    pub(crate) const fn new(
        keyword: Keyword,
        role: Role,
        target: Target,
        step: &Signature,
    ) -> Self {
        let at = Location::caller();
        Self {
            keyword,
            role,
            target,
            line: at.line(),
            column: at.column(),
            expects_error: step.expects_error,
            within_millis: step.within_millis,
            identity: step.identity,
            makes: match &step.makes {
                Some(kind) => kind.identity,
                None => 0,
            },
            protocol: match target {
                Target::Signed(_) => None,
                Target::Function(_) | Target::Inline => step.protocol,
            },
        }
    }

    /// A call in a [`Sequence`]. Its place in the order is checked where the sequence is used.
    #[track_caller]
    pub const fn inner(step: &'static Signature, keyword: Keyword, role: Role) -> Self {
        if let Err(broken) = rules::check_use(step, role) {
            broken.refuse();
        }
        Self::new(keyword, role, Target::Signed(step), step)
    }

    const fn protocol(&self) -> Option<&'static Protocol> {
        match self.target {
            Target::Signed(signature) => signature.protocol,
            Target::Function(_) | Target::Inline => self.protocol,
        }
    }

    /// The signature of a call in a [`Sequence`].
    const fn signature(&self) -> &'static Signature {
        match self.target {
            Target::Signed(signature) => signature,
            _ => &Signature::BLANK,
        }
    }

    /// The signature of its step, inside any `fails(..)` and `within(..)`.
    pub(crate) fn resolve(&self) -> Signature {
        let Target::Function(definition) = self.target else {
            return *self.signature();
        };
        let signature = Signature {
            within_millis: self.within_millis,
            ..definition().signature
        };
        if self.expects_error {
            signature.fails()
        } else {
            signature
        }
    }
}

impl Context {
    /// Passes on a story's context, unless its background breaks a rule.
    #[track_caller]
    pub const fn checked(self) -> Self {
        if let Some(background) = &self.background {
            let without_background = Self {
                background: None,
                ..self
            };
            let history = History::new(&[], Some(&without_background));
            if let Err(broken) = rules::check_sequence(background.steps.calls, &history) {
                broken.refuse();
            }
        }
        self
    }

    /// It and those around it, the outermost first.
    pub(crate) fn chain(&'static self) -> Vec<&'static Self> {
        let mut chain: Vec<_> =
            std::iter::successors(Some(self), |context| context.outer).collect();
        chain.reverse();
        chain
    }
}
