//! Writes a story in code as a Gherkin document: its text, its syntax tree and its pickles.

use std::collections::HashSet;

use bdd_runtime::{Record, Scenario, Step, Story};
use serde_json::{Value, json};

use super::Ids;
use super::attempts::written_steps;
use super::documents::{Document, Pickle, unique};
use super::outline::Outline;
use super::shapes::{GHERKIN, step_argument, step_type, table_rows};

/// The title of the document for scenarios that have no story.
const NO_STORY: &str = "Other scenarios";

/// The document of a story, under a URI that is not yet in `uris`.
pub(crate) fn document<'a>(
    story: Option<&Story>,
    records: &[&'a Record],
    uris: &mut HashSet<String>,
    ids: &mut Ids,
) -> Document<'a> {
    let mut writer = Writer {
        uri: uri(story, uris),
        source: String::new(),
        line: 1,
        ids,
        pickles: Vec::new(),
        tags: Vec::new(),
    };
    let stand_in = Story::new(NO_STORY);
    let story = story.unwrap_or(&stand_in);
    writer.tags = writer.tags(0, &story.tags, &[]);
    let name = one_line(&story.title);
    let location = writer.line(0, &format!("Feature: {name}"));
    let mut about = story.narrative.join("\n");
    for paragraph in [&story.description, story.url.as_deref().unwrap_or("")] {
        if !paragraph.is_empty() {
            about = format!("{about}\n\n{paragraph}");
        }
    }
    let description = writer.description(2, &about);
    let mut children = Vec::new();
    for rows in records.chunk_by(|a, b| are_rows_of_one(&a.scenario, &b.scenario)) {
        match Outline::of(rows) {
            Some(outline) => children.push(writer.scenario(rows, Some(&outline), &story.tags)),
            None => {
                for &row in rows {
                    children.push(writer.scenario(&[row], None, &story.tags));
                }
            }
        }
    }
    let feature = json!({
        "location": location,
        "tags": writer.tags,
        "language": "en",
        "keyword": "Feature",
        "name": name,
        "description": description,
        "children": children,
    });
    let Writer {
        uri,
        source,
        pickles,
        ..
    } = writer;
    let tree = json!({ "uri": uri, "feature": feature, "comments": [] });
    Document {
        uri,
        source,
        media_type: GHERKIN,
        tree,
        errors: Vec::new(),
        pickles,
    }
}

/// Each copy of a scenario has all of its rows.
fn are_rows_of_one(a: &Scenario, b: &Scenario) -> bool {
    a.place == b.place && a.copy_name() == b.copy_name()
}

/// Not the Rust file's own path: it may hold several stories, and its lines are not the document's.
fn uri(story: Option<&Story>, taken: &mut HashSet<String>) -> String {
    let stem = match story {
        Some(story) => {
            let name = story
                .name
                .replace("::", ".")
                .replace(|c: char| !c.is_alphanumeric() && c != '.', "_");
            format!("{}/{name}", story.place.file.replace('\\', "/"))
        }
        None => "scenarios".to_owned(),
    };
    unique(&format!("{stem}.feature"), taken)
}

/// Each method appends to the source, and returns the syntax tree of what it appended.
struct Writer<'a, 'i> {
    uri: String,
    source: String,
    /// The number of the next line.
    line: usize,
    ids: &'i mut Ids,
    pickles: Vec<Pickle<'a>>,
    /// The feature's.
    tags: Vec<Value>,
}

