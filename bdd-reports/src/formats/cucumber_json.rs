//! The Cucumber JSON that CI plug-ins read. Its URIs and lines are those of the `message` report.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use bdd_runtime::{Outcome, Step, StepKind};
use serde_json::{Value, json};

use crate::messages::attempts::{attempts, trace, verdict};
use crate::messages::shapes::without_nulls;
use crate::messages::{Describer, Ids, Pickle, documents};
use crate::{Report, nesting};

pub(crate) fn write(
    report: &Report,
    describer: Option<&dyn Describer>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut separator = "";
    out.write_all(b"[")?;
    documents::each(report, describer, &mut Ids::default(), &mut |document| {
        if document.pickles.is_empty() {
            return Ok(());
        }
        let mut elements = Vec::new();
        for pickle in &document.pickles {
            elements.push(element(pickle, &document.uri, report));
        }
        let node = &document.tree["feature"];
        let mut tags = Vec::new();
        for tag in node["tags"]
            .as_array()
            .expect("a feature has a list of tags")
        {
            tags.push(json!({ "name": tag["name"] }));
        }
        let feature = json!({
            "uri": document.uri,
            "id": document.uri,
            "keyword": node["keyword"],
            "name": node["name"],
            "description": node["description"],
            "line": node["location"]["line"],
            "tags": tags,
            "elements": elements,
        });
        write!(out, "{separator}\n{}", without_nulls(feature))?;
        separator = ",";
        Ok(())
    })
    .map_err(io::Error::other)?;
    let faults = report.faults();
    if !faults.is_empty() {
        write!(out, "{separator}\n{}", faults_feature(&faults))?;
    }
    out.write_all(b"\n]\n")
}

/// The format has no retries, so this is the last attempt.
fn element(pickle: &Pickle, uri: &str, report: &Report) -> Value {
    let attempts = attempts(pickle.record, report.started);
    let mut before = Vec::new();
    let mut steps = Vec::new();
    let mut after = Vec::new();
    for step in &attempts[attempts.len() - 1].steps {
        match step.kind {
            StepKind::Step(_) => {
                let mut written = entry(step, Some(&pickle.step_lines[steps.len()]));
                if let Some(media_type) =
                    pickle.message["steps"][steps.len()]["argument"]["docString"].get("mediaType")
                {
                    written["doc_string"]["content_type"] = media_type.clone();
                }
                steps.push(written);
            }
            StepKind::Before | StepKind::BeforeAll | StepKind::SetUp => {
                before.push(entry(step, None))
            }
            StepKind::After | StepKind::AfterAll | StepKind::CleanUp => {
                after.push(entry(step, None))
            }
        }
    }
    // Plug-ins count a scenario without any result as passed.
    if before.len() + steps.len() + after.len() == 0 {
        let place = &pickle.record.scenario.place;
        let reason = "the scenario has no steps".to_owned();
        let skipped = verdict(
            StepKind::After,
            place,
            Outcome::Skipped,
            reason,
            report.started,
        );
        after.push(entry(&skipped, None));
    }
    let scenario = &pickle.record.scenario;
    let line = &pickle.message["location"]["line"];
    json!({
        "id": format!("{uri};{}", scenario.name),
        "type": "scenario",
        "name": scenario.title,
        "line": line,
        "keyword": pickle.keyword,
        "description": scenario.description,
        "tags": tags(&scenario.tags),
        "before": before,
        "steps": steps,
        "after": after,
    })
}

/// A step, or without a line, a hook.
fn entry(step: &Step, line: Option<&Value>) -> Value {
    let mut embeddings = Vec::new();
    for (_, attachment) in nesting::attachments(step) {
        embeddings.push(json!({
            "data": BASE64_STANDARD.encode(&attachment.bytes),
            "mime_type": attachment.media_type,
            "name": (!attachment.name.is_empty()).then_some(&attachment.name),
        }));
    }
    let mut rows = Vec::new();
    for row in step.table.as_ref().map_or(&[][..], |table| table.cells()) {
        rows.push(json!({ "cells": row }));
    }
    let place = step.definition.as_ref().unwrap_or(&step.place);
    let location =
        (step.outcome != Outcome::Undefined).then(|| format!("{}:{}", place.file, place.line));
    json!({
        "keyword": step.keyword,
        "name": step.text,
        "line": line,
        "match": { "location": location },
        "result": {
            "status": step.outcome.name(),
            "error_message": step.problem.as_deref().map(trace),
            "duration": u64::try_from(step.duration.as_nanos()).unwrap_or(u64::MAX),
        },
        "rows": (!rows.is_empty()).then_some(rows),
        "doc_string": step.doc_string.as_deref().map(|text| json!({ "value": text })),
        "embeddings": (!embeddings.is_empty()).then_some(embeddings),
    })
}

fn tags(names: &[String]) -> Vec<Value> {
    names.iter().map(|name| json!({ "name": name })).collect()
}

/// The format has no result for the run itself, so each fault is a scenario that failed.
fn faults_feature(faults: &[String]) -> Value {
    let mut elements = Vec::new();
    for fault in faults {
        let line = elements.len() + 2;
        let step = json!({
            "keyword": "Then ",
            "name": "the run has no fault",
            "line": line,
            "match": {},
            "result": { "status": "failed", "duration": 0, "error_message": fault },
        });
        elements.push(json!({
            "id": format!("run;{line}"),
            "type": "scenario",
            "keyword": "Scenario",
            "line": line,
            "name": fault.lines().next().unwrap_or(""),
            "description": "",
            "steps": [step],
        }));
    }
    json!({
        "uri": "run",
        "id": "run",
        "keyword": "Feature",
        "name": "The run",
        "description": "",
        "line": 1,
        "elements": elements,
    })
}
