//! A document as the `gherkinDocument` and `pickle`s of Cucumber Messages.

use bdd_reports::messages::shapes::{GHERKIN, step_argument, step_type, table_rows, without_nulls};
use serde_json::{Value, json};

use crate::{
    Argument, At, Document, Format, Kind, Meaning, Pickle, PickleStep, Row, Section, Step, Tag,
};

pub(crate) fn location(at: At) -> Value {
    json!({ "line": at.line, "column": at.column })
}

impl Format {
    /// The protocol has only these two.
    pub(crate) fn media_type(self) -> &'static str {
        match self {
            Self::Gherkin => GHERKIN,
            _ => "text/x.cucumber.gherkin+markdown",
        }
    }
}

impl Document {
    /// The `gherkinDocument`. Every id in it, and in its pickles, starts with `prefix`.
    pub fn tree_message(&self, prefix: &str) -> Value {
        let nodes = Nodes { prefix };
        let comment = |(line, text): &(u32, String)| {
            json!({
                "location": location(At { line: *line, column: 1 }),
                "text": text,
            })
        };
        let mut feature = match self.sections.as_slice() {
            [] => Value::Null,
            [
                feature @ Section {
                    kind: Kind::Feature,
                    ..
                },
            ] => nodes.section_with(Value::Null, feature),
            sections => nodes.as_one_feature(sections, &self.path),
        };
        if feature.is_object() {
            feature["language"] = self.language.into();
        }
        let comments: Vec<Value> = self.comments.iter().map(comment).collect();
        without_nulls(json!({ "uri": self.path, "feature": feature, "comments": comments }))
    }

    /// One `pickle`, with these steps.
    pub fn pickle_message(
        &self,
        pickle: &Pickle<'_>,
        steps: &[PickleStep<'_>],
        prefix: &str,
    ) -> Value {
        let nodes = Nodes { prefix };
        let id = format!("{}-pickle", nodes.id(pickle.at()));
        let sources = |at, row: bool| match pickle.example.filter(|_| row) {
            Some(example) => vec![nodes.id(at), nodes.id(example.row.at)],
            None => vec![nodes.id(at)],
        };
        let step = |(index, step): (usize, &PickleStep<'_>)| {
            json!({
                "id": format!("{id}-{index}"),
                "text": step.text,
                "type": step_type(step.role),
                "argument": argument(step),
                "astNodeIds": sources(step.source.at, !step.in_background),
            })
        };
        let tag = |tag: &Tag| json!({ "name": tag.name, "astNodeId": nodes.id(tag.at) });
        let tags: Vec<Value> = pickle.tags().into_iter().map(tag).collect();
        let steps: Vec<Value> = steps.iter().enumerate().map(step).collect();
        without_nulls(json!({
            "id": id,
            "uri": self.path,
            "location": location(pickle.at()),
            "astNodeIds": sources(pickle.scenario.at, true),
            "name": pickle.title(),
            "language": self.language,
            "tags": tags,
            "steps": steps,
        }))
    }
}

fn argument(step: &PickleStep<'_>) -> Value {
    let index = |of_table: bool| {
        let [first, _] = step.source.arguments.as_slice() else {
            return None;
        };
        Some(if matches!(first, Argument::Table(_)) == of_table {
            1
        } else {
            2
        })
    };
    let table = step
        .table
        .as_ref()
        .map(|table| json!({ "argumentIndex": index(true), "rows": table_rows(table) }));
    let block = step.doc_string.as_ref().map(|block| {
        json!({
            "argumentIndex": index(false),
            "content": block.content,
            "mediaType": block.media_type,
        })
    });
    step_argument(table, block)
}

struct Nodes<'a> {
    prefix: &'a str,
}

