//! How steps matched. Only the binary with the definitions knows, and another process may write the messages.

use std::rc::Rc;

use bdd_reports::messages::Matches;
use bdd_reports::messages::json::{Json, object};
use bdd_runtime::lean::{Keys, Listed, Map, sort};
use bdd_runtime::{Outcome, Place, Run, Step};
use serde_json::Value;

use crate::PickleStep;
use crate::matching::binding::ParameterType;
use crate::matching::{Captured, Group, Steps};

/// The notes of all of a run's processes.
#[derive(Default)]
pub(crate) struct Notes {
    /// By [`key`].
    candidates: Map<Rc<[(Place, Value)]>>,
    /// As envelopes.
    pub(crate) parameter_types: Vec<Value>,
}

/// This process's note: `{steps: [[key, [candidate]]], parameter_types: [envelope]}`.
pub(crate) fn write(run: &Run) -> String {
    let (mut seen, mut steps) = (Keys::default(), Vec::new());
    for record in run
        .records
        .iter()
        .filter(|record| record.scenario.origin.is_some())
    {
        for step in record.steps().iter().filter(|step| step.role().is_some()) {
            let key = key(step);
            if seen.insert(&key) {
                steps.push(Value::from([key.into(), candidates(step)]));
            }
        }
    }
    let types = Steps::registered()
        .parameter_types()
        .into_iter()
        .map(parameter_type)
        .listed();
    format!(
        "{}",
        Json(&object! { "steps": steps, "parameter_types": types })
    )
}

impl Notes {
    pub(crate) fn read(notes: &[String]) -> Self {
        let (mut all, mut seen) = (Self::default(), Keys::default());
        for note in notes {
            let mut note: Value = serde_json::from_str(note).unwrap_or_default();
            for step in note["steps"].as_array_mut().into_iter().flatten() {
                let candidates = step[1]
                    .as_array_mut()
                    .and_then(|all| all.iter_mut().map(noted_candidate).collect());
                if let (Some(key), Some(candidates)) = (step[0].as_str(), candidates) {
                    all.candidates.entry(key, || candidates);
                }
            }
            let envelopes = note["parameter_types"].as_array().into_iter().flatten();
            all.parameter_types.extend(
                envelopes
                    .filter(|envelope| seen.insert(&envelope.to_string()))
                    .cloned(),
            );
        }
        all
    }

    /// An undefined step needs no note.
    pub(crate) fn matches(&self, step: &PickleStep<'_>, ran: &Step) -> Option<Matches> {
        if ran.outcome == Outcome::Undefined {
            let snippet = |code| object! { "language": "rust", "code": code };
            let snippets = Steps::registered()
                .snippets(step)
                .into_iter()
                .map(snippet)
                .listed();
            return Some(Matches {
                candidates: Rc::default(),
                snippets: Some(snippets.into()),
            });
        }
        let candidates = self.candidates.get(&key(ran))?.clone();
        // One that ran without any is a phrase. Like an inline step, it is its own definition.
        let is_phrase =
            candidates.is_empty() && matches!(ran.outcome, Outcome::Passed | Outcome::Failed);
        (!is_phrase).then_some(Matches {
            candidates,
            snippets: None,
        })
    }
}

fn noted_candidate(noted: &mut Value) -> Option<(Place, Value)> {
    let number = |name| u32::try_from(noted[name].as_u64()?).ok();
    let file = noted["file"].as_str()?.to_owned().into();
    Some((
        Place {
            file,
            line: number("line")?,
            column: number("column")?,
        },
        noted["arguments"].take(),
    ))
}

/// Steps that share it match alike. Without a definition, the place stands for the binary and the keyword.
fn key(step: &Step) -> String {
    format!(
        "{} {}",
        step.definition.as_ref().unwrap_or(&step.place),
        step.text
    )
}

fn candidates(step: &Step) -> Value {
    let mut found = Steps::registered().find(&step.text, step.role());
    match &step.definition {
        Some(place) => found.retain(|found| found.definition.place == *place),
        // The role of a `*` is a guess, and broke no tie.
        None if found.len() == 1 => found = Steps::registered().find(&step.text, None),
        None => {}
    }
    sort(&mut found, &|a, b| {
        a.definition.place.cmp(&b.definition.place)
    });
    let argument = |captured: &Captured| {
        object! { "group": group(&captured.group, &step.text), "parameterTypeName": captured.parameter_type }
    };
    let candidates = found.iter().map(|found| {
        let Place { file, line, column } = &found.definition.place;
        let arguments = found.arguments.iter().map(argument).listed();
        object! { "file": &**file, "line": *line, "column": *column, "arguments": arguments }
    });
    candidates.listed().into()
}

fn group(captured: &Group, text: &str) -> Value {
    let children = captured
        .children
        .iter()
        .map(|child| group(child, text))
        .listed();
    object! {
        // Cucumber's formatters are written in JavaScript, and cut the text by this.
        "start": captured.span.as_ref().map(|span| text[..span.start].encode_utf16().count()),
        "value": captured.span.clone().map(|span| &text[span]),
        "children": (!children.is_empty()).then_some(children),
    }
}

fn parameter_type(ParameterType { name, regex, place }: &ParameterType) -> Value {
    object! { "parameterType": object! {
        "id": format!("{name} {regex} {place}"), "name": *name, "regularExpressions": vec![*regex],
        "preferForRegularExpressionMatch": false, "useForSnippets": true,
        "sourceReference": object! { "uri": &*place.file, "location": object! { "line": place.line } },
    } }
}
