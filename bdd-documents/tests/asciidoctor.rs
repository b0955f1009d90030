//! AsciiDoc is read as Asciidoctor.js renders it, or refused.

use std::path::Path;
use std::process::Command;

use bdd_documents::{Document, read};
use serde_json::{Value, json};

/// Each scenario's title, then the text and the block of each of its steps.
fn scenarios(document: &Document) -> Value {
    let pickles = document.pickles();
    let scenarios = pickles.iter().map(|pickle| {
        let steps = pickle.steps().into_iter();
        let steps = steps.map(|step| json!([step.text, step.doc_string.map(|it| it.content)]));
        json!([pickle.title(), steps.collect::<Value>()])
    });
    scenarios.collect()
}

#[test]
#[ignore = "needs Node.js"]
fn generated_asciidoc_is_read_as_asciidoctor_renders_it() {
    const COUNT: usize = 4000;
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/node/asciidoc.js");
    let node = Command::new("node")
        .arg(script)
        .args([&COUNT.to_string(), "1"])
        .output()
        .unwrap();
    assert!(
        node.status.success(),
        "{}",
        String::from_utf8_lossy(&node.stderr)
    );
    let (mut alike, mut refused, mut different) = (0, 0, 0);
    for line in String::from_utf8(node.stdout).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["text"].as_str().unwrap();
        let ours = read::text("generated.adoc", text.to_owned());
        match ours.map(|document| scenarios(&document)) {
            Ok(ours) if ours == case["scenarios"] => alike += 1,
            Err(_) if case["tidy"] == false => refused += 1,
            ours => {
                let ours = ours.map_or_else(|error| error.to_string(), |ours| ours.to_string());
                println!("{text}\n  ours: {ours}\ntheirs: {}\n", case["scenarios"]);
                different += 1;
            }
        }
    }
    println!("{alike} read alike, {refused} refused, {different} different");
    assert_eq!(alike + refused, COUNT);
    assert!(refused < COUNT / 3);
}
