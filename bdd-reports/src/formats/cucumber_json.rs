//! The Cucumber JSON that CI plug-ins read. Its URIs and lines are those of the `message` report.

use std::io::{self, Write};

use bdd_runtime::lean::Keys;
use bdd_runtime::{Outcome, Step, StepKind};
use serde_json::Value;

use crate::messages::attempts::{attempts, trace};
use crate::messages::json::{Ids, object};
use crate::messages::synthesis::{self, Pickle};
use crate::{Report, base64};

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (mut uris, mut ids, mut separator) = (Keys::default(), Ids::default(), "");
    out.write_all(b"[")?;
    for (story, records) in report.run.stories() {
        let document = synthesis::document(story, &records, &mut uris, &mut ids);
        let mut elements = Vec::new();
        for pickle in &document.pickles {
            elements.push(element(pickle, &document.uri, report));
        }
        let node = &document.feature;
        let feature = object! {
            "uri": &*document.uri, "id": &*document.uri, "keyword": "Feature", "name": node["name"].clone(),
            "description": node["description"].clone(), "line": node["location"]["line"].clone(),
            "tags": tags(story.map_or(&[], |story| &story.tags)), "elements": elements,
        };
        write!(out, "{separator}\n{feature}")?;
        separator = ",";
    }
    let faults = report.faults();
    if !faults.is_empty() {
        write!(out, "{separator}\n{}", faults_feature(&faults))?;
    }
    out.write_all(b"\n]\n")
}

/// The format has no retries, so this is the last attempt.
fn element(pickle: &Pickle, uri: &str, report: &Report) -> Value {
    let attempts = attempts(pickle.record, report.started);
    let (mut before, mut steps, mut after) = (Vec::new(), Vec::new(), Vec::new());
    for step in &attempts[attempts.len() - 1].steps {
        match step.kind {
            StepKind::Step(_) => steps.push(entry(step, Some(&pickle.step_lines[steps.len()]))),
            StepKind::Before | StepKind::BeforeAll | StepKind::SetUp => before.push(entry(step, None)),
            StepKind::After | StepKind::AfterAll | StepKind::CleanUp => after.push(entry(step, None)),
        }
    }
    let (scenario, line) = (&pickle.record.scenario, &pickle.message["location"]["line"]);
    object! {
        "id": format!("{uri};{}", scenario.name), "type": "scenario", "name": &*scenario.title, "line": line.clone(),
        "keyword": if scenario.example.is_some() { "Scenario Outline" } else { "Scenario" },
        "description": &*scenario.description, "tags": tags(&scenario.tags),
        "before": before, "steps": steps, "after": after,
    }
}

/// A step, or without a line, a hook.
fn entry(step: &Step, line: Option<&Value>) -> Value {
    let (mut embeddings, mut rows) = (Vec::new(), Vec::new());
    for attachment in &step.attachments {
        embeddings.push(object! {
            "data": base64::encode(&attachment.bytes), "mime_type": &*attachment.media_type,
            "name": (!attachment.name.is_empty()).then_some(&*attachment.name),
        });
    }
    for row in step.table.as_ref().map_or(&[][..], |table| table.cells()) {
        rows.push(object! { "cells": &row[..] });
    }
    let place = step.definition.as_ref().unwrap_or(&step.place);
    let location = (step.outcome != Outcome::Undefined).then(|| format!("{}:{}", place.file, place.line));
    object! {
        "keyword": &*step.keyword, "name": &*step.text, "line": line.cloned(),
        "match": object! { "location": location },
        "result": object! {
            "status": step.outcome.name(), "error_message": step.problem.as_deref().map(trace),
            "duration": u64::try_from(step.duration.as_nanos()).unwrap_or(u64::MAX),
        },
        "rows": (!rows.is_empty()).then_some(rows),
        "doc_string": step.doc_string.as_deref().map(|text| object! { "value": text }),
        "embeddings": (!embeddings.is_empty()).then_some(embeddings),
    }
}

fn tags(names: &[String]) -> Vec<Value> {
    let mut tags = Vec::new();
    for name in names {
        tags.push(object! { "name": &**name });
    }
    tags
}

/// The format has no result for the run itself, so each fault is a scenario that failed.
fn faults_feature(faults: &[String]) -> Value {
    let mut elements = Vec::new();
    for fault in faults {
        let line = elements.len() + 2;
        let step = object! {
            "keyword": "Then ", "name": "the run has no fault", "line": line, "match": object! {},
            "result": object! { "status": "failed", "duration": 0_u64, "error_message": &**fault },
        };
        elements.push(object! {
            "id": format!("run;{line}"), "type": "scenario", "keyword": "Scenario", "line": line,
            "name": fault.lines().next().unwrap_or(""), "description": "", "steps": vec![step],
        });
    }
    object! {
        "uri": "run", "id": "run", "keyword": "Feature", "name": "The run", "description": "", "line": 1_u64,
        "elements": elements,
    }
}