impl<'a> Writer<'a, '_> {
    fn scenario(
        &mut self,
        rows: &[&'a Record],
        outline: Option<&Outline>,
        inherited: &[String],
    ) -> Value {
        let scenario = &rows[0].scenario;
        self.line(0, "");
        let tags = self.tags(2, &scenario.tags, inherited);
        let (keyword, name) = match outline {
            Some(outline) => ("Scenario Outline", one_line(&outline.title)),
            None => ("Scenario", one_line(&scenario.title)),
        };
        let location = self.line(2, &format!("{keyword}: {name}"));
        let description = self.description(4, &scenario.description);
        let mut steps = Vec::new();
        for step in written_steps(rows[0]) {
            let text = outline.map_or(step.text.as_str(), |outline| outline.texts[steps.len()]);
            steps.push(self.step(step, text));
        }
        let mut examples = Vec::new();
        if let Some(outline) = outline {
            examples.push(self.examples(outline));
        }
        let node = json!({
            "id": self.ids.fresh(),
            "location": location,
            "tags": tags,
            "keyword": keyword,
            "name": name,
            "description": description,
            "steps": steps,
            "examples": examples,
        });
        for (index, record) in rows.iter().enumerate() {
            self.pickle(record, &node, node["examples"][0]["tableBody"].get(index));
        }
        json!({ "scenario": node })
    }

    fn step(&mut self, step: &Step, text: &str) -> Value {
        let text = one_line(text);
        let location = self.line(4, &format!("{}{text}", step.keyword));
        let mut table = Value::Null;
        if let Some(cells) = step
            .table
            .as_ref()
            .map(|table| table.cells())
            .filter(|cells| !cells.is_empty())
        {
            table = json!({ "location": self.location(6), "rows": self.table(cells) });
        }
        let mut doc_string = Value::Null;
        if let Some(content) = &step.doc_string {
            let location = self.line(6, "\"\"\"");
            for line in content.split('\n') {
                self.line(6, &line.replace("\"\"\"", r#"\"\"\""#));
            }
            self.line(6, "\"\"\"");
            doc_string = json!({ "location": location, "content": content, "delimiter": "\"\"\"" });
        }
        let kind = if matches!(&*step.keyword, "And " | "But ") {
            "Conjunction"
        } else {
            step_type(step.role())
        };
        json!({
            "id": self.ids.fresh(),
            "location": location,
            "keyword": step.keyword,
            "keywordType": kind,
            "text": text,
            "dataTable": table,
            "docString": doc_string,
        })
    }

    fn examples(&mut self, outline: &Outline) -> Value {
        let columns = outline.examples[0].values.iter();
        let mut cells = vec![columns.map(|(name, _)| name.clone()).collect()];
        for example in &outline.examples {
            cells.push(
                example
                    .values
                    .iter()
                    .map(|(_, value)| value.clone())
                    .collect(),
            );
        }
        self.line(0, "");
        let location = self.line(4, "Examples:");
        let mut rows = self.table(&cells);
        json!({
            "id": self.ids.fresh(),
            "location": location,
            "tags": [],
            "keyword": "Examples",
            "name": "",
            "description": "",
            "tableHeader": rows.remove(0),
            "tableBody": rows,
        })
    }

    fn table(&mut self, rows: &[Vec<String>]) -> Vec<Value> {
        let escape = |cell: &str| {
            cell.replace('\\', r"\\")
                .replace('|', r"\|")
                .replace('\n', r"\n")
        };
        let mut widths = vec![0; rows[0].len()];
        for row in rows {
            for column in 0..row.len() {
                widths[column] = widths[column].max(escape(&row[column]).chars().count());
            }
        }
        let mut nodes = Vec::new();
        for row in rows {
            let mut text = "|".to_owned();
            let mut indent = 8;
            let mut cells = Vec::new();
            for column in 0..row.len() {
                cells.push(json!({ "location": self.location(indent), "value": row[column] }));
                let cell = escape(&row[column]);
                text += &format!(
                    " {cell}{} |",
                    " ".repeat(widths[column] - cell.chars().count())
                );
                indent += widths[column] + 3;
            }
            nodes.push(json!({
                "id": self.ids.fresh(),
                "location": self.line(6, &text),
                "cells": cells,
            }));
        }
        nodes
    }

    fn tags(&mut self, indent: usize, tags: &[String], inherited: &[String]) -> Vec<Value> {
        let mut nodes = Vec::new();
        for tag in tags {
            if !inherited.contains(tag) {
                nodes.push(json!({
                    "id": self.ids.fresh(),
                    "location": self.line(indent, tag),
                    "name": tag,
                }));
            }
        }
        nodes
    }

    fn description(&mut self, indent: usize, text: &str) -> String {
        let text = text.trim();
        for line in text.lines() {
            // Gherkin has no escape for free text, so an invisible word joiner keeps it from being syntax.
            let guard = if reads_as_syntax(line.trim_start()) {
                "\u{2060}"
            } else {
                ""
            };
            self.line(indent, &format!("{guard}{line}"));
        }
        text.to_owned()
    }

    fn line(&mut self, indent: usize, text: &str) -> Value {
        let location = self.location(indent);
        if !text.is_empty() {
            self.source += &" ".repeat(indent);
            self.source += text;
        }
        self.source.push('\n');
        self.line += 1;
        location
    }

    fn location(&self, indent: usize) -> Value {
        json!({ "line": self.line, "column": indent + 1 })
    }

    fn pickle(&mut self, record: &'a Record, scenario: &Value, row: Option<&Value>) {
        let node_ids = |node: &Value| {
            let mut ids = vec![node["id"].clone()];
            if let Some(row) = row {
                ids.push(row["id"].clone());
            }
            ids
        };
        let mut steps = Vec::new();
        let mut step_lines = Vec::new();
        for step in written_steps(record) {
            let node = &scenario["steps"][steps.len()];
            step_lines.push(node["location"]["line"].clone());
            steps.push(json!({
                "id": self.ids.fresh(),
                "text": step.text,
                "type": step_type(step.role()),
                "argument": argument(step),
                "astNodeIds": node_ids(node),
            }));
        }
        let mut tags = Vec::new();
        for nodes in [
            &self.tags,
            scenario["tags"]
                .as_array()
                .expect("a scenario has a list of tags"),
        ] {
            for tag in nodes {
                tags.push(json!({ "name": tag["name"], "astNodeId": tag["id"] }));
            }
        }
        let message = json!({
            "id": self.ids.fresh(),
            "uri": self.uri,
            "location": row.unwrap_or(scenario)["location"],
            "name": record.scenario.title,
            "language": "en",
            "steps": steps,
            "tags": tags,
            "astNodeIds": node_ids(scenario),
        });
        let keyword = if record.scenario.example.is_some() {
            "Scenario Outline"
        } else {
            "Scenario"
        }
        .to_owned();
        self.pickles.push(Pickle {
            record,
            message,
            keyword,
            step_lines,
        });
    }
}

fn argument(step: &Step) -> Value {
    let table = step
        .table
        .as_ref()
        .filter(|table| !table.cells().is_empty());
    let doc_string = step
        .doc_string
        .as_deref()
        .map(|content| json!({ "content": content }));
    step_argument(
        table.map(|table| json!({ "rows": table_rows(table) })),
        doc_string,
    )
}

fn one_line(text: &str) -> String {
    text.trim().replace('\n', r"\n").replace('\r', r"\r")
}

fn reads_as_syntax(line: &str) -> bool {
    const MARKS: [&str; 6] = ["@", "#", "|", "* ", "\"\"\"", "```"];
    const STEPS: [&str; 5] = ["Given", "When", "Then", "And", "But"];
    const HEADINGS: [&str; 11] = [
        "Feature",
        "Ability",
        "Business Need",
        "Rule",
        "Background",
        "Scenario",
        "Scenario Outline",
        "Scenario Template",
        "Scenarios",
        "Example",
        "Examples",
    ];
    MARKS.iter().any(|mark| line.starts_with(mark))
        || line
            .split_once(' ')
            .is_some_and(|(word, _)| STEPS.contains(&word))
        || line
            .split_once(':')
            .is_some_and(|(words, _)| HEADINGS.contains(&words))
}
