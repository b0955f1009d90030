//! The parts of messages that are alike for a document that was read and for one that was made up.

use bdd_runtime::{Role, Table};
use serde_json::{Value, json};

/// The media type of plain Gherkin.
pub const GHERKIN: &str = "text/x.cucumber.gherkin+plain";

/// The message without its null fields, at any depth. The protocol leaves those out.
pub fn without_nulls(mut message: Value) -> Value {
    remove_nulls(&mut message);
    message
}

fn remove_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(remove_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}

/// Replaces each `<column>` of an outline's text. A value is never searched again, so it stays text.
pub fn fill<'a>(
    mut template: &str,
    columns: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> String {
    let mut text = String::with_capacity(template.len());
    while let Some((before, after)) = template.split_once('<') {
        let found = columns
            .clone()
            .find_map(|(name, value)| Some((value, after.strip_prefix(name)?.strip_prefix('>')?)));
        let (value, rest) = found.unwrap_or(("<", after));
        text.push_str(before);
        text.push_str(value);
        template = rest;
    }
    text + template
}

/// The protocol's name for a role.
pub fn step_type(role: Option<Role>) -> &'static str {
    match role {
        Some(Role::Given) => "Context",
        Some(Role::When) => "Action",
        Some(Role::Then) => "Outcome",
        None => "Unknown",
    }
}

/// The `rows` of a pickle's table.
pub fn table_rows(table: &Table) -> Vec<Value> {
    let row = |cells: &Vec<String>| {
        let cells: Vec<Value> = cells.iter().map(|cell| json!({ "value": cell })).collect();
        json!({ "cells": cells })
    };
    table.cells().iter().map(row).collect()
}

/// The `argument` of a pickle's step, or null if it has none.
pub fn step_argument(table: Option<Value>, doc_string: Option<Value>) -> Value {
    match (table, doc_string) {
        (None, None) => Value::Null,
        (table, doc_string) => json!({ "dataTable": table, "docString": doc_string }),
    }
}
