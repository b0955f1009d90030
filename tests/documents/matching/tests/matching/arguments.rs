//! What reaches a step.

use crate::{document, scenario};

/// Each step passes, keeps its text, and gets these arguments.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let steps: String = cases
        .iter()
        .map(|(text, _)| format!("Given {text}\n"))
        .collect();
    let run = scenario(&steps);
    for (text, arguments) in cases {
        run.passes()
            .shows(&format!("✔ Given {text}\n      got {arguments}\n"));
    }
}

#[test]
fn a_name_goes_by_its_rust_type() {
    check(&[
        ("a price of 007", "(7,)"),
        ("a price of \"8\"", "(8,)"),
        ("a price of +9 each", "(9,)"),
        ("-1.5e1 kg, fragile: true", "(true, -15.0)"),
        (
            "top shelf is at /tmp/a b on 10.0.0.1 as 'x y'",
            r#"("top shelf", "/tmp/a b", 10.0.0.1, "x y")"#,
        ),
        ("the title Emma by 'J'", r#"("Emma", 'J')"#),
        ("有12个苹果", "(12,)"),
    ]);
}

#[test]
fn quotes_around_a_text_are_dropped() {
    check(&[
        ("a user Ann Lee", r#"("Ann Lee",)"#),
        ("a user \"Ann\"", r#"("Ann",)"#),
        ("a user ''", r#"("",)"#),
        ("a user O'Neil", r#"("O'Neil",)"#),
        ("a user 'tis", r#"("'tis",)"#),
        (r#"a user "a \"b\" C:\dir""#, r#"("a \"b\" C:\\dir",)"#),
        ("a user \"Ann\" aged -3", r#"("Ann", -3)"#),
        ("a note \"'as is'\"", r#"("'as is'",)"#),
        ("a note \"\"", r#"("",)"#),
    ]);
}

#[test]
fn a_quoted_text_does_not_swallow_the_words_after_it() {
    scenario("Given a user \"Ann\" who is banned")
        .fails()
        .shows("(undefined)");
    scenario("Given a note \"a\" and \"b\"")
        .fails()
        .shows("(undefined)");
}

#[test]
fn a_step_without_text_goes_by_its_name() {
    check(&[("I move by 1 -2", "(1, -2)")]);
    scenario("Given the stock Oslo\n| a | b |")
        .passes()
        .shows(r#"got ("Oslo", Table([["a", "b"]]))"#);
}

#[test]
fn expressions_bind_by_position() {
    check(&[
        ("I have 1 cuke in a jar", r#"(1, "jar")"#),
        ("I have 2 cukes in an urn", r#"(2, "urn")"#),
        ("'Ann' weighs .5 and {x y}", r#"("Ann", 0.5, "x y")"#),
        ("a light red ball and 2 bats", r#"(Shade("LIGHT RED"), 2)"#),
        ("a wall in green", r#"(Shade("GREEN"),)"#),
    ]);
    scenario("Given a blue ball and 2 bats")
        .fails()
        .shows("(undefined)");
}

#[test]
fn regular_expressions_bind_their_outermost_groups() {
    check(&[
        ("2 dogs.", "(2, None)"),
        ("1 cats named \"Tom\".", r#"(1, Some("\"Tom\""))"#),
        ("FROM Oslo TO Rome", r#"("Rome", "Oslo")"#),
    ]);
}

#[test]
fn a_plain_text_also_matches_as_it_is_written() {
    check(&[
        ("I have 3 cuke(s) in a/an box", r#"(3, "box")"#),
        ("GET /users/7 calls len() :(", "(7,)"),
        ("the literal on/off {switch}", "()"),
    ]);
    scenario("Given the literal on {switch}")
        .fails()
        .shows("(undefined)");
}

#[test]
fn a_doc_string_goes_to_the_argument_that_the_text_leaves_out() {
    scenario("Given the file a.txt\n```\nx\ny\n```\nAnd the payload\n```json\n{}\n```")
        .passes()
        .shows(r#"got ("a.txt", "x\ny")"#)
        .shows(r#"got (DocString { content: "{}", media_type: Some("json") },)"#);
}

#[test]
fn in_prose_a_block_that_no_step_needs_is_prose() {
    let text = "# Scenario: S\n- Given a price of 1\n```\nan aside\n```\n- And the file a\n```\nkept\n```\n";
    document("a.md", text, &[])
        .passes()
        .shows(r#"got ("a", "kept")"#)
        .lacks("an aside");
}

#[test]
fn a_bullet_may_hold_what_its_step_takes_and_paragraphs() {
    let text = "# Scenario: S\n- Given the stock\n  Oslo\n  | a |\n  |---|\n  <!-- | b | -->\n  | c |\n\n  Why.\n  \
        - And the file a\n    ```\n    kept\n    ```\n- An aside\n  - with a list\n\nThen we look.\n";
    document("a.md", text, &[])
        .passes()
        .shows(r#"got ("Oslo", Table([["a"], ["c"]]))"#)
        .shows(r#"got ("a", "kept")"#);
}

#[test]
fn the_keyword_only_breaks_ties() {
    scenario("Then a price of 1").passes().shows("got (1,)");
    scenario("Given the door is shut\nThen the door is shut")
        .passes()
        .shows_in_order(&["got ()", "got \"checked\""]);
    scenario("When the door is shut")
        .fails()
        .shows("(ambiguous)");
    scenario("* nothing happens\n* nothing at all happens\nWhen nothing happens").passes();
}

#[test]
fn a_document_can_expect_an_error() {
    let asks =
        |amount| format!("Given an account holding 5\nWhen the holder asks for {amount} (fails)\n");
    scenario(&(asks(9) + "Then the error is \"not enough funds\"\nAnd the statement shows 5"))
        .passes();
    scenario(&asks(1))
        .fails()
        .shows("expected to return an `Err`, but it succeeded");
    scenario("Given a user Ann (fails)")
        .fails()
        .shows("`a_user` does not return a `Result`");
}

#[test]
fn patterns_read_as_titles_when_code_calls_them() {
    document(
        "a.feature",
        "Feature: F\nScenario: S\nGiven nothing happens",
        &["from_code"],
    )
    .passes()
    .shows_in_order(&[
        "Given I have 3 cukes in a jar\n",
        "And Ann weighs 1.5 or {x}\n",
        "And a Shade(\"red\") ball and 1 bat\n",
        "And 2 cats named None.\n",
        "And from Oslo to Rome\n",
        "And some 4\n",
        "And GET /users/7 calls len() :(\n",
        "And the literal on/off {switch}\n",
        "And the payload\n      in a block\n",
        "And the bytes [1, 2]\n",
        "And a callback\n",
    ]);
}
