//! A scenario in code, as a static that is filled in and checked while it compiles.

use std::panic::Location;
use std::sync::Once;
use std::sync::atomic::AtomicBool;

use super::{Definition, Keyword, Kind, Need, Piece, Signature, StoryPlan, check};
use crate::{Failure, Role, State};

/// Implemented by the struct that has a step's name. `Call` is a function of the step's arguments.
///
/// Inherent items would be simpler. But looking one up depends on where its macro was called, so
/// an edit that moves a step by a line would make rustc type-check every scenario again.
pub trait Step<Call> {
    const STEP: Signature;
    const CALL: Call;
}

/// What a step's return type says of it.
#[derive(Clone, Copy)]
pub struct Returns {
    pub makes: Option<Kind>,
    pub fallible: bool,
}

impl Returns {
    pub const NOTHING: Self = Self {
        makes: None,
        fallible: false,
    };
}

/// What the user wrote in one step: the source of its arguments, or the text of an inline step.
#[derive(Clone, Copy, Debug)]
pub struct Written(&'static str);

impl Written {
    pub(super) fn argument(self, index: usize) -> &'static str {
        self.0.split('\0').nth(index).unwrap_or_default()
    }

    /// The text of an inline step, with the values of an example's row.
    pub(super) fn inline_text(self, values: &[&str]) -> String {
        let mut text = String::new();
        for (index, part) in self.0.split('\0').enumerate() {
            match part.parse::<usize>() {
                Ok(column) if index % 2 == 1 => text += values[column],
                _ => text += part,
            }
        }
        text
    }
}

impl Plan {
    pub(super) fn calls(&self) -> impl Iterator<Item = (&Call, Written)> {
        let mut written = self.written.split('\u{1}');
        self.calls
            .iter()
            .map(move |call| (call, Written(written.next().unwrap_or_default())))
    }
}

pub struct Plan<Calls: ?Sized = [Call]> {
    pub name: &'static str,
    pub(super) home: Home,
    pub(super) at: &'static Location<'static>,
    /// The source of the steps' arguments, with a NUL between those of one step and U+0001 between
    /// steps. An inline step has its text here, with the index of each column between NULs.
    ///
    /// Slices of slices would be plainer. But they cost rustc 7% more instructions in the rebuild of
    /// 1,000 scenarios, and that rebuild has no such room in its budget.
    pub(super) written: &'static str,
    pub details: &'static Details,
    pub(super) body: fn(usize),
    /// The number by which `body` knows the first step. Without one, it takes an example row and announces its steps.
    pub(super) first: Option<usize>,
    /// A `#[test]` above `#[scenario]` makes two tests of one function, and the macro cannot see it.
    /// The second finds here how the first went.
    pub ran: Once,
    pub failed: AtomicBool,
    /// How many of the calls have been added.
    filled: usize,
    pub(super) calls: Calls,
}

pub type Steps<const N: usize> = Plan<[Call; N]>;

