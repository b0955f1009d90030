//! The `message` and `json` reports.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::shop::{self, HOSTILE};

fn written(test: &str, format: &str) -> PathBuf {
    let path = shop::folder(test).join(format);
    shop::report("shop::", format, &path).fails();
    path
}

fn stream(test: &str) -> Vec<Value> {
    let text = fs::read_to_string(written(test, "message")).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn all<'a>(stream: &'a [Value], kind: &str) -> Vec<&'a Value> {
    stream
        .iter()
        .filter_map(|envelope| envelope.get(kind))
        .collect()
}

/// Calls `visit` with every field, however deep.
fn walk<'a>(value: &'a Value, visit: &mut dyn FnMut(&str, &'a Value)) {
    for item in value.as_array().into_iter().flatten() {
        walk(item, visit);
    }
    for (name, field) in value.as_object().into_iter().flatten() {
        visit(name, field);
        walk(field, visit);
    }
}

#[test]
fn ids_are_unique_and_given_before_they_are_used() {
    let stream = stream("message-ids");
    let (mut ids, mut references) = (HashSet::new(), 0);
    for envelope in &stream {
        walk(envelope, &mut |name, value| {
            if name == "id" {
                assert!(ids.insert(value), "{value} is repeated");
            } else if name.ends_with("Id") || name.ends_with("Ids") {
                for id in value
                    .as_array()
                    .map_or(std::slice::from_ref(value), Vec::as_slice)
                {
                    assert!(ids.contains(id), "{name} {id} is unknown in {envelope}");
                    references += 1;
                }
            }
        });
    }
    assert!(references > 100);
}

#[test]
fn envelopes_come_in_the_order_of_the_protocol() {
    let stream = stream("message-order");
    let mut phases: Vec<_> = (stream.iter())
        .map(|envelope| {
            match envelope
                .as_object()
                .unwrap()
                .keys()
                .next()
                .unwrap()
                .as_str()
            {
                "source" | "gherkinDocument" | "pickle" => "documents",
                "stepDefinition" | "hook" => "definitions",
                "testCaseStarted" | "testStepStarted" | "attachment" | "testStepFinished"
                | "testCaseFinished" => "results",
                other => other,
            }
        })
        .filter(|kind| !kind.starts_with("testRunHook"))
        .collect();
    phases.dedup();
    assert_eq!(
        phases,
        [
            "meta",
            "documents",
            "definitions",
            "testRunStarted",
            "testCase",
            "results",
            "testRunFinished"
        ]
    );
    assert_eq!(all(&stream, "testRunFinished")[0]["success"], false);
    assert_eq!(all(&stream, "testCase").len(), 9);
    let retried = all(&stream, "testCaseFinished")
        .into_iter()
        .filter(|attempt| attempt["willBeRetried"] == true);
    assert_eq!(retried.count(), 1);
}

#[test]
fn a_story_is_a_document_and_its_rows_an_outline() {
    let stream = stream("message-source");
    let sources = all(&stream, "source");
    assert_eq!(
        sources
            .iter()
            .map(|source| &source["uri"])
            .collect::<HashSet<_>>()
            .len(),
        3
    );
    let outline = "
  Scenario Outline: Adding <second> to <first>
    Given a basket with an item at <first>
    When an item at <second> is added
    Then the total is <total>

    Examples:
      | first | second | total |
      | 1     | 2      | 3     |
      | 2     | 2      | 5     |
";
    assert!(
        sources
            .iter()
            .any(|source| source["data"].as_str().unwrap().contains(outline)),
        "{sources:#?}"
    );
}

#[test]
fn attachments_keep_their_bytes() {
    let stream = stream("message-attachments");
    let attachments = all(&stream, "attachment");
    let has = |body: &str, encoding: &str| {
        attachments.iter().any(|attachment| {
            attachment["body"] == body && attachment["contentEncoding"] == encoding
        })
    };
    assert!(
        has("the scenario passed", "IDENTITY") && has("//4A", "BASE64"),
        "{attachments:#?}"
    );
    // It holds a NUL, which marks it as binary.
    let hostile = attachments
        .iter()
        .find(|attachment| attachment["fileName"] == HOSTILE)
        .unwrap();
    assert_eq!(
        hostile["body"],
        "PGI+JmFtcDsiJzwvc2NyaXB0PjwhLS0gXV0+IGBhfGJgICpjKiBbZF0oZSkgG1szMW0A77++IMOp"
    );
}

#[test]
fn cucumber_json_has_each_scenario_with_its_last_results() {
    let features: Vec<Value> =
        serde_json::from_slice(&fs::read(written("cucumber-json", "json")).unwrap()).unwrap();
    let elements: Vec<_> = features
        .iter()
        .flat_map(|feature| feature["elements"].as_array().unwrap())
        .collect();
    assert_eq!(
        elements
            .iter()
            .map(|element| &element["id"])
            .collect::<HashSet<_>>()
            .len(),
        9
    );
    let element = |name: &str| {
        *elements
            .iter()
            .find(|element| element["name"] == name)
            .unwrap()
    };
    let statuses = |name: &str| -> Vec<_> {
        element(name)["steps"]
            .as_array()
            .unwrap()
            .iter()
            .map(|step| &step["result"]["status"])
            .collect()
    };
    assert_eq!(statuses("A wrong total"), ["passed", "failed", "skipped"]);
    assert_eq!(statuses("Vouchers"), ["pending", "skipped"]);
    assert_eq!(statuses("A slow till"), ["passed", "passed"]);
    assert_eq!(
        element("Two items")["steps"][0]["rows"][1],
        json!({ "cells": ["tea", "3"] })
    );
    assert_eq!(
        element("Two items")["after"][0]["embeddings"][1]["mime_type"],
        "image/png"
    );
}

#[test]
#[ignore = "needs node"]
fn cucumbers_own_tools_take_the_stream() {
    let stream = written("message-node", "message");
    let folder = stream.parent().unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/node/messages.js");
    let node = Command::new("node")
        .arg(script)
        .arg(&stream)
        .arg(folder)
        .output()
        .unwrap();
    assert!(
        node.status.success(),
        "{}",
        String::from_utf8_lossy(&node.stderr)
    );

    let junit = fs::read_to_string(folder.join("junit.xml")).unwrap();
    for text in [
        r#"tests="9" skipped="1" failures="4""#,
        r#"name="A wrong total""#,
        "Adding 2 to 1",
        "left: 3",
    ] {
        assert!(junit.contains(text), "no {text} in {junit}");
    }
    let html = fs::read_to_string(folder.join("report.html")).unwrap();
    assert_eq!(html.matches(r#"{"testCaseFinished":"#).count(), 10);
    assert!(html.contains("Prices include tax.") && !html.contains("</script><!-- ]]>"));
}
