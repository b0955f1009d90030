//! How scenarios, steps and their arguments are worded.

use std::fmt;

use bdd::prelude::*;
use support::run;

use crate::bank::*;

#[given]
fn given_i_have_a_card() {}

#[when]
fn whenever_i_pay(amount: u32, currency: &str) {
    assert_eq!((amount, currency), (5, "EUR"));
}

#[then("iPhone gets HTTP {status}, not {{braces}}")]
fn gets(status: u16) {
    assert_eq!(status, 200);
}

#[scenario]
fn what_i_see() {
    given(given_i_have_a_card());
    when(whenever_i_pay(2 + 3, "EUR"));
    then(gets(200));
}

#[test]
fn names_are_humanized_and_text_is_kept() {
    run("titles::what_i_see").passes().shows(
        "\
Scenario: What I see
  ✔ Given I have a card
  ✔ When whenever I pay 5 EUR
  ✔ Then iPhone gets HTTP 200, not {braces}
",
    );
}

#[scenario("iPhone speaks HTTP")]
fn titled() {
    given(an_account(1));
    then(the_balance_is(1));
}

#[test]
fn a_title_is_never_recased() {
    run("titles::titled")
        .passes()
        .shows("Scenario: iPhone speaks HTTP\n");
}

#[derive(Debug)]
struct Both;

impl fmt::Display for Both {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("displayed")
    }
}

struct Opaque;

#[given("{both}, {debug} and {opaque}")]
fn three_values(opaque: Opaque, debug: Option<u8>, both: &Both) {
    let _ = (opaque, debug, both);
}

#[then("{word} is kept")]
fn repeats(word: &str) {
    assert!(!word.is_empty());
}

#[scenario]
fn placeholders() {
    let secret = || Opaque;
    given(three_values(secret(), 1u8.checked_add(1), &Both));
    then(repeats("{word}"));
}

#[test]
fn a_placeholder_shows_through_display_then_debug_then_its_source() {
    run("titles::placeholders")
        .passes()
        .shows("✔ Given displayed, Some(2) and secret()\n")
        .shows("✔ Then {word} is kept\n");
}

#[then("{order} / {result} / {words} / {number}")]
fn all_hold(order: fn(u8, u8) -> bool, result: Result<u8, u8>, words: &[&str], number: i8) {
    assert!(order(1, 2) && result.is_ok() && !words.is_empty() && number < 0);
}

#[scenario]
#[ignore = "fixture"]
fn stops_early() {
    given(an_account(1));
    when(asks_for(1 + 1));
    then(the_atm_dispenses(u32::pow(2, 1)));
    and(all_hold(
        |a, b| a < b,
        Result::<u8, u8>::Ok(1 << 2),
        &["é,  x"; 2],
        -1,
    ));
}

#[test]
fn a_step_that_did_not_run_shows_its_arguments_as_written() {
    run("titles::stops_early")
        .fails()
        .shows("When the holder asks for 2\n")
        .shows("dispenses u32::pow(2, 1)\n")
        .shows(r#"And |a, b| a < b / Result::<u8, u8>::Ok(1 << 2) / &["é,  x"; 2] / -1"#);
}

#[scenario]
fn escapes() {
    given(an_account(1));
    then(repeats("\u{1b}[2J"));
}

#[test]
fn an_argument_cannot_steer_the_terminal() {
    run("titles::escapes").passes().lacks("\u{1b}");
}

#[given("a {type}")]
fn r#match(r#type: &str) {
    assert_eq!(r#type, "raw name");
}

#[then]
fn r#loop() {}

#[scenario]
fn r#move() {
    given(r#match("raw name"));
    then(r#loop());
}

#[test]
fn raw_identifiers_lose_their_prefix() {
    run("titles::r#move")
        .passes()
        .shows("Scenario: Move\n  ✔ Given a raw name\n  ✔ Then loop\n");
}

#[scenario(title = "Named as a story is")]
fn titled_by_name() {
    given(r#match("raw name"));
    then(r#loop());
}

#[test]
fn a_title_may_be_given_by_name() {
    run("titles::titled_by_name")
        .passes()
        .shows("Scenario: Named as a story is\n");
}

#[then("{user} has {count} order(s), and {left} is/are left")]
fn has_orders(user: &str, count: u32, left: u32) {
    assert!(!user.is_empty() && count + left > 0);
}

#[then("{int} box(es) on the shelf/floor")]
fn boxes(_count: u32) {}

#[then("{name} and/or f(x) over http(s) makes 5 km/h")]
fn marks(_name: &str) {}

#[scenario]
#[ignore = "fixture"]
fn wordings() {
    given(an_account(1));
    then(has_orders("Ann", 2, 1));
    and(boxes(1));
    and(marks("a/b"));
    and(has_orders("Bob", 0, 0));
    and(has_orders("Cy", 1, 3));
}

#[test]
fn an_expression_shows_as_prose_and_other_marks_stay() {
    run("titles::wordings").fails().shows_in_order(&[
        "✔ Then Ann has 2 orders, and 1 is left\n",
        "✔ And 1 box on the shelf\n",
        "✔ And a/b and/or f(x) over http(s) makes 5 km/h\n",
        "- And Cy has 1 order, and 3 are left\n",
    ]);
}
