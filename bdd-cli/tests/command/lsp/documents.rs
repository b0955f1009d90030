//! Diagnostics and the outline, outside a Cargo project.

use serde_json::{Value, json};

use super::editor::{Editor, each, modern, range};

/// A file of each format, up to the keyword of a step on its third line.
pub const FORMATS: [(&str, &str); 4] = [
    ("a.feature", "Feature: f\nScenario: s\n  "),
    ("a.feature.md", "# Feature: f\n## Scenario: s\n* "),
    ("a.md", "# Feature: f\n## Scenario: s\n- "),
    ("a.adoc", "== Feature: f\n=== Scenario: s\n* "),
];

#[test]
fn diagnostics_follow_the_unsaved_text() {
    let mut editor = Editor::with(json!({}));
    for (name, start) in FORMATS {
        let found = editor.open(name, &format!("{start}When I juggle\n"));
        assert_eq!(each(&found, "source"), ["bdd"], "{name}");
        assert_eq!(found[0]["range"]["end"], range((0, 0), (2, 15))["end"]);
        editor.change(json!({ "text": format!("{start}When I run `touch ran`\n") }));
        assert_eq!(editor.diagnostics(), json!([]), "{name}");
    }
    assert_eq!(editor.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_command_step_can_only_be_reworded() {
    let mut editor = Editor::with(modern());
    editor.open("a.md", "# Scenario: s\n- When I rnu `ls é`\n");
    let fixes = editor.ask_at("codeAction", 1, 0);
    let titles = each(&fixes, "title");
    assert!(titles.contains(&"Change to: I run `ls é`"), "{titles:?}");
    assert!(titles.iter().all(|title| title.starts_with("Change to: ")));
    editor.open(
        "a.md",
        "# Scenario: s\n- When I run `ls`\n- Then the outptu contains `x`\n",
    );
    assert_eq!(
        editor.ask_at("codeAction", 2, 0)[0]["title"],
        "Change to: the output contains `x`"
    );
}

#[test]
fn closing_clears_them() {
    let mut editor = Editor::with(json!({}));
    assert_ne!(editor.open("a.feature", "nonsense"), json!([]));
    let document = json!({ "textDocument": { "uri": editor.uri } });
    editor.notify("textDocument/didClose", document);
    assert_eq!(editor.diagnostics(), json!([]));
    assert_eq!(editor.ask_at("hover", 0, 0), Value::Null);
}

#[test]
fn markdown_without_a_scenario_gets_nothing() {
    let mut editor = Editor::with(modern());
    let notes = "# Notes\n\n- When in doubt, ask\n- \n";
    assert_eq!(editor.open("notes.md", notes), json!([]));
    for (method, line, character) in [
        ("documentSymbol", 0, 0),
        ("completion", 2, 7),
        ("completion", 3, 2),
    ] {
        assert_eq!(editor.ask_at(method, line, character), json!([]));
    }
    assert_eq!(editor.unread, [Value::Null; 0]);
}

#[test]
fn edits_that_pile_up_are_checked_together() {
    let mut editor = Editor::with(json!({}));
    editor.open("a.md", &"# Scenario: s\n- When I run `true`\n".repeat(500));
    for _ in 0..200 {
        editor.change(json!({ "range": range((0, 13), (0, 13)), "text": "s" }));
    }
    editor.change(json!({ "range": range((999, 2), (999, 6)), "text": "Thn" }));
    assert_eq!(editor.diagnostics()[0]["range"]["start"]["line"], 999);
    assert!(editor.unread.len() < 200, "each edit was checked");
}

#[test]
fn positions_are_in_the_encoding_that_the_editor_offers() {
    for (offered, chosen, end) in [
        (json!(null), "utf-16", 9),
        (json!(["latin-1", "utf-8", "utf-16"]), "utf-8", 12),
        (json!(["utf-32"]), "utf-32", 8),
    ] {
        let mut editor = Editor::launch(|command| command);
        let capabilities = json!({ "general": { "positionEncodings": offered } });
        let introduction = editor.ask("initialize", json!({ "capabilities": capabilities }));
        assert_eq!(introduction["capabilities"]["positionEncoding"], chosen);
        let found = editor.open("a.md", "# Scenario: s\n- Thn é😀\n");
        assert_eq!(found[0]["range"], range((1, 2), (1, end)));
        editor.change(json!({ "range": range((1, 6), (1, end)), "text": "x" }));
        assert_eq!(editor.diagnostics()[0]["range"], range((1, 2), (1, 7)));
    }
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let mut editor = Editor::with(json!({}));
    for (name, start) in FORMATS {
        let text = format!("{start}When I juggle é\n");
        let expected = editor.open(name, &text);
        for ending in ["\r\n", "\r"] {
            let text = format!("\u{feff}{}", text.replace('\n', ending));
            assert_eq!(editor.open(name, &text), expected, "{text:?}");
        }
    }
}

#[test]
fn the_outline_is_a_tree_or_a_list() {
    let (mut rich, mut plain) = (Editor::with(modern()), Editor::with(json!({})));
    for (name, start) in FORMATS {
        let text = format!("{start}When I run `true`\n");
        rich.open(name, &text);
        let tree = rich.ask_at("documentSymbol", 0, 0);
        assert_eq!(each(&tree, "name"), ["Feature: f"]);
        assert_eq!(each(&tree[0]["children"], "name"), ["Scenario: s"]);
        let scenario = &tree[0]["children"][0];
        assert_eq!(scenario["selectionRange"]["end"]["line"], 1);
        assert_eq!(scenario["range"]["end"]["line"], 2);

        plain.open(name, &text);
        let list = plain.ask_at("documentSymbol", 0, 0);
        assert_eq!(each(&list, "name"), ["Feature: f", "Scenario: s"]);
        assert_eq!(each(&list, "containerName"), ["", "Feature: f"]);
    }
}
