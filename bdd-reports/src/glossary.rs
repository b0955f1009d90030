//! The definitions that a run's binaries hold.

use bdd_runtime::Place;
use bdd_runtime::registry;
use serde::{Deserialize, Serialize};

use crate::journal::place_text;
use crate::messages::Describer;
use crate::messages::definitions::hook_type;

/// Every step, hook and parameter type that was defined, used or not.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Glossary {
    pub steps: Vec<StepDefinition>,
    pub hooks: Vec<HookDefinition>,
    pub parameter_types: Vec<ParameterType>,
}

/// A step's function. A step that ran it has the same place as its `definition`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct StepDefinition {
    #[serde(with = "place_text")]
    pub place: Place,
    /// Its text, with placeholders.
    pub pattern: String,
    pub is_regex: bool,
}

/// A hook's function. An entry that ran it has the same place as its `definition`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct HookDefinition {
    #[serde(with = "place_text")]
    pub place: Place,
    /// Cucumber's name for its kind, such as `BEFORE_TEST_CASE`.
    pub hook_type: String,
    /// The title that it was given, if any.
    pub title: Option<String>,
    /// Its tag expression, or nothing.
    pub tags: String,
}

/// A type of the user's that has a name in Cucumber Expressions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ParameterType {
    #[serde(with = "place_text")]
    pub place: Place,
    pub name: String,
    pub regex: String,
}

impl Glossary {
    /// The definitions in this binary.
    pub(crate) fn registered(describer: Option<&dyn Describer>) -> Self {
        let steps = registry::definitions().map(|step| StepDefinition {
            place: step.place.clone(),
            pattern: step.pattern.to_owned(),
            is_regex: describer.is_some_and(|describer| describer.is_regex(step)),
        });
        let hooks = registry::hooks().map(|hook| HookDefinition {
            place: hook.place.clone(),
            hook_type: hook_type(hook.kind).unwrap_or_default().to_owned(),
            title: hook.title.map(str::to_owned),
            tags: hook.tags.to_owned(),
        });
        let mut glossary = Self {
            steps: steps.collect(),
            hooks: hooks.collect(),
            parameter_types: describer
                .map(Describer::parameter_types)
                .unwrap_or_default(),
        };
        glossary.sort_and_dedup();
        glossary
    }

    /// Adds the definitions of another binary.
    pub(crate) fn extend(&mut self, other: Self) {
        self.steps.extend(other.steps);
        self.hooks.extend(other.hooks);
        self.parameter_types.extend(other.parameter_types);
    }

    /// Puts it in the order of the source, and lists once what several binaries have in common.
    pub(crate) fn sort_and_dedup(&mut self) {
        self.steps.sort();
        self.steps.dedup();
        self.hooks.sort();
        self.hooks.dedup();
        self.parameter_types.sort();
        self.parameter_types.dedup();
    }
}
