//! Tells the reports what Cucumber Messages say of a document.
//!
//! A run keeps a document's text and not its tree, which is several times as large and costs more
//! to write than to parse. So the text is parsed here, only when a report needs the tree.

use bdd_reports::messages::{self, Describer};
use bdd_reports::{ParameterType, Source};
use bdd_runtime::Record;
use bdd_runtime::registry::Definition;
use serde_json::{Value, json};

use crate::envelopes::location;
use crate::matching;
use crate::read::{self, FileError};
use crate::{Document, Format};

/// Describes the documents of any run, also one that other processes made.
pub struct Describe;

impl Describer for Describe {
    fn is_regex(&self, definition: &'static Definition) -> bool {
        matching::is_regex(definition)
    }

    fn parameter_types(&self) -> Vec<ParameterType> {
        let types = matching::parameter_types().into_iter();
        types
            .map(|custom| ParameterType {
                place: custom.place.clone(),
                name: custom.name.to_owned(),
                regex: custom.regex.to_owned(),
            })
            .collect()
    }

    fn document<'a>(
        &self,
        source: &Source,
        uri: String,
        id_prefix: &str,
        records: &[&'a Record],
    ) -> messages::Document<'a> {
        let mut described = messages::Document {
            uri,
            source: source.text.to_string(),
            media_type: Format::of(&source.path)
                .unwrap_or(Format::Gherkin)
                .media_type(),
            tree: Value::Null,
            errors: Vec::new(),
            pickles: Vec::new(),
        };
        match read::text(&source.path, source.text.to_string()) {
            Ok(mut document) => {
                document.path = described.uri.clone();
                described.tree = document.tree_message(id_prefix);
                described.pickles = pickles(&document, id_prefix, records);
            }
            Err(file_error) => described.errors = parse_errors(&file_error, &described.uri),
        }
        described
    }
}

/// It leaves out a record that no longer has its scenario's place or number of steps.
fn pickles<'a>(
    document: &Document,
    id_prefix: &str,
    records: &[&'a Record],
) -> Vec<messages::Pickle<'a>> {
    let written = document.pickles();
    let mut uses = vec![0; written.len()];
    let mut pickles = Vec::new();
    for &record in records {
        let line = record.scenario.place.line;
        let Ok(index) = written.binary_search_by_key(&line, |pickle| pickle.at().line) else {
            continue;
        };
        let mut steps = written[index].steps();
        let ran: Vec<_> = record
            .steps()
            .iter()
            .filter(|step| step.role().is_some())
            .collect();
        if steps.len() != ran.len() {
            continue;
        }
        // A scenario that names several commands runs once for each, with a title and texts of its own.
        for (step, ran) in steps.iter_mut().zip(ran) {
            step.text = ran.text.clone();
        }
        let mut message = document.pickle_message(&written[index], &steps, id_prefix);
        message["name"] = json!(record.scenario.title);
        uses[index] += 1;
        if uses[index] > 1 {
            mark_as_copy(&mut message, uses[index]);
        }
        pickles.push(messages::Pickle {
            record,
            message,
            keyword: written[index].scenario.keyword.to_string(),
            step_lines: steps
                .iter()
                .map(|step| json!(step.source.at.line))
                .collect(),
        });
    }
    pickles
}

fn parse_errors(file_error: &FileError, uri: &str) -> Vec<Value> {
    let mut errors = Vec::new();
    for error in &file_error.errors {
        let at = error.at;
        let (what, help) = error.kind.explain();
        errors.push(json!({
            "source": { "uri": uri, "location": (at.line > 0).then(|| location(at)) },
            "message": format!("({}:{}): {what}\nhelp: {help}", at.line, at.column),
        }));
    }
    errors
}

/// Gives a pickle that is already in the stream ids of its own.
fn mark_as_copy(pickle: &mut Value, number: usize) {
    let mark = |node: &mut Value| {
        let id = node["id"].as_str().unwrap_or_default();
        node["id"] = json!(format!("{id}-copy-{number}"));
    };
    mark(pickle);
    for step in pickle["steps"].as_array_mut().into_iter().flatten() {
        mark(step);
    }
}
