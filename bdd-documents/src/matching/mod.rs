//! Finds the definition of a document's step, by its text.

use bdd_runtime::generated::Definition;
use bdd_runtime::{Outcome, Problem, Role, Step};

use crate::{Document, PickleStep};

/// The step definitions of this binary, indexed.
pub struct Steps {}

/// A definition that matches a text.
pub struct Match {
    pub definition: &'static Definition,
    /// One for each placeholder or capture group of the pattern, in its order.
    pub arguments: Vec<Captured>,
}

/// What Cucumber calls a step match argument.
pub struct Captured {
    /// `int`, `string` and so on. `None` in a regular expression.
    pub parameter_type: Option<&'static str>,
    pub group: Group,
}

pub struct Group {
    /// Its bytes in the step's text, unless it took no part in the match.
    pub span: Option<std::ops::Range<usize>>,
    pub children: Vec<Group>,
}

/// A step with its arguments, ready to run.
pub struct Bound {}

impl Bound {
    /// Ends as a step's shim does.
    pub fn run(&self) {}
}

impl Steps {
    pub fn registered() -> &'static Self {
        &Self {}
    }

    /// The best definitions for a text: none if it is undefined, and several if it is ambiguous.
    pub fn find(&self, _text: &str, _role: Option<Role>) -> Vec<Match> {
        Vec::new()
    }

    /// Code that defines `step`, and compiles when pasted.
    pub fn snippet(&self, _step: &PickleStep<'_>) -> String {
        String::new()
    }

    /// Ties `planned` to its definition, or says why it cannot run.
    pub(crate) fn bind(
        &self,
        _step: &PickleStep<'_>,
        _document: &Document,
        _planned: &mut Step,
    ) -> Result<Bound, Problem> {
        let mut problem = Problem::failed("no step matches");
        problem.outcome = Outcome::Undefined;
        Err(problem)
    }
}

/// The first step that takes a `State` that no earlier step returns, or returns one twice, and what to say of it.
pub(crate) fn missing_state(_steps: &[Step], _bound: &[Option<Bound>]) -> Option<(usize, String)> {
    None
}
