//! The Cucumber JSON that CI plug-ins read. Its URIs and lines are those of the `message` report.

use std::io::{self, Write};

use bdd_runtime::{Outcome, Step, StepKind};
use serde_json::Value;

use crate::messages::attempts::{attempts, trace, verdict};
use crate::messages::json::{Ids, Json, object};
use crate::messages::{Describer, Pickle, documents};
use crate::{Report, base64};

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
            tags.push(object! { "name": tag["name"].clone() });
        }
        let feature = object! {
            "uri": &*document.uri, "id": &*document.uri, "keyword": node["keyword"].clone(),
            "name": node["name"].clone(),
            "description": node["description"].clone(), "line": node["location"]["line"].clone(),
            "tags": tags, "elements": elements,
        };
        out.write_all(format!("{separator}\n{}", Json(&feature)).as_bytes())?;
        separator = ",";
        Ok(())
    })
    .map_err(io::Error::other)?;
    let faults = report.faults();
    if !faults.is_empty() {
        write!(out, "{separator}\n{}", Json(&faults_feature(&faults)))?;
    }
    out.write_all(b"\n]\n")
}

/// The format has no retries, so this is the last attempt.
fn element(pickle: &Pickle, uri: &str, report: &Report) -> Value {
    let attempts = attempts(pickle.record, report.started);
    let (mut before, mut steps, mut after) = (Vec::new(), Vec::new(), Vec::new());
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
        let (place, reason) = (
            &pickle.record.scenario.place,
            "the scenario has no steps".to_owned(),
        );
        after.push(entry(
            &verdict(
                StepKind::After,
                place,
                Outcome::Skipped,
                reason,
                report.started,
            ),
            None,
        ));
    }
    let (scenario, line) = (&pickle.record.scenario, &pickle.message["location"]["line"]);
    object! {
        "id": format!("{uri};{}", scenario.name), "type": "scenario", "name": &*scenario.title, "line": line.clone(),
        "keyword": &*pickle.keyword, "description": &*scenario.description, "tags": tags(&scenario.tags),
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
    let location =
        (step.outcome != Outcome::Undefined).then(|| format!("{}:{}", place.file, place.line));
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
