use crate::{assert_reads, assert_refuses};

const START: &str = "## Scenario: a\n- Given a\n";

#[test]
fn a_heading_counts_by_its_first_word() {
    for heading in [
        "# Scenario: a",
        "   ####### SCENARIO : a",
        "#example a",
        "## **Scenario:** _a_ ##",
        "## *Example*: a",
    ] {
        assert_reads("md", &format!("{heading}\n- Given a"), &["a: Given a"]);
    }
    assert_reads("md", "# Scenario\n- Given a", &[": Given a"]);
    assert_reads(
        "md",
        "# Features\n# Rule: be kind\n# Examples\nNone.\n# Scenarios",
        &[],
    );
}

#[test]
fn any_other_heading_ends_the_scenario() {
    let text = format!(
        "{START}- Then b\n## Notes\n- When in doubt, ask\n```\nx\n```\n## More\n- Then again, don't"
    );
    assert_reads("md", &text, &["a: Given a; Then b"]);
}

#[test]
fn backgrounds_run_from_the_document_inwards() {
    let text = "# Background\n- Given d\n# Scenario: a\n- Then a\n# Feature: f\n## Background\n- Given f\n\
        ## Notes\n## Scenario: b\n- Then b\n# Feature: g\n## Scenario: c\n- Then c";
    assert_reads(
        "md",
        text,
        &[
            "a: Given d; Then a",
            "b: Given d; Given f; Then b",
            "c: Given d; Then c",
        ],
    );
}

#[test]
fn any_bullet_with_a_keyword_is_a_step_and_others_are_prose() {
    let text = "# Scenario: a\n- GIVEN a\n- The point\n- An aside\n- 2nd aside\n- [When to use](x)\n* when b\n\n\
        Then we look.\n> When in doubt, ask.\n\n  +\tThen c\n- Android\n-but d";
    assert_reads("md", text, &["a: Given a; When b; Then c; But d"]);
}

#[test]
fn emphasis_goes_and_values_stay() {
    for (written, read) in [
        ("**Given** _the_ ***file***", "the file"),
        ("__Given the *file*__", "the file"),
        (
            "Given **`*a*  _b_`** and ``c`*d*``",
            "`*a*  _b_` and ``c`*d*``",
        ),
        (
            "Given snake_case_name, 2 * 3 * 4 and *.rs",
            "snake_case_name, 2 * 3 * 4 and *.rs",
        ),
        ("Given `<!-- a -->` <!-- why -->", "`<!-- a -->`"),
        ("Given `<b>hot</b>`", "`<b>hot</b>`"),
    ] {
        assert_reads(
            "md",
            &format!("# Scenario: a\n- {written}"),
            &[&format!("a: Given {read}")],
        );
    }
}

