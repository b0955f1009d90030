use bdd_syntax::tags::TagExpression;

use crate::{assert_reads, assert_refuses, read};

#[test]
fn an_outline_in_a_rule_is_filled_everywhere() {
    let text = r#"
@oven
Feature: Baking
  Background:
    Given an oven at <peak heat>
  Rule: Hot
    Background:
      * a tray
    Scenario Outline: At <peak heat>
      When it reaches <peak heat> <other>
        | <peak heat> | a\|b\n |
        """<peak heat>
          up to <peak heat>
        """
      @fast
      Examples:
        | peak heat | other       |
        | 220       | <peak heat> |
"#;
    let expected = r#"At 220 @oven @fast: Given an oven at <peak heat>; * a tray; When it reaches 220 <peak heat> [["220", "a|b\n"]] 220"  up to 220""#;
    assert_reads("feature", text, &[expected]);
}

#[test]
fn angle_brackets_in_a_plain_scenario_stay() {
    assert_reads(
        "feature",
        "Feature:\nScenario: <b>\nThen \"<b>hot</b>\"",
        &[r#"<b>: Then "<b>hot</b>""#],
    );
}

#[test]
fn a_negated_tag_leaves_its_scenario_out() {
    let document = read(
        "feature",
        "Feature:\n@gpu\nScenario: a\nScenario: b\n@slow #why\nRule:\nScenario: c",
    )
    .unwrap();
    let wanted: TagExpression = "not @slow and not @gpu".parse().unwrap();
    let mut pickles = document.pickles();
    pickles.retain(|pickle| {
        wanted.matches(
            &pickle
                .tags()
                .iter()
                .map(|tag| tag.name.clone())
                .collect::<Vec<_>>(),
        )
    });
    assert_eq!(
        pickles
            .iter()
            .map(|pickle| pickle.title())
            .collect::<Vec<_>>(),
        ["b"]
    );
}

#[test]
fn other_languages_are_named_in_a_comment() {
    assert_reads(
        "feature",
        "# language: fr\nFonctionnalité:\nScénario: a\nSachant qu'il pleut",
        &["a: Sachant qu'il pleut"],
    );
    assert_reads(
        "feature",
        "#Language:JA\n機能:\nシナリオ: a\n前提雨",
        &["a: 前提雨"],
    );
    assert_refuses(
        "feature",
        "# language: xx\nFeature:",
        &[r#"1:1 UnknownLanguage("xx")"#],
    );
}

#[test]
fn rows_of_different_widths_are_refused() {
    let text = "Feature:\nScenario:\nGiven a\n | a |\n | b | c |\nExamples:\n| a | b |\n| 1 | 2";
    let expected = [
        "5:2 RaggedTable { expected: 1, found: 2 }",
        "8:1 RaggedTable { expected: 2, found: 1 }",
    ];
    assert_refuses("feature", text, &expected);
}

#[test]
fn steps_never_become_a_description() {
    for (text, error) in [
        ("Scenario:\n given a\n When b", r#"3:2 Misspelt("Given ")"#),
        ("Scenario:\n Gvien a\n When b", r#"3:2 Misspelt("Given ")"#),
        (
            "Scenario:\n Prose\n Gvien a\n When b",
            r#"4:2 Misspelt("Given ")"#,
        ),
        (
            "Scenario:\n Prose\n Wehn a\n | x |\n Then b",
            r#"4:2 Misspelt("When ")"#,
        ),
        (
            "Background:\n Prose.\n given a\n And b",
            r#"4:2 Misspelt("Given ")"#,
        ),
        ("Scenaro: a\n Given a", r#"2:1 Misspelt("Scenario")"#),
        ("scenario : a\n Given a", r#"2:1 Misspelt("Scenario")"#),
        ("Scenario a\n Given a", r#"2:1 Misspelt("Scenario")"#),
        ("Given a\nThen b", "2:1 MisplacedStep"),
    ] {
        assert_refuses("feature", &format!("Feature:\n{text}"), &[error]);
    }
}

#[test]
fn a_description_may_start_like_a_step() {
    let text =
        "Feature:\nWhen it rains\nwe stay in.\n* a list\nScenario: a\nThe usual case\nGiven a";
    assert_reads("feature", text, &["a: Given a"]);
}

#[test]
fn wrapped_prose_may_start_a_line_like_a_step() {
    let text = "Feature:\nScenario: a\nIt costs more\nthan that\nwhen it rains.\nGiven a";
    assert_reads("feature", text, &["a: Given a"]);
}

#[test]
fn swapped_letters_are_noticed_in_any_language() {
    let text = "# language: fr\nFonctionnalité:\nScénario:\nUn mot.\nSoti a\nAlors b";
    assert_refuses("feature", text, &[r#"5:1 Misspelt("Soit ")"#]);
}

#[test]
fn a_delimiter_after_text_is_refused() {
    for delimiter in ["\"\"\"", "```"] {
        for (block, line) in [("~ one ~", 4), ("~~", 4), ("~\none~", 5)] {
            let block = block.replace('~', delimiter);
            let text =
                format!("Feature:\nScenario:\nGiven a\n{block}\nThen b\n{delimiter}\n{delimiter}");
            let error = format!("{line}:1 DelimiterAfterText({delimiter:?})");
            assert_refuses("feature", &text, &[&error]);
        }
    }
    let text = "Feature:\nScenario: a\nGiven a\n\"\"\"\nx = \"\"\"\ny\"\"\"\n\"\"\"";
    assert_reads("feature", text, &[r#"a: Given a "x = \"\"\"\ny\"\"\"""#]);
}
