//! A scenario in code, as a static that is filled in and checked while it compiles.

use std::panic::Location;
use std::sync::Once;
use std::sync::atomic::AtomicBool;

use super::{Keyword, Piece, StoryPlan};
use crate::Role;
use crate::protocol::{Call, Context, History, Signature, Target, rules};

/// Implemented by the struct that has a step's name. `Call` is a function of the step's arguments.
///
/// Inherent items would be simpler. But looking one up depends on where its macro was called, so
/// an edit that moves a step by a line would make rustc type-check every scenario again.
pub trait Step<Call> {
    const STEP: Signature;
    const CALL: Call;
}

pub struct Plan<Calls: ?Sized = [Call]> {
    pub name: &'static str,
    pub(super) home: Home,
    pub(super) at: &'static Location<'static>,
    /// The source of the steps' arguments, with a NUL between those of one step and U+0001 between
    /// steps. An inline step or a closure has its text here, with the index of each column between NULs.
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
    /// How many of the calls have been added. The rest are blank.
    pub(super) filled: usize,
    pub(super) calls: Calls,
}

/// A plan with room for `N` steps.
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
    pub start_paused: bool,
    pub retry: Option<u32>,
    pub retry_after_nanos: u64,
    pub timeout_nanos: Option<u64>,
    pub serial: bool,
    /// The reason in its `#[ignore]`, which may be empty.
    pub ignored: Option<&'static str>,
    pub columns: &'static [&'static str],
    pub rows: &'static [&'static [&'static str]],
    /// The backgrounds and the `each` of the stories around it.
    pub context: Option<&'static Context>,
    /// What an inline scenario takes, as if it were a step.
    pub state: Option<&'static Signature>,
}

impl Details {
    pub const NONE: Self = Self {
        title: &[],
        description: "",
        tags: &[],
        keep_going: false,
        start_paused: false,
        retry: None,
        retry_after_nanos: 0,
        timeout_nanos: None,
        serial: false,
        ignored: None,
        columns: &[],
        rows: &[],
        context: None,
        state: None,
    };
}

/// A closure that is a step.
pub struct ClosureStep(pub &'static Signature);

macro_rules! keyword_methods {
    ($($name:ident: $keyword:ident),*) => {
        impl Signature {$(
            /// Adds this step to the plan of those before it.
            #[track_caller]
            pub const fn $name<const N: usize>(self, mut earlier: Steps<N>) -> Steps<N> {
                let target = Target::Function(self.definition.expect("only a function has a `STEP`"));
                earlier.add(Keyword::$keyword, target, &self);
                earlier
            }
        )*}

        impl ClosureStep {$(
            /// Adds this step to the plan of those before it.
            #[track_caller]
            pub const fn $name<const N: usize>(self, mut earlier: Steps<N>) -> Steps<N> {
                earlier.add(Keyword::$keyword, Target::Signed(self.0), self.0);
                earlier
            }
        )*}

        impl<const N: usize> Steps<N> {$(
            /// Adds an inline step.
            #[track_caller]
            pub const fn $name(mut self) -> Self {
                let role = self.role_of(Keyword::$keyword);
                self.push(Call::new(Keyword::$keyword, role, Target::Inline, &Signature::BLANK));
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
        Self {
            name,
            written,
            home: Home::Module(module),
            at: Location::caller(),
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

    #[track_caller]
    pub const fn with(self, details: &'static Details) -> Self {
        if let Some(state) = details.state
            && let Err(broken) =
                rules::check_order(state, Role::Given, &History::new(&[], details.context))
        {
            broken.refuse();
        }
        Self { details, ..self }
    }

    #[track_caller]
    const fn add(&mut self, keyword: Keyword, target: Target, step: &Signature) {
        let role = self.role_of(keyword);
        if let Err(broken) = rules::check_use(step, role) {
            broken.refuse();
        }
        let (earlier, _) = self.calls.split_at(self.filled);
        if let Err(broken) =
            rules::check_order(step, role, &History::new(earlier, self.details.context))
        {
            broken.refuse();
        }
        self.push(Call::new(keyword, role, target, step));
    }

    const fn role_of(&self, keyword: Keyword) -> Role {
        match keyword.role() {
            Some(role) => role,
            // It continues a background.
            None if self.filled == 0 => Role::Given,
            None => self.calls[self.filled - 1].role,
        }
    }

    const fn push(&mut self, call: Call) {
        self.calls[self.filled] = call;
        self.filled += 1;
    }
}
