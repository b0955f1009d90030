//! The parts of messages that are alike for a document that was read and for one that was made up.

use bdd_runtime::{Role, Table};
use serde_json::Value;

use super::json::object;

/// The media type of plain Gherkin.
pub const GHERKIN: &str = "text/x.cucumber.gherkin+plain";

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
    let mut rows = Vec::new();
    for row in table.cells() {
        let mut cells = Vec::new();
        for cell in row {
            cells.push(object! { "value": &**cell });
        }
        rows.push(object! { "cells": cells });
    }
    rows
}

/// The `argument` of a pickle's step, or null if it has none.
pub fn step_argument(table: Option<Value>, doc_string: Option<Value>) -> Value {
    match (table, doc_string) {
        (None, None) => Value::Null,
        (table, doc_string) => object! { "dataTable": table, "docString": doc_string },
    }
}