#[derive(Clone, Copy)]
pub(super) enum Home {
    Story(&'static StoryPlan),
    Module(&'static str),
}

/// A scenario's options and examples. Most scenarios have none, and share [`Details::NONE`].
pub struct Details {
    pub title: &'static [Piece],
    pub description: &'static str,
    pub tags: &'static [&'static str],
    pub keep_going: bool,
    pub retry: Option<u32>,
    pub timeout_nanos: Option<u64>,
    pub serial: bool,
    /// The reason in its `#[ignore]`, which may be empty.
    pub ignored: Option<&'static str>,
    pub columns: &'static [&'static str],
    pub rows: &'static [&'static [&'static str]],
}

impl Details {
    pub const NONE: Self = Self {
        title: &[],
        description: "",
        tags: &[],
        keep_going: false,
        retry: None,
        timeout_nanos: None,
        serial: false,
        ignored: None,
        columns: &[],
        rows: &[],
    };
}

#[derive(Clone, Copy)]
pub struct Call {
    pub(super) keyword: Keyword,
    pub(super) role: Role,
    pub(super) target: Target,
    /// Not a `Location`, which would be one more thing to link for each step.
    pub(super) line: u32,
    pub(super) column: u32,
    /// The identity of the state that it returns, or zero.
    pub(super) makes: u64,
    pub(super) expects_error: bool,
}

impl Call {
    /// What a plan holds until its step is added.
    const BLANK: Self = Self {
        keyword: Keyword::Given,
        role: Role::Given,
        target: Target::Inline,
        line: 0,
        column: 0,
        makes: 0,
        expects_error: false,
    };
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Function(fn() -> &'static Definition),
    Inline,
}

macro_rules! keyword_methods {
    ($($name:ident: $keyword:ident),*) => {
        impl Signature {$(
            /// Adds this step to the plan of those before it.
            #[track_caller]
            pub const fn $name<const N: usize>(self, mut earlier: Steps<N>) -> Steps<N> {
                earlier.call(Keyword::$keyword, self);
                earlier
            }
        )*}

        impl<const N: usize> Steps<N> {$(
            /// Adds an inline step.
            #[track_caller]
            pub const fn $name(mut self) -> Self {
                self.push(Keyword::$keyword, Target::Inline);
                self
            }
        )*}
    };
}

keyword_methods!(given: Given, when: When, then: Then, and: And, but: But);

impl<const N: usize> Plan<[Call; N]> {
    /// Starts the plan of a scenario in `story`.
    #[track_caller]
    pub const fn of(
        story: &'static StoryPlan,
        name: &'static str,
        written: &'static str,
        body: fn(usize),
        first: usize,
    ) -> Self {
        let mut plan = Self::at("", name, written, body, first);
        plan.home = Home::Story(story);
        plan
    }

    /// Starts the plan of a scenario that belongs to whichever story is around `module`.
    #[track_caller]
    pub const fn at(
        module: &'static str,
        name: &'static str,
        written: &'static str,
        body: fn(usize),
        first: usize,
    ) -> Self {
        let at = Location::caller();
        Self {
            name,
            written,
            home: Home::Module(module),
            at,
            details: &Details::NONE,
            body,
            first: Some(first),
            ran: Once::new(),
            failed: AtomicBool::new(false),
            filled: 0,
            calls: [Call::BLANK; N],
        }
    }

    /// Says that `body` runs the whole scenario.
    pub const fn whole(self) -> Self {
        Self {
            first: None,
            ..self
        }
    }

    pub const fn with(self, details: &'static Details) -> Self {
        Self { details, ..self }
    }

    #[track_caller]
    const fn call(&mut self, keyword: Keyword, step: Signature) {
        self.push(keyword, Target::Function(step.definition));
        let (earlier, [call, ..]) = self.calls.split_at_mut(self.filled - 1) else {
            unreachable!()
        };
        check::call(&step, call, earlier);
        call.expects_error = step.expects_error;
        if let Some(kind) = step.makes {
            call.makes = kind.identity;
        }
    }

    #[track_caller]
    const fn push(&mut self, keyword: Keyword, target: Target) {
        let role = match keyword.role() {
            Some(role) => role,
            None => self.calls[self.filled - 1].role,
        };
        let at = Location::caller();
        self.calls[self.filled] = Call {
            keyword,
            role,
            target,
            line: at.line(),
            column: at.column(),
            ..Call::BLANK
        };
        self.filled += 1;
    }
}

impl Signature {
    pub const fn new(
        name: &'static str,
        roles: &'static [Role],
        needs: &'static [Need],
        Returns { makes, fallible }: Returns,
        definition: fn() -> &'static Definition,
    ) -> Self {
        Self {
            name,
            roles,
            needs,
            makes,
            fallible,
            expects_error: false,
            definition,
        }
    }

    /// The step inside `fails(..)`.
    pub const fn fails(self) -> Self {
        Self {
            expects_error: true,
            makes: Some(Failure::KIND),
            ..self
        }
    }
}