#[test]
fn a_step_has_the_next_block_even_past_prose() {
    let text = "# Scenario: a\n```\nprose\n```\n- Given a\n\nProse.\n- an aside\n\n  ~~~ ini\n  x\n\n    y \n ```\n  ~~~~\n\
        ```\nprose\n```\n- Then b\n```\n```";
    assert_reads(
        "md",
        text,
        &[r#"a: Given a ini"x\n\n  y \n```"; Then b """#],
    );
}

#[test]
fn nothing_in_a_block_or_a_comment_counts() {
    let example = "## Scenario: shown\n- Thn a\n  ```\n  x\n  ```\n";
    for (opening, closing) in [
        ("````markdown", "````"),
        ("~~~", "~~~"),
        ("<!--", "-->"),
        ("<!--\n--> <!--", "-->"),
    ] {
        assert_reads(
            "md",
            &format!("# Usage\n{opening}\n{example}{closing}\n{START}"),
            &["a: Given a"],
        );
    }
    assert_reads(
        "md",
        &format!("{START}<!-- - Then b -->\n<!-- ## Notes -->\n- Then c"),
        &["a: Given a; Then c"],
    );
}

#[test]
fn tags_outlines_and_tables() {
    let text = "\
@shop
# Feature: f

`@a` @b
## Scenario Outline: add <n>
- Given `<n>`

  | k | v |
  |---|:-:|
  | <n> | a\\|b

Prose.

| not | data |

@few
### Examples
| n |
|---|
| 1 |
### Examples: more
| n |
| 2 |
";
    let expected = [
        r#"add 1 @shop @a @b @few: Given `1` [["k", "v"], ["1", "a|b"]]"#,
        r#"add 2 @shop @a @b: Given `2` [["k", "v"], ["2", "a|b"]]"#,
    ];
    assert_reads("md", text, &expected);
}

#[test]
fn a_near_miss_of_a_keyword_is_refused() {
    for (word, keyword) in [
        ("Thn", "Then"),
        ("Than", "Then"),
        ("wen", "When"),
        ("Gvien", "Given"),
        ("Adn", "And"),
        ("Then:", "Then"),
    ] {
        assert_refuses(
            "md",
            &format!("{START}- {word} b"),
            &[&format!("3:3 Misspelt(\"{keyword} \")")],
        );
    }
}

#[test]
fn a_step_without_its_bullet_is_refused() {
    for line in [
        "Then b",
        "**Then** b",
        "\n2. Then b",
        "\n- [x] Then b",
        "\n– Then b",
        "\n> - Then b",
        "\n- **Then b",
    ] {
        let error = format!("{}:1 NoBullet", 2 + line.lines().count());
        assert_refuses("md", &format!("{START}{line}"), &[&error]);
    }
    assert_refuses("md", "# Scenario\nGiven a\nThen b", &["1:3 NoBullet"]);
    assert_reads(
        "md",
        "# Example usage\nAnd so on.\nAnd so forth.",
        &["usage: "],
    );
}

#[test]
fn steps_that_have_lost_their_heading_are_refused() {
    for (text, error) in [
        ("## Scenaro: b\n- Given b", r#"3:4 NotAHeading("Scenario")"#),
        (
            "## 2. Scenario: b\n- Given b",
            r#"3:4 NotAHeading("Scenario")"#,
        ),
        (
            "Scenario: b\n-----\n- Given b",
            r#"3:1 NotAHeading("Scenario")"#,
        ),
        (
            "## Backgruond\n- Given b",
            r#"3:4 NotAHeading("Background")"#,
        ),
        (
            "- Then a\n## Test: b\n- When b\n- Then c",
            "5:3 MisplacedStep",
        ),
        ("# Feature: f\n- When b\n- Then c", "4:3 MisplacedStep"),
        ("## Result\n- Then b", "4:3 CutShort"),
        ("- Then b\n### Also\n- Then c", "5:3 CutShort"),
    ] {
        assert_refuses("md", &format!("{START}{text}"), &[error]);
    }
}

#[test]
fn rows_never_become_prose() {
    for (text, error) in [
        ("### Examples:\n| n |\n|---|", "4:5 NoTable"),
        (
            "### Exampels:\n| n |\n| 1 |",
            r#"4:5 NotAHeading("Examples")"#,
        ),
        ("### Examples:\n| n | m |\n| 1 | 2 |\n3 | 4", "7:1 StrayRow"),
        (
            "### Examples:\n| n |\n| 1 |\n\nAlso:\n| 2 |",
            "9:1 SecondTable",
        ),
        (
            "### Examples:\n| n |\n| 1 | 2 |",
            "6:1 RaggedTable { expected: 1, found: 2 }",
        ),
    ] {
        assert_refuses("md", &format!("{START}- Then <n>\n{text}"), &[error]);
    }
}

#[test]
fn prose_that_reads_like_a_scenario_is_told_to_change() {
    for prose in ["## Background reading", "## Example\n- And small"] {
        let message = crate::read("md", &format!("{START}{prose}"))
            .unwrap_err()
            .to_string();
        assert!(
            message.ends_with("if this is prose, reword it"),
            "{message}"
        );
    }
}

#[test]
fn errors_of_structure_come_together() {
    let text = "# Background\n# Background\n# Scenario\n- And a\n- And b\n# Background\n- Then c\n```\n- Then d";
    let background = "MisplacedHeading(Background)";
    let expected = [
        &format!("2:3 {background}"),
        "4:3 NothingToContinue",
        &format!("6:3 {background}"),
        r#"8:1 UnclosedBlock("```")"#,
    ];
    assert_refuses("md", text, &expected);
    assert_refuses(
        "md",
        &format!("{START}<!--\n- Then b"),
        &[r#"3:1 UnclosedBlock("-->")"#],
    );
}

#[test]
fn a_block_opens_and_ends_where_the_page_shows_it() {
    for prose in [
        "1. ```sh\n   # Scenario: shown\n   ```",
        "- - ~~~\n    # Scenario: shown\n    ~~~",
        "- an item\n  ```\n  # Scenario: shown",
        "> ```\n> quoted",
    ] {
        let text = format!("# Use\n{prose}\n\n{START}# More\n```sh\nls\n```");
        assert_reads("md", &text, &["a: Given a"]);
    }
}

#[test]
fn a_block_needs_no_particular_indentation() {
    for block in [
        "  ```\n# x\n  ```",
        "\n        ```\n        # x\n        ```",
    ] {
        let text = format!("# Use\n- an item\n{block}\n{START}{block}\n- Then b");
        assert_reads("md", &text, &[r##"a: Given a "# x"; Then b"##]);
    }
    let shown = format!("- an item\n  ````\n{START}```\nx\n```\n  ````");
    assert_reads("md", &shown, &[]);
}
