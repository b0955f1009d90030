//! `fails(..)`, and the `Failure` that it leaves behind.

use std::error::Error;

use anyhow::Context;
use bdd::prelude::*;
use support::run;

use crate::bank::*;

#[then]
fn the_message_is(failure: &Failure, message: &str) {
    assert_eq!(failure.to_string(), message);
}

#[then]
fn the_error_is_an_overdraft_of(failure: &Failure, by: u32) {
    assert_eq!(failure.downcast_ref::<Overdrawn>(), Some(&Overdrawn { by }));
    assert_eq!(failure.downcast_ref::<String>(), None);
}

#[then]
fn the_cause_is_an_overdraft_of(failure: &Failure, by: u32) {
    assert_eq!(failure.cause::<Overdrawn>(), Some(&Overdrawn { by }));
    assert_eq!(failure.cause::<std::fmt::Error>(), None);
}

#[scenario]
fn a_then_reads_the_error() {
    given(an_account(100));
    when(fails(asks_for(130)));
    then(the_message_is("overdrawn by 30"));
    and(the_error_is_an_overdraft_of(30));
    and(the_cause_is_an_overdraft_of(30));
    and(the_balance_is(100));
}

#[scenario]
fn a_later_failure_replaces_an_earlier_one() {
    given(an_account(0));
    when(fails(asks_for(1)));
    and(fails(asks_for(2)));
    then(the_error_is_an_overdraft_of(2));
}

#[when]
fn a_boxed_error() -> Result<(), Box<dyn Error>> {
    Err(Overdrawn { by: 1 }.into())
}

#[when]
fn a_sendable_boxed_error() -> Result<(), Box<dyn Error + Send + Sync>> {
    Err(Overdrawn { by: 2 }.into())
}

#[when]
async fn an_error_with_context() -> anyhow::Result<()> {
    Err(Overdrawn { by: 3 }).context("the payment bounced")
}

#[scenario]
fn a_cause_is_found_through_boxes_and_context() {
    when(fails(a_boxed_error()));
    then(the_cause_is_an_overdraft_of(1));
    when(fails(a_sendable_boxed_error()));
    then(the_cause_is_an_overdraft_of(2));
    when(fails(an_error_with_context()));
    then(the_cause_is_an_overdraft_of(3));
    and(the_message_is("the payment bounced"));
}

#[derive(Debug)]
struct OnlyDebug;

#[when]
fn an_error_without_display() -> Result<(), OnlyDebug> {
    Err(OnlyDebug)
}

#[when]
fn a_text_error() -> Result<(), String> {
    Err("no \"luck\"".into())
}

#[scenario]
fn the_message_is_display_or_else_debug() {
    when(fails(a_text_error()));
    then(the_message_is("no \"luck\""));
    when(fails(an_error_without_display()));
    then(the_message_is("OnlyDebug"));
}

#[scenario]
#[ignore = "fixture"]
fn succeeds() {
    given(an_account(100));
    when(fails(asks_for(1)));
    then(the_balance_is(99));
}

#[test]
fn an_ok_fails_the_scenario() {
    run("expected_errors::succeeds")
        .fails()
        .shows("✘ When the holder asks for 1")
        .shows("- Then the balance is 99");
}

#[when]
fn it_crashes() -> Result<(), String> {
    panic!("a bug, not an error")
}

#[scenario]
#[ignore = "fixture"]
fn panics() {
    when(fails(it_crashes()));
    then(the_message_is("a bug, not an error"));
}

#[test]
fn a_panic_fails_the_scenario() {
    run("expected_errors::panics")
        .fails()
        .shows("✘ When it crashes")
        .shows("a bug, not an error");
}

#[derive(Debug)]
struct Unexpected<'a>(#[expect(dead_code, reason = "it is shown")] &'a str);

#[when]
fn it_echoes(text: &str) -> Result<(), &str> {
    Err(text)
}

#[when]
async fn it_stumbles_on<'a>(_account: &Account, text: &'a str) -> Result<(), Unexpected<'a>> {
    Err(Unexpected(text))
}

#[when]
fn it_refuses() -> Result<(), &'static str> {
    Err("no")
}

#[then]
fn the_error_is_a_literal(failure: &Failure) {
    assert_eq!(failure.downcast_ref(), Some(&"no"));
}

#[scenario]
fn an_error_may_borrow() {
    given(an_account(1));
    when(fails(it_echoes(&String::from("echo"))));
    then(the_message_is("echo"));
    when(fails(it_stumbles_on("x")));
    then(the_message_is(r#"Unexpected("x")"#));
    when(fails(it_refuses()));
    then(the_error_is_a_literal());
}
