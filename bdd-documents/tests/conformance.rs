//! Cucumber's own documents, with their expected trees, pickles and errors, and its parser on generated ones.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use bdd_documents::read::{self, ErrorKind};
use bdd_documents::{Document, Section};
use serde_json::Value;

fn documents(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../shared/conformance/gherkin")
        .join(folder);
    let paths = fs::read_dir(folder)
        .expect("the conformance data is there")
        .map(|entry| entry.unwrap().path());
    let documents: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending != "ndjson"))
        .collect();
    assert!(!documents.is_empty());
    documents
}

fn expected(document: &Path, kind: &str, key: &str) -> Vec<Value> {
    let lines = fs::read_to_string(format!("{}.{kind}.ndjson", document.display())).unwrap();
    lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()[key].take())
        .collect()
}

/// Numbers the ids in order of appearance, so that references still have to agree, and drops paths.
fn normalize(value: &mut Value, is_id: bool, ids: &mut HashMap<String, usize>) {
    match value {
        Value::String(id) if is_id => {
            let next = ids.len();
            *value = (*ids.entry(id.clone()).or_insert(next)).into();
        }
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| normalize(item, is_id, ids)),
        Value::Object(fields) => {
            fields.remove("uri");
            for (key, field) in fields {
                normalize(field, key == "id" || key.starts_with("astNodeId"), ids);
            }
        }
        _ => {}
    }
}

/// The tree, then each pickle that Cucumber makes too.
fn messages(document: &Document) -> Value {
    let pickles = document.pickles();
    let pickles = pickles
        .iter()
        .filter(|pickle| !pickle.lacks_rows())
        .map(|pickle| document.pickle_message(pickle, &pickle.steps(), ""));
    normalized(
        [document.tree_message("")]
            .into_iter()
            .chain(pickles)
            .collect(),
    )
}

fn normalized(mut messages: Value) -> Value {
    normalize(&mut messages, false, &mut HashMap::new());
    messages
}

#[test]
#[ignore = "needs ../shared"]
fn good_documents_give_their_trees_and_pickles() {
    for path in documents("good") {
        let document = read::file(path.to_str().unwrap()).unwrap_or_else(|error| panic!("{error}"));
        let theirs = [
            expected(&path, "ast", "gherkinDocument"),
            expected(&path, "pickles", "pickle"),
        ]
        .concat();
        assert_eq!(
            difference(&messages(&document), &normalized(theirs.into())),
            None,
            "{}",
            path.display()
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn bad_documents_are_refused_at_the_same_places() {
    for path in documents("bad") {
        let error = read::file(path.to_str().unwrap()).expect_err("the document is bad");
        let ours: Vec<_> = error
            .errors
            .iter()
            .map(|error| (error.at.line.into(), error.at.column.into()))
            .collect();
        let place = |error: &Value| {
            let at = &error["source"]["location"];
            (
                at["line"].as_u64().unwrap(),
                at["column"].as_u64().unwrap_or(1),
            )
        };
        assert_eq!(
            ours,
            expected(&path, "errors", "parseError")
                .iter()
                .map(place)
                .collect::<Vec<_>>(),
            "{error}"
        );
    }
}

/// The first place where two messages differ.
fn difference(ours: &Value, theirs: &Value) -> Option<String> {
    let within =
        |key: &dyn Display, ours, theirs| Some(format!("/{key}{}", difference(ours, theirs)?));
    match (ours, theirs) {
        _ if ours == theirs => None,
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|i| within(&i, &a[i], &b[i]))
        }
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.keys().rev().find_map(|key| within(key, &a[key], &b[key]))
        }
        _ => Some(format!("\n  ours: {ours}\ntheirs: {theirs}")),
    }
}

/// Compares each generated document. `excuse` names a difference that docs/formats.md lists.
fn compare(
    ending: &str,
    excuse: fn(&str, Result<&Document, &ErrorKind>, &str) -> Option<&'static str>,
) {
    const COUNT: usize = 8000;
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/node/gherkin.js");
    let node = Command::new("node")
        .arg(script)
        .args([ending, &COUNT.to_string(), "1"])
        .output()
        .unwrap();
    assert!(
        node.status.success(),
        "{}",
        String::from_utf8_lossy(&node.stderr)
    );
    let mut counts = BTreeMap::<_, usize>::new();
    for line in String::from_utf8(node.stdout).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["text"].as_str().unwrap();
        let ours = read::text(&format!("generated.{ending}"), text.to_owned());
        let first_error = case["errorLines"]
            .as_array()
            .and_then(|lines| lines.iter().filter_map(Value::as_u64).min());
        let difference = match (&ours, first_error) {
            (Ok(ours), None) => difference(&messages(ours), &normalized(case["messages"].clone())),
            (Ok(_), Some(line)) => Some(format!("only Cucumber refuses line {line}")),
            (Err(ours), Some(line))
                if ours
                    .errors
                    .iter()
                    .any(|ours| u64::from(ours.at.line) == line) =>
            {
                None
            }
            (Err(ours), line) => Some(format!("{ours}\nCucumber refuses line {line:?}")),
        };
        let ours = ours.as_ref().map_err(|error| &error.errors[0].kind);
        let verdict = match difference {
            None if ours.is_ok() => "read alike",
            None => "refused alike",
            Some(difference) => excuse(text, ours, &difference)
                .filter(|_| case["damaged"] == true)
                .unwrap_or_else(|| {
                    println!("{text}\n==> {difference}\n");
                    "unexplained"
                }),
        };
        *counts.entry(verdict).or_default() += 1;
    }
    println!("{counts:#?}");
    assert!(!counts.contains_key("unexplained") && counts.values().sum::<usize>() == COUNT);
    assert!(counts["read alike"] + counts["refused alike"] > COUNT * 9 / 10);
}

