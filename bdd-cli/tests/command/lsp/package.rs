//! A Cargo package's own steps, from before its first build to after a rebuild.

use std::fs;

use serde_json::{Value, json};
use support::Package;

use super::editor::{Editor, each, modern, range, uri_of};

const MANIFEST: &str = "\
edition = '2024'
[dev-dependencies]
bdd-story = { path = CHECKOUT, features = ['documents'] }
[[test]]
name = 'bank'
harness = false";

const STEPS: &str = r#"bdd::main!("tests/features");

/// Pays into the **current** account.
#[bdd::when("{name} deposits {amount} euros")]
fn deposits(name: String, amount: u32) {}

#[bdd::then("the books balance")]
fn books_balance() {}
"#;

const SAVED: &str = "Feature: f\nScenario: s\n  When Zoë deposits 30 euros\n";

fn start(package: &Package, capabilities: Value, text: &str) -> Editor {
    let target = package.root().with_file_name("target");
    let editor = Editor::launch(|command| command.env("CARGO_TARGET_DIR", target));
    let mut editor = editor.initialized(capabilities);
    let document = package.root().join("tests/features/bank.feature");
    editor.open_uri(&uri_of(&document), text);
    editor
}

/// The next diagnostics of which there are this many.
fn wait_for_diagnostics(editor: &mut Editor, count: usize) {
    editor.unread.clear();
    editor.wait_for(|it| it["params"]["diagnostics"].as_array().map(Vec::len) == Some(count));
}

#[test]
fn steps_feel_like_functions() {
    let package = Package::with_manifest("lsp-bank", MANIFEST)
        .file("tests/bank.rs", STEPS)
        .file("tests/features/bank.feature", SAVED);
    package.cargo("clean --package lsp-bank").passes();
    let source = package.root().join("tests/bank.rs");
    let text = format!("{SAVED}  And Zoë deposts 7 euros\n");

    let mut editor = start(&package, modern(), &text);
    assert_eq!(editor.diagnostics(), json!([]));
    let notice = editor.next("window/showMessage");
    assert!(notice["message"].as_str().unwrap().contains("cargo test"));
    package.cargo("test").passes();
    wait_for_diagnostics(&mut editor, 1);

    let places = editor.ask_at("definition", 2, 0);
    assert_eq!(each(&places, "uri"), [uri_of(&source)]);
    assert!([3, 4].contains(&places[0]["range"]["start"]["line"].as_u64().unwrap()));
    assert_eq!(
        editor.ask_at("hover", 2, 10)["contents"]["value"],
        "```text\n{name} deposits {amount} euros\n```\n\nPays into the **current** account."
    );
    let items = editor.ask_at("completion", 3, 6);
    assert_eq!(each(&items, "label"), ["{name} deposits {amount} euros"]);
    assert_eq!(
        items[0]["textEdit"]["newText"],
        r"${1:{name\}} deposits ${2:{amount\}} euros"
    );

    let fixes = editor.ask_at("codeAction", 3, 0);
    let titles = [
        "Change to: Zoë deposits 7 euros",
        "Define this step in tests/bank.rs",
        "Show a definition for this step",
    ];
    assert_eq!(each(&fixes, "title"), titles);
    let reworded = json!([{ "range": range((3, 6), (3, 25)), "newText": "Zoë deposits 7 euros" }]);
    assert_eq!(fixes[0]["edit"]["changes"][&editor.uri], reworded);
    let added = &fixes[1]["edit"]["changes"][uri_of(&source)][0]["newText"];
    let added = added.as_str().unwrap();

    let mut plain = start(&package, json!({}), &text);
    let hover = plain.ask_at("hover", 2, 10);
    assert_eq!(hover["contents"]["kind"], "plaintext");
    let commands = plain.ask_at("codeAction", 3, 0);
    assert_eq!(each(&commands, "title"), titles);
    plain.ask("workspace/executeCommand", commands[0].clone());
    assert_eq!(plain.next("workspace/applyEdit")["edit"], fixes[0]["edit"]);
    plain.ask("workspace/executeCommand", commands[2].clone());
    assert_eq!(plain.next("window/showMessage")["message"], added[1..]);

    fs::write(&source, format!("{STEPS}{added}")).unwrap();
    package.cargo("test").passes();
    wait_for_diagnostics(&mut editor, 0);
}
