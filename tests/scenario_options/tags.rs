//! Tags, and selecting by them.

use bdd::prelude::*;
use support::{Launch, Run};

use crate::steps::*;

#[story(tags("shop"))]
mod shop {
    use super::*;

    #[scenario(tags("smoke"))]
    fn browsing() {
        given(a_connection());
        then(all_is_well());
    }

    #[scenario(tags("@slow"))]
    fn paying() {
        given(a_connection());
        then(all_is_well());
    }
}

#[scenario]
fn untagged() {
    given(a_connection());
    then(all_is_well());
}

fn select(expression: &str) -> Run {
    Launch::exact(&[
        "tags::shop::browsing",
        "tags::shop::paying",
        "tags::untagged",
    ])
    .env("BDD_TAGS", expression)
    .run()
}

#[test]
fn an_expression_selects_by_own_and_inherited_tags() {
    for (expression, selected) in [
        ("", &["Browsing", "Paying", "Untagged"][..]),
        ("@shop", &["Browsing", "Paying"]),
        ("@shop and not @slow", &["Browsing"]),
        ("slow", &["Paying"]),
        ("@smoke or not @shop", &["Browsing", "Untagged"]),
    ] {
        let run = select(expression);
        for title in ["Browsing", "Paying", "Untagged"] {
            assert_eq!(
                run.passes().output().contains(title),
                selected.contains(&title),
                "{expression}\n{run}"
            );
        }
    }
}

#[test]
fn the_closing_line_counts_what_was_left_out() {
    select("@smoke").passes().shows("2 left out");
    select("").passes().lacks("left out");
}

#[test]
fn the_closing_line_says_when_nothing_ran() {
    let run = select("@smok");
    run.passes().shows("3 left out").lacks("✔");
    assert!(
        run.output().to_lowercase().contains("no scenario ran"),
        "{run}"
    );
}

#[test]
fn a_malformed_expression_fails_the_run() {
    select("@smoke and")
        .fails()
        .shows("BDD_TAGS")
        .shows("Expected operand.")
        .lacks("connection closed");
}
