//! Steps that cannot run.

use crate::{scenario, scenario_with};

/// It fails with `message`, also in a dry run.
#[track_caller]
fn is_found_beforehand(steps: &str, message: &str) {
    scenario(steps).fails().shows(message);
    scenario_with(steps, &["--dry-run"])
        .fails()
        .shows(message)
        .lacks("got (");
}

#[test]
fn a_bad_argument_names_its_parameter_and_type() {
    is_found_beforehand(
        "Given a price of ten",
        "`ten` does not fit the parameter `cents: u32`: invalid digit",
    );
    is_found_beforehand("Given a price of 300 each", "`cents: u8`: number too large");
    is_found_beforehand(
        "Given 1 kg, fragile: maybe",
        "`maybe` does not fit the parameter `fragile: bool`",
    );
    is_found_beforehand("Given I have -1 cukes in a jar", "`count: u32`");
    scenario("Given a is at b on c as d")
        .fails()
        .shows("`host: Ipv4Addr`: invalid IPv4 address");
    scenario("Given a wall in light green")
        .fails()
        .shows("`light green` does not fit the parameter `shade: Shade`");
}

#[test]
fn a_step_that_is_only_for_code_says_so() {
    is_found_beforehand(
        "Given the bytes 1 2",
        "`the_bytes` takes `bytes: [u8]`, which cannot come from a document",
    );
    is_found_beforehand("Given a callback", "which cannot come from a document");
    is_found_beforehand(
        "Given a hidden number",
        "`number: u8`, but there is no placeholder for it",
    );
}

#[test]
fn tables_and_doc_strings_must_fit() {
    is_found_beforehand(
        "Given a price of 1\n| a |",
        "`a_price` does not take this table",
    );
    is_found_beforehand(
        "Given a user Ann\n```\n```",
        "`a_user` does not take this doc string",
    );
    is_found_beforehand(
        "Given the stock Oslo",
        "`rows: Table`, but there is no table for it",
    );
    is_found_beforehand(
        "Given the payload\n| a |",
        "but there is no doc string for it",
    );
    is_found_beforehand(
        "Given the file a",
        "`content: &str`, but there is no placeholder or doc string",
    );
}

#[test]
fn a_step_must_take_all_that_its_bullet_holds() {
    for (name, rest, what) in [
        (
            "a.md",
            "a price of 1\n  ```\n  x\n  ```",
            "block in its bullet, on line 3",
        ),
        (
            "a.md",
            "a price of 1\n\n      x",
            "block in its bullet, on line 4",
        ),
        (
            "a.md",
            "a price of 1\n  > x",
            "block in its bullet, on line 3",
        ),
        (
            "a.md",
            "a price of 1\n  <pre>x</pre>",
            "block in its bullet, on line 3",
        ),
        (
            "a.md",
            "a price of 1\n  | a |\n  |---|",
            "table in its bullet, on line 3",
        ),
        (
            "a.md",
            "a price of 1\n  1. x",
            "list in its bullet, on line 3",
        ),
        (
            "a.md",
            "the payload\n  ```\n  ```\n\n  ```\n  ```",
            "block in its bullet, on line 6",
        ),
        (
            "a.md",
            "the payload\n  ```\n  ```\n  and more",
            "text in its bullet, on line 5",
        ),
        (
            "a.feature.md",
            "a price of 1\n  - x",
            "list in its bullet, on line 3",
        ),
        (
            "a.adoc",
            "a price of 1\n+\n----\nx\n----",
            "block in its bullet, on line 4",
        ),
        (
            "a.adoc",
            "a price of 1\n+\n|===\n|a\n|===",
            "table in its bullet, on line 5",
        ),
        (
            "a.adoc",
            "a price of 1\n** x",
            "list in its bullet, on line 3",
        ),
    ] {
        crate::document(name, &format!("## Scenario: S\n* Given {rest}\n"), &[])
            .fails()
            .shows(&format!("this step does not take the {what}"));
    }
}