impl Nodes<'_> {
    /// No two nodes start at one position.
    fn id(&self, at: At) -> String {
        format!("{}{}.{}", self.prefix, at.line, at.column)
    }

    /// Cucumber knows one feature a file, so the features of a prose document become its rules.
    /// A rule cannot hold another, so their own rules follow them.
    fn as_one_feature(&self, sections: &[Section], path: &str) -> Value {
        let mut children = Vec::new();
        for mut child in self.children(sections) {
            let inner = child
                .get_mut("rule")
                .and_then(|rule| rule["children"].as_array_mut());
            let rules: Vec<_> = inner
                .into_iter()
                .flat_map(|all| all.extract_if(.., |one| one["rule"].is_object()))
                .collect();
            children.push(child);
            children.extend(rules);
        }
        json!({
            "location": location(At { line: 1, column: 1 }),
            "keyword": "Feature",
            "name": path,
            "description": "",
            "tags": [],
            "children": children,
        })
    }

    fn children(&self, sections: &[Section]) -> Vec<Value> {
        let child = |section: &Section| match section.kind {
            Kind::Background => json!({ "background": self.section(section) }),
            Kind::Scenario | Kind::Examples => json!({ "scenario": self.section(section) }),
            Kind::Feature | Kind::Rule => json!({ "rule": self.section(section) }),
        };
        sections.iter().map(child).collect()
    }

    fn section(&self, section: &Section) -> Value {
        self.section_with(self.id(section.at).into(), section)
    }

    fn section_with(&self, id: Value, section: &Section) -> Value {
        let tag = |tag: &Tag| {
            json!({
                "id": self.id(tag.at),
                "location": location(tag.at),
                "name": tag.name,
            })
        };
        let mut node = json!({
            "id": id,
            "location": location(section.at),
            "keyword": section.keyword,
            "name": section.title,
            "description": section.description,
        });
        if section.kind != Kind::Background {
            node["tags"] = section.tags.iter().map(tag).collect();
        }
        if matches!(section.kind, Kind::Background | Kind::Scenario) {
            node["steps"] = section.steps.iter().map(|step| self.step(step)).collect();
        }
        match section.kind {
            Kind::Feature | Kind::Rule => {
                node["children"] = self.children(&section.children).into()
            }
            Kind::Scenario => {
                let examples = section.children.iter();
                node["examples"] = examples.map(|child| self.section(child)).collect();
            }
            Kind::Examples => {
                node["tableHeader"] = section.rows.first().map(|row| self.row(row)).into();
                node["tableBody"] = self.rows(section.rows.get(1..).unwrap_or_default());
            }
            Kind::Background => {}
        }
        node
    }

    fn step(&self, step: &Step) -> Value {
        let mut table = Value::Null;
        let mut doc_string = Value::Null;
        for argument in &step.arguments {
            match argument {
                Argument::Table(rows) => {
                    table = json!({ "location": location(rows[0].at), "rows": self.rows(rows) })
                }
                Argument::DocString(block) => {
                    doc_string = json!({
                        "location": location(block.at),
                        "content": block.content,
                        "delimiter": block.delimiter,
                        "mediaType": block.media_type,
                    });
                }
            }
        }
        let meaning = match step.meaning {
            Meaning::Opens(role) => step_type(Some(role)),
            Meaning::Continues => "Conjunction",
            Meaning::Unknown => step_type(None),
        };
        json!({
            "id": self.id(step.at),
            "location": location(step.at),
            "keyword": step.keyword,
            "keywordType": meaning,
            "text": step.text,
            "dataTable": table,
            "docString": doc_string,
        })
    }

    fn rows(&self, rows: &[Row]) -> Value {
        rows.iter().map(|row| self.row(row)).collect()
    }

    fn row(&self, row: &Row) -> Value {
        let cells = row.cells.iter().map(|cell| {
            json!({
                "location": location(At { column: cell.column, ..row.at }),
                "value": cell.text,
            })
        });
        json!({
            "id": self.id(row.at),
            "location": location(row.at),
            "cells": cells.collect::<Value>(),
        })
    }
}
