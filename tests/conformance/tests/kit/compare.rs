//! Compares two streams of messages, line for line.

use std::collections::HashMap;

use bdd::serde_json::{self, Value};

/// The first place where the streams differ, if there is one.
pub fn difference(ours: &str, theirs: &str) -> Option<String> {
    let (ours, theirs) = (comparable(ours), comparable(theirs));
    let index =
        (0..ours.len().max(theirs.len())).find(|&index| ours.get(index) != theirs.get(index))?;
    let show = |stream: &[Value]| {
        stream
            .get(index)
            .map_or("nothing".to_owned(), Value::to_string)
    };
    Some(format!(
        "message {}\n    ours: {}\n  theirs: {}",
        index + 1,
        show(&ours),
        show(&theirs)
    ))
}

fn comparable(stream: &str) -> Vec<Value> {
    let mut ids = HashMap::new();
    let envelope = |line| {
        let mut envelope = serde_json::from_str(line).expect("each line is JSON");
        set_aside(&mut envelope, "", "", &mut ids);
        envelope
    };
    stream.lines().map(envelope).collect()
}

/// All that is not compared is here. `value` is the field `name` of a `parent`.
fn set_aside(value: &mut Value, parent: &str, name: &str, ids: &mut HashMap<String, usize>) {
    match (parent, name, &mut *value) {
        (.., Value::Array(items)) => items
            .iter_mut()
            .for_each(|item| set_aside(item, parent, name, ids)),
        // Numbered as they appear, so each reference must still lead to the same message.
        (.., Value::String(id))
            if name == "id" || name.ends_with("Id") || name.ends_with("Ids") =>
        {
            let next = ids.len();
            *value = (*ids.entry(id.clone()).or_insert(next)).into();
        }
        ("timestamp" | "duration", "seconds" | "nanos", Value::Number(_))
        | ("sourceReference", "uri", Value::String(_))
        | ("exception", "type" | "stackTrace", Value::String(_))
        | ("snippets", "language" | "code", Value::String(_)) => *value = "present".into(),
        ("sourceReference", "location", Value::Object(at)) if at["line"].is_u64() => {
            *value = "present".into()
        }
        (_, "uri", Value::String(path)) => *value = path.rsplit('/').next().into(),
        (.., Value::Object(fields)) => {
            if name == "meta" {
                fields.retain(|name, _| {
                    !["implementation", "runtime", "os", "cpu", "ci"].contains(&name.as_str())
                });
            }
            fields
                .iter_mut()
                .for_each(|(key, field)| set_aside(field, name, key, ids));
        }
        _ => {}
    }
}

#[test]
fn only_the_spelling_of_ids_is_set_aside() {
    let stream = |[a, b, used]: [&str; 3]| {
        format!("{{\"id\":\"{a}\"}}\n{{\"id\":\"{b}\"}}\n{{\"hookId\":\"{used}\"}}")
    };
    assert_eq!(
        difference(&stream(["x", "y", "x"]), &stream(["1", "2", "1"])),
        None
    );
    for wrong in [["x", "y", "y"], ["x", "y", "z"], ["x", "x", "x"]] {
        assert!(
            difference(&stream(wrong), &stream(["1", "2", "1"])).is_some(),
            "{wrong:?}"
        );
    }
}

#[test]
fn a_field_that_is_set_aside_must_still_be_there() {
    let theirs = r#"{"exception":{"type":"Error","message":"no"}}"#;
    assert_eq!(
        difference(r#"{"exception":{"type":"Panic","message":"no"}}"#, theirs),
        None
    );
    for ours in [
        r#"{"exception":{"message":"no"}}"#,
        r#"{"exception":{"type":"Error","message":"No"}}"#,
        "",
    ] {
        assert!(difference(ours, theirs).is_some(), "{ours}");
    }
}
