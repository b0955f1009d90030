use crate::{assert_reads, assert_refuses};

const START: &str = "# Feature: f\n## Scenario: a\n* Given a\n";

#[test]
fn gherkin_stands_among_prose() {
    let text = "\
`@shop`
# Feature: Tills

| not | data |
| --- | ---- |

## Rule: Totals
`@a` `@b`
### Scenario Outline: Add <n>
Prose, and
* an ordinary bullet.
+ Given <n>
  ```json
  # Scenario: no
  ```
- Then a table
  | x | y |
  | - | - |
  | - | 2 |
#### Examples:
  | n   |
  | --: |
  | 1   |
";
    let expected = r##"Add 1 @shop @a @b: Given 1 json"# Scenario: no"; Then a table [["x", "y"], ["-", "2"]]"##;
    assert_reads("feature.md", text, &[expected]);
}

#[test]
fn the_feature_needs_no_keyword_nor_the_first_line() {
    for start in ["# Tills\n", "", "Prose.\n\n# Feature: f\n"] {
        assert_reads(
            "feature.md",
            &format!("{start}## Scenario: a\n* Given a"),
            &["a: Given a"],
        );
    }
}

#[test]
fn comments_and_shown_examples_do_not_count() {
    let text = format!(
        "# Feature: f\n~~~\n{START}~~~\n## Scenario: b\n* Given b <!-- why -->\n<!--\n* Then c\n-->"
    );
    assert_reads("feature.md", &text, &["b: Given b"]);
}

#[test]
fn another_language_is_named_or_refused() {
    let text = "# Fonctionnalité: f\n## Scénario: a\n* Soit a";
    assert_reads(
        "feature.md",
        &format!("<!-- language: fr -->\n\n{text}"),
        &["a: Soit a"],
    );
    assert_refuses("feature.md", text, &["1:1 NoKeyword"]);
}

#[test]
fn steps_and_rows_never_become_prose() {
    for (text, error) in [
        ("* then b", r#"4:3 Misspelt("Then ")"#),
        ("* **Then** b", r#"4:3 Misspelt("Then ")"#),
        ("1. Then b", "4:1 NoBullet"),
        ("## Scenaro: b\n* Given b", r#"4:1 NotAHeading("Scenario")"#),
        ("### Examples\n  | a |", r#"4:1 NotAHeading("Examples")"#),
        ("### Examples:\n| a |\n| 1 |", "4:5 NoTable"),
        ("### Examples:\n  | a |\n  | 1 |\n| 2 |", "7:1 StrayRow"),
        (
            "\nSo:\n\n    ## Scenario: b\n    * Given b",
            "7:5 OnlyText(Code)",
        ),
        ("<pre>\n* Then b\n</pre>", "5:1 OnlyText(Html)"),
        ("## Background:", "4:4 MisplacedHeading(Background)"),
        ("## Rule: r\n* Given b\n* Then c", "5:3 MisplacedStep"),
    ] {
        assert_refuses("feature.md", &format!("{START}{text}"), &[error]);
    }
}

#[test]
fn a_wrapped_step_is_one_sentence() {
    assert_reads(
        "feature.md",
        &format!("{START}  and b\n\nProse."),
        &["a: Given a and b"],
    );
}
