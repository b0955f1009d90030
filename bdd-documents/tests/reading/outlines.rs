//! Placeholders and examples that do not fit each other.

use crate::{assert_reads, assert_refuses};

const START: &str = "Feature:\nScenario Outline: a\n";

#[test]
fn examples_that_lost_their_header_or_bars_are_refused() {
    for (table, error) in [
        ("| 1 |", "5:1 NoHeader"),
        (
            "| 1 |\n| 2 |",
            r#"3:1 UnknownPlaceholder { name: "count", column: "1" }"#,
        ),
        ("count | b\n1 | 2", "4:1 NoTable"),
        ("count\n1", "4:1 NoTable"),
        ("| b | count\n| 1 | 2", "5:1 NoLastBar"),
        ("| count |\n| 1 |\nExamples:\n| 2 |", "8:1 NoHeader"),
        ("", r#"3:1 NoExamples("count")"#),
    ] {
        let text = format!("{START}Given <count>\nExamples:\n{table}");
        assert_refuses("feature", &text, &[error]);
    }
}

#[test]
fn an_outline_without_rows_is_one_scenario_without_steps() {
    let outline = format!("{START}Given <n>\nExamples:\n| n |\n# | 1 |\nExamples:\n| n |\n");
    assert_reads("feature", &outline, &["a: "]);
    assert_reads("feature", &format!("{outline}| 2 |"), &["a: Given 2"]);
    let markdown = "## Scenario Outline: a\n* Given <n>\n### Examples:\n  | n |\n  | - |";
    assert_reads("md", markdown, &["a: "]);
    assert_reads("feature.md", markdown, &["a: "]);
}

#[test]
fn an_unknown_placeholder_beside_an_unused_column_is_refused() {
    for (step, line, name) in [
        ("Given <pni>", 3, "pni"),
        ("Given \"<secret code>\"", 3, "secret code"),
        ("Given a\n| <code> |", 4, "code"),
        ("Given a\n\"\"\"\nx<PIN>\n\"\"\"", 4, "PIN"),
        ("Given < pin >", 3, " pin "),
    ] {
        let text = format!("{START}{step}\nExamples:\n| pin |\n| 1 |");
        let error = format!(r#"{line}:1 UnknownPlaceholder {{ name: {name:?}, column: "pin" }}"#);
        assert_refuses("feature", &text, &[&error]);
    }
}

#[test]
fn an_outline_with_placeholders_needs_examples() {
    for (ending, text, place) in [
        ("feature", "Feature:\nScenario Template:\nGiven <a>", "3:1"),
        (
            "feature",
            "#language:fr\nFonctionnalité:\nPlan du scénario:\nSoit <a>",
            "4:1",
        ),
        ("feature.md", "## Scenario Outline:\n* Given <a>", "2:3"),
        ("md", "## Scenario Outline:\n* Given `<a>`", "2:3"),
        ("adoc", "== Scenario Outline:\n* Given <a>", "2:3"),
    ] {
        assert_refuses(ending, text, &[&format!(r#"{place} NoExamples("a")"#)]);
    }
}

#[test]
fn other_angle_brackets_stay_text() {
    for step in [
        "<b>hot</b>",
        "Vec<String>",
        "1 < 2 > 0",
        "<a href=x>",
        "<a@b.c>",
        "`port` is <port>",
    ] {
        let text = format!("{START}Given {step}\nExamples:\n| remark |\n| 1 |");
        assert_reads("feature", &text, &[&format!("a: Given {step}")]);
    }
    let text = format!("{START}Given <n> <br>\nExamples:\n| n |\n| 1 |");
    assert_reads("feature", &text, &["a: Given 1 <br>"]);
}
