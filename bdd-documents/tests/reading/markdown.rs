use crate::{assert_reads, assert_refuses};

const START: &str = "## Scenario: a\n- Given a\n";

#[test]
fn a_heading_counts_by_its_first_word() {
    for heading in [
        "# Scenario: a",
        "   ###### SCENARIO : a",
        "# example a",
        "Scenario: a\n===",
        "Scenario:\na <!-- why -->\n---",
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
        Then we look.\n> When in doubt, ask.\n\n  +\tThen c\n- Android\n- but d";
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
    let text = "# Scenario: a\n```\nprose\n```\n- Given a\n\nProse.\n- an aside\n\n  ~~~ ini\n  x\n\n    y \n  ```\n  ~~~~\t\n\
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
        ("<div>\n<!-- a --> <!--", "-->\n</div>\n"),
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
        ("Scenario: b\n- Given b", r#"3:1 NotAHeading("Scenario")"#),
        (
            "## Backgruond\n- Given b",
            r#"3:4 NotAHeading("Background")"#,
        ),
        ("- Then a\n## Test: b\n- When b\n- Then c", "5:3 CutShort"),
        ("# Feature: f\n- When b\n- Then c", "4:3 MisplacedStep"),
        ("- Then b\n## More\n- And c", "5:3 CutShort"),
        ("- Then b\n# Test: c\n- Given c\n- When d", "5:3 CutShort"),
        ("- Then b\n\nMore\n----\n- When c", "7:3 CutShort"),
        ("- Then b\n### One\n### Two\n- But c", "6:3 CutShort"),
        ("- Then b\n## Feature flags\n- And c", "5:3 MisplacedStep"),
        (
            "- Then b\n## One\n## Two\n- When c\n- Then d",
            "6:3 MisplacedStep",
        ),
        ("## Result\n- Then b", "4:3 CutShort"),
        ("- Then b\n### Also\n- Then c", "5:3 CutShort"),
    ] {
        assert_refuses("md", &format!("{START}{text}"), &[error]);
    }
}

#[test]
fn rows_never_become_prose() {
    for (text, error) in [
        ("### Examples:\nNone.", "4:5 NoTable"),
        ("### Examples:\n| n |\n|---|\n| 1 |\nProse.", "8:1 StrayRow"),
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
    for prose in [
        "## Background reading\n- When young",
        "## Example\n- And small",
    ] {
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
    let text = "# Background\n- Given a\n# Background\n- Given b\n# Scenario\n- And a\n- And b\n# Background\n- Then c\n```\n- Then d";
    let background = "MisplacedHeading(Background)";
    let expected = [
        &format!("3:3 {background}"),
        "6:3 NothingToContinue",
        &format!("8:3 {background}"),
        r#"10:1 UnclosedBlock("```")"#,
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
fn a_block_that_the_page_ends_early_is_refused() {
    for (text, error) in [
        ("  ```\n# x\n  ```\n```", r#"3:3 BlockEndsEarly("```")"#),
        ("  ```\n  x\n- Then b", r#"3:3 BlockEndsEarly("```")"#),
        (
            "# Use\n- an item\n  ```\n  x\n```\n# Scenario: hidden\n```",
            r#"5:3 BlockEndsEarly("```")"#,
        ),
        ("  <!--\n- Then b\n  -->", r#"3:3 UnclosedBlock("-->")"#),
        (
            "\n<div><!--\n\n- Then b\n\n-->",
            r#"4:6 UnclosedBlock("-->")"#,
        ),
    ] {
        assert_refuses("md", &format!("{START}{text}"), &[error]);
    }
}

#[test]
fn what_the_page_shows_as_text_is_refused() {
    for (text, error) in [
        (
            "\nSo:\n\n    ## Scenario: b\n    - Given b",
            "6:5 OnlyText(Code)",
        ),
        (
            "\nSo:\n\n\t## Scenario: b\n\n- Given b",
            "6:2 OnlyText(Code)",
        ),
        ("\nSo:\n\n    - Then b", "6:5 OnlyText(Code)"),
        (
            "\n        ```\n        x\n        ```",
            "4:9 OnlyText(Code)",
        ),
        (
            "        ```\n        x\n        ```",
            "3:9 OnlyText(Paragraph)",
        ),
        (
            "# Use\n<pre>\n## Scenario: b\n\n- Given b\n</pre>",
            "5:1 OnlyText(Html)",
        ),
        (
            "# Use\n<div><pre>\n\n## Scenario: b\n- Given b\n\n</pre>",
            "6:1 OnlyText(Html)",
        ),
        (
            "# Use\n<br>\n## Scenario: b\n- Given b",
            "5:1 OnlyText(Html)",
        ),
        (
            "# Use\n<h2>Scenario: b</h2><ul><li>Given b",
            "4:1 OnlyText(Html)",
        ),
        ("- <!-- why --> Then b", "3:1 OnlyText(Html)"),
        ("\n> - Then b", "4:1 OnlyText(Quote)"),
        (
            "# Use\n> ## Scenario: b\n> - Given b",
            "4:1 OnlyText(Quote)",
        ),
        ("\n#Scenario: b\n- Given b", "4:1 OnlyText(Paragraph)"),
        ("\n####### Scenario b\n- Given b", "4:1 OnlyText(Paragraph)"),
        ("-then b", "3:1 OnlyText(Paragraph)"),
        ("- Then b\n  ---", "3:1 Underlined"),
    ] {
        assert_refuses("md", &format!("{START}{text}"), &[error]);
    }
}

#[test]
fn a_background_without_steps_is_prose() {
    let text = format!(
        "## Background\nWhy.\n## Background\n- Given b\n{START}## Background\nIt began in 2020."
    );
    assert_reads("md", &text, &["a: Given b; Given a"]);
}

#[test]
fn a_wrapped_step_is_one_sentence() {
    for (written, read) in [
        ("a\n  and `b`", "a and `b`"),
        ("a  \nb\\\n      c", "a b c"),
        ("*a\n  b* `c\n  d`", "a b `c d`"),
        ("a <!-- why\n  not --> b", "a b"),
        ("a\n  @bob", "a @bob"),
        ("a\n\n  Prose.", "a"),
    ] {
        let text = format!("# Scenario: a\n- Given {written}\n@t\n# Scenario: b");
        assert_reads("md", &text, &[&format!("a: Given {read}"), "b @t: "]);
    }
    let text = "# Scenario: a\n- Given <n> a\n  and <n>\n- Then b\n## Examples\n| n |\n| 100 |";
    let document = crate::read("md", text).unwrap();
    let steps = document.pickles()[0].steps();
    assert_eq!(steps[0].text, "100 a and 100");
    assert_eq!(
        [steps[0].first_line(), steps[1].first_line()],
        ["100 a", "b"]
    );
}

#[test]
fn a_row_needs_no_outer_bars() {
    let text = "# Scenario: a\n- Given <n><m>\n## Examples\nn | m\n--|--\n1 | 2\n| 3 | 4 |";
    assert_reads("md", text, &["a: Given 12", "a: Given 34"]);
}