#[test]
fn prose_that_a_definition_matches_is_a_lost_step() {
    for (prose, line) in [
        ("- A price of 2", 3),
        ("- They a price of 2", 3),
        ("\n**Then** a price of 2", 4),
        ("## One\n## Two\n- And a price of 2", 5),
    ] {
        let text = format!("## Scenario: S\n- Given a price of 1\n{prose}\n");
        crate::document("a.md", &text, &[]).fails().shows(&format!(
            "line {line} has the text of a step, but would not run"
        ));
    }
}

#[test]
fn a_value_does_not_make_a_name_with_its_digits_the_nearest() {
    for name in ["a1", "a12", "a1212"] {
        scenario(&format!("Given locker {name} stroes 12"))
            .fails()
            .shows(&format!("the nearest is `locker {name} stores {{count}}`"));
    }
}

#[test]
fn an_undefined_step_shows_the_nearest_and_how_to_define_it() {
    is_found_beforehand(
        "Given an acount holding 5",
        "the nearest is `an account holding {amount}` at ",
    );
    scenario("When I sell 3 \"figs\" for 1.5")
        .fails()
        .shows("use my_steps as _;")
        .shows_in_order(&[
            r#"#[bdd::when("I sell {number} {string} for {number_2}")]"#,
            "fn i_sell_number_text_for_number(number: i64, text: &str, number_2: f64) {",
        ]);
    scenario("Given zzz qqq").fails().lacks("nearest");
}

#[test]
fn an_ambiguous_step_lists_its_candidates() {
    is_found_beforehand("Given a lost twin", "2 definitions match");
    scenario("Given a lost twin")
        .shows("`a {word} twin` at tests")
        .shows("`a lost {}` at tests")
        .shows("give each definition its own `tags = ")
        .lacks("got (");
}

#[test]
fn missing_state_keeps_the_scenario_from_starting() {
    for (last, message) in [
        (
            "When the holder asks for 1",
            "`asks_for` needs `Account`, which no earlier step returns",
        ),
        (
            "Then the statement shows 1",
            "`the_statement_shows` needs `Statement`, whose constructor needs `Account`",
        ),
        (
            "Then the error is x",
            "end the step that should return an `Err` with `(fails)`",
        ),
        (
            "And an account holding 1\nAnd an account holding 2",
            "returns `Account`, which the scenario already has",
        ),
    ] {
        scenario(&format!("Given a price of 1\n{last}"))
            .fails()
            .shows(message)
            .lacks("got (");
    }
    scenario("Given a new account\nWhen the holder asks for 1")
        .fails()
        .shows("(undefined)")
        .lacks("no earlier step");
}

#[test]
fn strict_applies_the_order_rules() {
    for (steps, message) in [
        (
            "When nothing at all happens\nGiven a price of 1\nThen nothing happens",
            "`given` cannot come after `when`",
        ),
        ("Then nothing happens", "`then` has nothing before it"),
        ("Given a price of 1", "ends without a `then`"),
        (
            "And a price of 1\nThen nothing happens",
            "has no step before it to continue",
        ),
        (
            "Given nothing happens\nThen a price of 1",
            "`a_price` is a `given` step, but is used as a `then`",
        ),
    ] {
        scenario(steps).passes();
        scenario_with(steps, &["--strict"])
            .fails()
            .shows(message)
            .lacks("got (");
    }
    scenario_with(
        "* an account holding 3\n* the holder asks for 1\n* the statement shows 2",
        &["--strict"],
    )
    .passes();
}

#[test]
fn a_huge_step_is_judged_quickly() {
    let started = std::time::Instant::now();
    scenario(&format!("Given {}", "a is at on 1 \"".repeat(3000) + " as"))
        .fails()
        .shows("(undefined)");
    assert!(started.elapsed().as_secs() < 20);
}
