//! The `stepDefinition`, `hook` and `parameterType` messages.

use std::collections::BTreeMap;

use bdd_runtime::{Outcome, Place, Step, StepKind};
use serde_json::{Value, json};

use super::Ids;
use crate::{Glossary, ParameterType};

/// What tells one definition from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key<'a> {
    place: &'a Place,
    /// A step has none.
    hook_type: Option<&'a str>,
    /// Only of what has no function. A scenario's clean-up and its verdict differ in nothing else.
    keyword: &'a str,
}

impl<'a> Key<'a> {
    pub(super) fn of(step: &'a Step) -> Self {
        match &step.definition {
            Some(place) => Self::function(place, hook_type(step.kind)),
            None => Self {
                place: &step.place,
                hook_type: hook_type(step.kind),
                keyword: &step.keyword,
            },
        }
    }

    fn function(place: &'a Place, hook_type: Option<&'a str>) -> Self {
        Self {
            place,
            hook_type,
            keyword: "",
        }
    }
}

struct Definition {
    id: String,
    /// A step's pattern, or a hook's title.
    name: Option<String>,
    is_regex: bool,
    tags: String,
}

/// The steps and hooks that the stream defines.
pub(super) struct Definitions<'a>(BTreeMap<Key<'a>, Definition>);

impl<'a> Definitions<'a> {
    pub(super) fn new(glossary: &'a Glossary, ids: &mut Ids) -> Self {
        let mut definitions = BTreeMap::new();
        for step in &glossary.steps {
            let definition = Definition {
                id: ids.fresh(),
                name: Some(step.pattern.clone()),
                is_regex: step.is_regex,
                tags: String::new(),
            };
            definitions.insert(Key::function(&step.place, None), definition);
        }
        for hook in &glossary.hooks {
            let definition = Definition {
                id: ids.fresh(),
                name: hook.title.clone(),
                is_regex: false,
                tags: hook.tags.clone(),
            };
            definitions.insert(
                Key::function(&hook.place, Some(&hook.hook_type)),
                definition,
            );
        }
        Self(definitions)
    }

    /// Makes up a definition for what has none in the glossary: an inline step, a set-up or a verdict.
    /// To a consumer, a step without one is undefined.
    pub(super) fn make_up(&mut self, step: &'a Step, ids: &mut Ids) {
        if is_defined(step) {
            self.0.entry(Key::of(step)).or_insert_with(|| Definition {
                id: ids.fresh(),
                name: Some(match step.role() {
                    Some(_) => literal(&step.text),
                    None => step.to_string(),
                }),
                is_regex: false,
                tags: String::new(),
            });
        }
    }

    /// The id of the definition of a step or a hook, unless it is undefined or ambiguous.
    pub(super) fn id(&self, step: &'a Step) -> Option<&str> {
        let definition = self.0.get(&Key::of(step)).filter(|_| is_defined(step))?;
        Some(&definition.id)
    }

    /// The id of the step definition at `place`.
    pub(super) fn id_at(&self, place: &'a Place) -> Option<&str> {
        Some(&self.0.get(&Key::function(place, None))?.id)
    }

    /// In the order of the source.
    pub(super) fn envelopes(&self) -> impl Iterator<Item = Value> {
        self.0
            .iter()
            .map(|(key, definition)| envelope(key, definition))
    }
}

fn envelope(key: &Key, definition: &Definition) -> Value {
    let Definition {
        id,
        name,
        is_regex,
        tags,
    } = definition;
    let source = source_reference(key.place);
    match key.hook_type {
        Some(kind) => json!({
            "hook": {
                "id": id,
                "type": kind,
                "name": name,
                "sourceReference": source,
                "tagExpression": (!tags.is_empty()).then_some(tags),
            },
        }),
        None => json!({
            "stepDefinition": {
                "id": id,
                "sourceReference": source,
                "pattern": {
                    "type": if *is_regex { "REGULAR_EXPRESSION" } else { "CUCUMBER_EXPRESSION" },
                    "source": name,
                },
            },
        }),
    }
}

pub(super) fn parameter_type(custom: &ParameterType, ids: &mut Ids) -> Value {
    json!({
        "parameterType": {
            "id": ids.fresh(),
            "name": custom.name,
            "regularExpressions": [custom.regex],
            "preferForRegularExpressionMatch": false,
            "useForSnippets": true,
            "sourceReference": source_reference(&custom.place),
        },
    })
}

fn source_reference(place: &Place) -> Value {
    json!({ "uri": place.file, "location": { "line": place.line } })
}

fn is_defined(step: &Step) -> bool {
    step.role().is_none() || !matches!(step.outcome, Outcome::Undefined | Outcome::Ambiguous)
}

/// The protocol's name for a kind of hook.
pub(crate) fn hook_type(kind: StepKind) -> Option<&'static str> {
    match kind {
        StepKind::Step(_) => None,
        StepKind::Before | StepKind::SetUp => Some("BEFORE_TEST_CASE"),
        StepKind::After | StepKind::CleanUp => Some("AFTER_TEST_CASE"),
        StepKind::BeforeAll => Some("BEFORE_TEST_RUN"),
        StepKind::AfterAll => Some("AFTER_TEST_RUN"),
    }
}

/// The Cucumber Expression that matches only `text`.
fn literal(text: &str) -> String {
    let mut expression = String::new();
    for character in text.chars() {
        if matches!(character, '\\' | '{' | '(' | '/') {
            expression.push('\\');
        }
        expression.push(character);
    }
    expression
}
