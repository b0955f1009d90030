//! Completion on lines that are half typed.

use serde_json::{Value, json};

use super::documents::FORMATS;
use super::editor::{Editor, each, modern, range};

/// What is offered at the `|` of a text.
fn offered(editor: &mut Editor, name: &str, text: &str) -> Value {
    let (before, after) = text.split_once('|').unwrap();
    editor.open(name, &format!("{before}{after}"));
    let line = before.rsplit('\n').next().unwrap();
    let character = line.encode_utf16().count();
    editor.ask_at(
        "completion",
        before.matches('\n').count() as u32,
        character as u32,
    )
}

fn runs_a_program(items: &Value) -> Option<&Value> {
    let mut items = items.as_array().unwrap().iter();
    items.find(|item| item["label"] == "I run `{command}`")
}

#[test]
fn a_step_replaces_what_follows_its_keyword() {
    let mut editor = Editor::with(modern());
    for (name, start) in FORMATS {
        for (typed, end) in [("When |", 7), ("When I ru|", 11), ("When I run `|`", 15)] {
            let items = offered(&mut editor, name, &format!("{start}{typed}\n"));
            let item = runs_a_program(&items).unwrap_or_else(|| panic!("{name}: {items}"));
            assert_eq!(item["textEdit"]["range"], range((2, 7), (2, end)));
            assert_eq!(item["insertTextFormat"], 2);
            let snippet = item["textEdit"]["newText"].as_str().unwrap();
            assert!(snippet.starts_with("I run `${1:"), "{snippet}");
        }
    }
}

#[test]
fn an_editor_without_snippets_gets_plain_text() {
    let items = offered(&mut Editor::with(json!({})), "a.md", "# Scenario\n- When |");
    let item = runs_a_program(&items).unwrap();
    assert_eq!(item["insertTextFormat"], 1);
    assert_eq!(item["textEdit"]["newText"], item["label"]);
}

#[test]
fn the_keyword_chooses_the_steps() {
    let mut editor = Editor::with(modern());
    for (name, text, is_when) in [
        ("a.md", "# Scenario\n- Then |", false),
        ("a.md", "# Scenario\n- Then x\n# Scenario\n- And |", true),
        ("a.md", "# Scenario\n- When x\n- Then y\n- And |", false),
        ("a.md", "# Scenario\n- When x\n- And y\n- But |", true),
        ("a.md", "# Scenario\n- Thn x\n- **when** I|", true),
        ("a.feature", "Feature: f\nScenario: s\nThen x\n* |", true),
        (
            "a.feature",
            "# language: fr\nFonctionnalité: f\nScénario: s\nLorsqu'|",
            true,
        ),
    ] {
        let items = offered(&mut editor, name, text);
        assert_ne!(items, json!([]), "{text}");
        assert_eq!(runs_a_program(&items).is_some(), is_when, "{text}");
    }
}

#[test]
fn keywords_are_offered_where_a_step_could_start() {
    let mut editor = Editor::with(modern());
    for (name, start) in FORMATS {
        let items = offered(&mut editor, name, &format!("{start}|"));
        assert_eq!(
            each(&items, "label"),
            ["Given", "When", "Then", "And", "But"]
        );
        let items = offered(&mut editor, name, &format!("{start}wh|"));
        let edit = json!({ "range": range((2, 2), (2, 4)), "newText": "When " });
        assert_eq!(items[0]["textEdit"], edit, "{name}");
    }
    let french = "# language: fr\nFonctionnalité: f\nScénario: s\n  Al|";
    let items = offered(&mut editor, "a.feature", french);
    assert_eq!(each(&items, "label"), ["Alors"]);
}

#[test]
fn nothing_is_offered_where_no_step_can_be() {
    let mut editor = Editor::with(modern());
    for (name, text) in [
        ("a.md", "# Scenario: |"),
        ("a.md", "# Scenario\n\nWhen |"),
        ("a.md", "# Scenario\n- When x\n```\n- When |\n```\n"),
        ("a.md", "# Scenario\n- When x\n\n<!--\n- When |\n-->\n"),
        ("a.md", "# Scenario\n- When x\n# Notes\n- When |"),
        ("a.adoc", "== Scenario\n* When x\n\n----\n* When |\n----\n"),
        ("a.feature", "Feature: f\n  When |"),
        (
            "a.feature",
            "Feature: f\nScenario: s\nWhen x\n\"\"\"\nWhen |\n\"\"\"",
        ),
    ] {
        assert_eq!(offered(&mut editor, name, text), json!([]), "{text}");
    }
}
