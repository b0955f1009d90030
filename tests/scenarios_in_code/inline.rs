//! Scenarios whose body is ordinary Rust with markers.

use std::num::ParseIntError;

use bdd::prelude::*;
use support::run;

#[scenario]
fn pushing_grows_a_list() {
    #[given("an empty list")]
    let mut list = Vec::new();
    #[when("7 is pushed")]
    list.push(7);
    #[and("so are 8 and 9")]
    for item in [8, 9] {
        list.push(item);
    }
    #[then("it holds three items")]
    assert_eq!(list.len(), 3);
    #[but("no zero")]
    assert!(!list.contains(&0));
}

#[test]
fn markers_are_steps() {
    run("inline::pushing_grows_a_list").passes().shows(
        "\
Scenario: Pushing grows a list
  ✔ Given an empty list
  ✔ When 7 is pushed
  ✔ And so are 8 and 9
  ✔ Then it holds three items
  ✔ But no zero
",
    );
}

#[scenario]
async fn the_body_may_await_and_use_the_question_mark() -> Result<(), ParseIntError> {
    #[given("a text")]
    let text = std::future::ready("7").await;
    #[when("it is parsed")]
    let number: u8 = text.parse()?;
    #[then("it is seven")]
    assert_eq!(number, 7);
    Ok(())
}

#[scenario(keep_going)]
#[ignore = "fixture"]
fn unmarked_statement_panics() {
    #[given("a list")]
    let list = [1];
    #[then("it is long")]
    let length = list.len();
    assert!(length > 1, "too short");
    #[and("it is sorted")]
    println!("the last step ran");
}

#[test]
fn a_marker_covers_the_unmarked_statements_after_it_and_a_failure_always_stops() {
    run("inline::unmarked_statement_panics")
        .fails()
        .shows_in_order(&["✔ Given a list", "✘ Then it is long", "- And it is sorted"])
        .shows("too short")
        .lacks("the last step ran");
}

#[scenario]
#[ignore = "fixture"]
fn question_mark_fails() -> Result<(), ParseIntError> {
    #[when("a word is parsed")]
    let number: u8 = "ten".parse()?;
    #[then("it is ten")]
    assert_eq!(number, 10);
    Ok(())
}

#[test]
fn an_error_fails_the_step_that_returned_it() {
    run("inline::question_mark_fails")
        .fails()
        .shows("✘ When a word is parsed")
        .shows("- Then it is ten");
}

#[scenario]
#[ignore = "fixture"]
fn returns_early() {
    #[given("a number")]
    let number = 1;
    if number == 1 {
        return;
    }
    #[then("it is two")]
    assert_eq!(number, 2);
}

#[scenario]
#[ignore = "fixture"]
fn returns_ok_early() -> Result<(), String> {
    #[given("a number")]
    let number = 1;
    if number == 1 {
        return Ok(());
    }
    #[then("it is two")]
    assert_eq!(number, 2);
    Ok(())
}

#[test]
fn returning_before_the_last_marker_fails() {
    for name in ["inline::returns_early", "inline::returns_ok_early"] {
        run(name).fails().shows("returned").lacks("✔ Then");
    }
}

#[scenario]
#[ignore = "fixture"]
fn panics_before_the_first_marker() {
    let number: u8 = "ten".parse().expect("set-up broke");
    #[given("a number")]
    let double = number * 2;
    #[then("it doubles")]
    assert_eq!(double, 20);
}

#[test]
fn a_panic_before_the_first_marker_fails() {
    run("inline::panics_before_the_first_marker")
        .fails()
        .shows("set-up broke")
        .lacks("✔");
}

#[scenario]
#[example(tens = 1, ones = 2)]
fn odd_texts(tens: u8, ones: u8) {
    #[when("{tens}{ones} holds \0 and \u{1}, then 0")]
    let number = tens * 10 + ones;
    #[then("{{it}} ends in {ones}")]
    assert_eq!(number % 10, ones);
}

#[test]
fn any_character_of_a_marker_stays_text() {
    let story = [
        r"When 12 holds \0 and \u{1}, then 0",
        "Then {it} ends in 2\n",
    ];
    run("inline::odd_texts::example_1")
        .passes()
        .shows_in_order(&story);
}

struct Point {
    x: u8,
}

macro_rules! declare {
    ($name:ident) => {
        let $name = 1;
    };
}

#[scenario]
#[deny(warnings)]
fn what_is_no_check_may_be_dropped() {
    #[given("a set")]
    let mut seen = std::collections::HashSet::new();
    #[when("1 is put in")]
    seen.insert(1);
    #[then("macros declare, and sets change")]
    declare!(one);
    for number in [one, 2] {
        seen.insert(number);
    }
    seen.remove(&2);
    assert_eq!(seen.len(), 1);
    #[and("a function that is called counts")]
    fn is_one(Point { x }: Point) {
        assert_eq!(x, 1);
    }
    is_one(Point { x: one });
    #[and("braces need not end a statement")]
    let mut total = 0;
    let sum = &mut total;
    if let Some(Point { x }) = Some(Point { x: 1 }) {
        *sum += x;
    } else {
        bdd::skip("it never returns");
    }
    *sum += 1;
    'rows: for Point { x } in [Point { x: 1 }] {
        if x == 0 {
            break 'rows;
        }
        total += x;
    }
    Point { x: total }.x.checked_add(1).unwrap();
    let _ = seen.is_empty();
    assert_eq!(total, 3);
}
