//! The `stepDefinition` and `hook` messages.

use bdd_runtime::lean::{self, Listed};
use bdd_runtime::{Outcome, Place, Step, StepKind};
use serde_json::Value;

use super::json::{Ids, object};
use crate::Glossary;

/// A place, and the protocol's name for the kind of hook there. Steps have none.
type Key<'a> = (&'a Place, Option<&'static str>, &'a str);

/// The envelope of each definition.
#[derive(Default)]
pub(super) struct Definitions<'a>(lean::Map<(Key<'a>, Value)>);

impl<'a> Definitions<'a> {
    pub(super) fn new(glossary: &'a Glossary, ids: &mut Ids) -> Self {
        let mut definitions = Self::default();
        for step in &glossary.steps {
            definitions.add(
                (&step.place, None, ""),
                Some(&step.pattern),
                "",
                step.is_regex,
                ids,
            );
        }
        for hook in &glossary.hooks {
            definitions.add(
                (&hook.place, hook_type(hook.kind), ""),
                hook.title.as_deref(),
                &hook.tags,
                false,
                ids,
            );
        }
        definitions
    }

    /// Makes up a definition for what has none in the glossary: an inline step, a set-up or a verdict.
    /// To a consumer, a step without one is undefined.
    pub(super) fn cover(&mut self, step: &'a Step, ids: &mut Ids) {
        if is_defined(step) && self.get(key(step)).is_none() {
            let name = if step.role().is_some() {
                literal(&step.text)
            } else {
                step.to_string()
            };
            self.add(key(step), Some(&name), "", false, ids);
        }
    }

    /// The id of the definition of a step that was covered.
    pub(super) fn id(&self, step: &'a Step) -> Option<Value> {
        let message = if step.role().is_some() {
            "stepDefinition"
        } else {
            "hook"
        };
        is_defined(step)
            .then(|| self.get(key(step)).expect("the step was covered")[message]["id"].clone())
    }

    /// The id of the glossary's step at `place`.
    pub(super) fn id_at(&self, place: &'a Place) -> Option<Value> {
        Some(self.get((place, None, ""))?["stepDefinition"]["id"].clone())
    }

    /// In the order of the source.
    pub(super) fn envelopes(&self) -> impl Iterator<Item = &Value> {
        let mut sorted = self.0.values.iter().listed();
        lean::sort(&mut sorted, &|a, b| a.0.cmp(&b.0));
        sorted.into_iter().map(|(_, envelope)| envelope)
    }

    fn get(&self, key: Key<'_>) -> Option<&Value> {
        Some(&self.0.get(&spelled(key))?.1)
    }

    fn add(&mut self, key: Key<'a>, name: Option<&str>, tags: &str, is_regex: bool, ids: &mut Ids) {
        let (place, hook_type, _) = key;
        let source = object! { "uri": &*place.file, "location": object! { "line": place.line } };
        let envelope = match hook_type {
            Some(kind) => object! { "hook": object! {
                "id": ids.fresh(), "type": kind, "name": name, "sourceReference": source,
                "tagExpression": (!tags.is_empty()).then_some(tags),
            } },
            None => object! { "stepDefinition": object! {
                "id": ids.fresh(), "sourceReference": source,
                "pattern": object! {
                    "type": if is_regex { "REGULAR_EXPRESSION" } else { "CUCUMBER_EXPRESSION" }, "source": name,
                },
            } },
        };
        self.0.entry(&spelled(key), || (key, Value::Null)).1 = envelope;
    }
}

fn spelled((place, hook_type, keyword): Key<'_>) -> String {
    format!(
        "{}:{} {} {keyword}\n{}",
        place.line,
        place.column,
        hook_type.unwrap_or_default(),
        place.file
    )
}

fn is_defined(step: &Step) -> bool {
    step.role().is_none() || !matches!(step.outcome, Outcome::Undefined | Outcome::Ambiguous)
}

/// What tells one definition from another. A scenario's clean-up and verdict differ only in keyword.
pub(super) fn key(step: &Step) -> Key<'_> {
    match &step.definition {
        Some(place) => (place, hook_type(step.kind), ""),
        None => (&step.place, hook_type(step.kind), &step.keyword),
    }
}

fn hook_type(kind: StepKind) -> Option<&'static str> {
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