#[test]
#[ignore = "needs Node.js"]
fn generated_gherkin_is_read_as_cucumber_reads_it() {
    compare("feature", |text, ours, difference| match ours {
        Err(ErrorKind::Misspelt(_) | ErrorKind::MisplacedStep) if difference.ends_with("None") => {
            Some("steps in a description")
        }
        Err(kind) if is_slip_in_outline(kind) && difference.ends_with("None") => {
            Some("a slip in an outline")
        }
        Err(ErrorKind::DelimiterAfterText(_)) => Some("a delimiter after text"),
        Err(ErrorKind::UnclosedBlock(_)) if !difference.ends_with("None") => {
            Some("an unclosed block")
        }
        Err(ErrorKind::StrayTags)
            if text.ends_with([' ', '\t']) && !difference.ends_with("None") =>
        {
            Some("the last line")
        }
        Ok(ours) if ours.sections.is_empty() && !text.contains('@') => {
            Some("a language and no feature")
        }
        Ok(_)
            if difference.contains("/tags/")
                && difference.contains("/column")
                && has_empty_tag(text) =>
        {
            Some("a lone @")
        }
        _ => None,
    });
}

fn is_slip_in_outline(kind: &ErrorKind) -> bool {
    matches!(
        kind,
        ErrorKind::NoTable
            | ErrorKind::NoHeader
            | ErrorKind::NoLastBar
            | ErrorKind::NoExamples(_)
            | ErrorKind::UnknownPlaceholder { .. }
    )
}

fn has_empty_tag(text: &str) -> bool {
    text.split('@').skip(1).any(|tag| tag.trim().is_empty())
}

#[test]
#[ignore = "needs Node.js"]
fn generated_markdown_is_read_as_cucumber_reads_it() {
    compare("feature.md", |text, ours, difference| {
        let fences = text
            .lines()
            .filter(|line| line.trim_start().starts_with("```"))
            .count();
        let tree = ours
            .map(|ours| ours.tree_message("").to_string())
            .unwrap_or_default();
        match ours {
            Err(_) if !difference.ends_with("None") => Some("refused at another line"),
            Err(ErrorKind::UnclosedBlock(_)) => Some("an unclosed block"),
            Err(kind) if is_slip_in_outline(kind) => Some("a slip in an outline"),
            Err(ErrorKind::OnlyText(_) | ErrorKind::BlockEndsEarly(_)) => {
                Some("only text on the page")
            }
            Ok(ours) if has_wrapped_step(&ours.sections) => Some("a wrapped step"),
            Err(
                ErrorKind::NoBullet
                | ErrorKind::Misspelt(_)
                | ErrorKind::NotAHeading(_)
                | ErrorKind::MisplacedStep,
            ) => Some("lost steps"),
            Err(ErrorKind::StrayRow | ErrorKind::SecondTable) => Some("lost rows"),
            Err(ErrorKind::MisplacedHeading(_)) => Some("a misplaced heading"),
            Ok(_) if fences > 2 * tree.matches("\"docString\"").count() => {
                Some("a block outside a step")
            }
            Ok(_) if tree.contains(r#""value":"---""#) || tree.contains(r#""value":":-:""#) => {
                Some("dashes as data")
            }
            Err(ErrorKind::RaggedTable { .. } | ErrorKind::MisplacedArgument)
                if has_odd_dashes(text) =>
            {
                Some("dashes as data")
            }
            Err(_) if fences % 2 == 1 => Some("a block outside a step"),
            Ok(_) if has_wide_heading(text) => Some("two spaces before a keyword"),
            _ if has_longer_closing_fence(text) => Some("a longer closing fence"),
            Ok(_) if fences > 0 && is_indentation(difference) => {
                Some("a description's indentation")
            }
            _ => None,
        }
    });
}

fn has_longer_closing_fence(text: &str) -> bool {
    let mut open = None;
    for line in text.lines().map(str::trim) {
        let marks = line.len() - line.trim_start_matches('`').len();
        match open {
            None if marks >= 3 => open = Some(marks),
            Some(opening) if marks == line.len() && marks > opening => return true,
            Some(opening) if marks == line.len() && marks == opening => open = None,
            _ => {}
        }
    }
    false
}

fn has_wide_heading(text: &str) -> bool {
    let marked = text
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix('#'));
    marked
        .map(|rest| rest.trim_start_matches('#'))
        .any(|rest| rest.starts_with("  "))
}

fn has_wrapped_step(sections: &[Section]) -> bool {
    sections.iter().any(|section| {
        section.steps.iter().any(|step| step.wraps_at.is_some())
            || has_wrapped_step(&section.children)
    })
}

/// Whether a row of dashes is not below a row of its width.
fn has_odd_dashes(text: &str) -> bool {
    let is_odd = |(above, row): (&str, &str)| {
        (row.contains("--") || row.contains(":-:"))
            && row.matches('|').count() != above.matches('|').count()
    };
    text.lines().zip(text.lines().skip(1)).any(is_odd)
}

fn is_indentation(difference: &str) -> bool {
    let difference = difference.replace(' ', "").replace("\\t", "");
    let texts = difference
        .split_once("/description\nours:")
        .and_then(|(_, texts)| texts.split_once("\ntheirs:"));
    texts.is_some_and(|(ours, theirs)| ours == theirs)
}
