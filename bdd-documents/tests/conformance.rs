//! Cucumber's own documents, with their expected trees, pickles and errors.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use bdd_documents::read;
use serde_json::Value;

fn documents(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/conformance/gherkin").join(folder);
    let paths = fs::read_dir(folder).expect("the conformance data is there").map(|entry| entry.unwrap().path());
    let documents: Vec<_> = paths.filter(|path| path.extension().is_some_and(|ending| ending != "ndjson")).collect();
    assert!(!documents.is_empty());
    documents
}

fn expected(document: &Path, kind: &str, key: &str) -> Vec<Value> {
    let lines = fs::read_to_string(format!("{}.{kind}.ndjson", document.display())).unwrap();
    lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].take()).collect()
}

/// Numbers the ids in order of appearance, so that references still have to agree, and drops paths.
fn normalize(value: &mut Value, is_id: bool, ids: &mut HashMap<String, usize>) {
    match value {
        Value::String(id) if is_id => {
            let next = ids.len();
            *value = (*ids.entry(id.clone()).or_insert(next)).into();
        }
        Value::Array(items) => items.iter_mut().for_each(|item| normalize(item, is_id, ids)),
        Value::Object(fields) => {
            fields.remove("uri");
            for (key, field) in fields {
                normalize(field, key == "id" || key.starts_with("astNodeId"), ids);
            }
        }
        _ => {}
    }
}

#[test]
#[ignore = "needs ../shared"]
fn good_documents_give_their_trees_and_pickles() {
    let mut wrong = Vec::new();
    for path in documents("good") {
        let ours = read::file(path.to_str().unwrap()).map(|document| {
            let pickles = document.pickles();
            let pickles = pickles.iter().map(|pickle| document.pickle_message(pickle, &pickle.steps(), ""));
            [document.tree_message("")].into_iter().chain(pickles).collect::<Value>()
        });
        let mut theirs =
            Value::from([expected(&path, "ast", "gherkinDocument"), expected(&path, "pickles", "pickle")].concat());
        let mut ours = ours.unwrap_or_else(|error| error.to_string().into());
        normalize(&mut ours, false, &mut HashMap::new());
        normalize(&mut theirs, false, &mut HashMap::new());
        if ours != theirs {
            wrong.push(format!("{}\n  ours: {ours}\ntheirs: {theirs}", path.display()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn bad_documents_are_refused_at_the_same_places() {
    for path in documents("bad") {
        let error = read::file(path.to_str().unwrap()).expect_err("the document is bad");
        let ours: Vec<_> =
            error.mistakes.iter().map(|mistake| (mistake.at.line.into(), mistake.at.column.into())).collect();
        let place = |error: &Value| {
            let at = &error["source"]["location"];
            (at["line"].as_u64().unwrap(), at["column"].as_u64().unwrap_or(1))
        };
        assert_eq!(ours, expected(&path, "errors", "parseError").iter().map(place).collect::<Vec<_>>(), "{error}");
    }
}
