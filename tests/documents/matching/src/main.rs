//! Steps of every kind, which log the arguments that reach them.

#![forbid(unsafe_code)]
#![deny(warnings, clippy::pedantic)]
#![allow(
    clippy::needless_pass_by_value,
    reason = "arguments by value are under test"
)]

use std::borrow::Cow;
use std::fmt::Debug;
use std::net::Ipv4Addr;
use std::path::Path;
use std::str::FromStr;

use bdd::prelude::*;

bdd::main!("features");

fn got(arguments: impl Debug) {
    bdd::log(format!("got {arguments:?}"));
}

/// Each line is a step that only logs.
macro_rules! logging {
    ($(#[$($attribute:tt)*] fn $name:ident($($argument:ident: $ty:ty),*);)*) => {$(
        #[$($attribute)*]
        fn $name($($argument: $ty),*) {
            got(($(&$argument,)*));
        }
    )*};
}

logging! {
    #[given("locker a1 stores {count}")] fn locker_1(count: u32);
    #[given("locker a12 stores {count}")] fn locker_12(count: u32);
    #[given("locker a1212 stores {count}")] fn locker_1212(count: u32);
}

type Cents = u32;
type Label = &'static str;

#[derive(Debug, bdd::Parameter)]
#[param(name = "colour", regex = "(light )?(red|green)")]
struct Shade(#[allow(dead_code, reason = "it is only logged")] String);

impl FromStr for Shade {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        if text == "light green" {
            Err(())
        } else {
            Ok(Self(text.to_uppercase()))
        }
    }
}

logging! {
    #[given("a price of {cents}")] fn a_price(cents: Cents);
    #[given("a price of {cents} each")] fn a_unit_price(cents: u8);
    #[given("{weight} kg, fragile: {fragile}")] fn a_weight(fragile: bool, weight: f64);
    #[given("a user {name}")] fn a_user(name: &str);
    #[given("a user {name} aged {age}")] fn an_aged_user(name: String, age: i8);
    #[given("a note \"{note}\"")] fn a_note(note: String);
    #[given("{label} is at {path} on {host} as {alias}")] fn located(label: Label, path: &Path, host: &Ipv4Addr, alias: Cow<'_, str>);
    #[given] fn given_i_move_by(x: i32, y: i32);
    #[given] fn the_stock(shop: String, rows: Table);
    #[given("I have {int} cuke(s) in a/an {word}")] fn cukes(count: u32, place: String);
    #[given(expr = "{string} weigh(s) {float} or/and \\{{}}")] fn weighs(string: String, kilos: f32, rest: String);
    #[given("a {colour} ball and {int} bat(s)")] fn a_ball(shade: Shade, bats: u8);
    #[given("a wall in {shade}")] fn a_wall(shade: &Shade);
    #[given(regex = r"^(\d+) (?:cats|dogs)(?: named (.+))?\.$")] fn pets(count: u8, name: Option<String>);
    #[given(regex = r"(?i)^from (?<from>\w+) to (?<to>(\w)+)$")] fn a_trip(to: String, from: String);
    #[given(regex = r"^[Ss]ome (\d+)$")] fn some(count: u8);
    #[given("GET /users/{id} calls len() :(")] fn a_route(id: u8);
    #[given(r"the literal on\/off {{switch}}")] fn a_switch();
    #[given("有{count}个苹果")] fn apples(count: u8);
    #[given("the file {name}")] fn the_file(name: &str, content: &str);
    #[given("the title {title} by {initial}")] fn the_title(title: &'static str, initial: char);
    #[given("the payload")] fn the_payload(block: DocString);
    #[given("the bytes {bytes}")] fn the_bytes(bytes: &[u8]);
    #[given("a hidden number")] fn a_hidden_number(number: u8);
    #[given("I type {text} in the box")] fn types(text: String);
    #[given("the age is {age}")] fn the_age(age: Option<u8>);
    #[given("the pair {first} {second}")] fn the_pair(first: String, second: String);
    #[given("the range {from}-{to}")] fn the_range(from: String, to: String);
    #[given("I copy \"{from}\" to '{to}'")] fn copies(from: String, to: String);
    #[given(regex = r"greets (\w+)\W?([\w.]*)")] fn greets(name: String, rest: String);
    #[given("the door is shut")] fn shut_the_door();
    #[given("a {word} twin")] fn first_twin(which: String);
    #[given("a lost {}")] fn second_twin(what: String);
}

#[then("the door is shut")]
fn the_door_is_shut() {
    got("checked");
}

#[given("nothing happens")]
#[when("nothing at all happens")]
#[then]
fn nothing() {}

#[given("a callback")]
fn a_callback<'a>(call: fn(&'a str), _shown: Box<dyn Debug + 'a>, _scratch: &mut [u8]) {
    call("");
}

#[derive(State)]
struct Account(u32);

#[derive(State)]
#[state(new = print_statement)]
struct Statement(u32);

fn print_statement(account: &Account) -> Statement {
    Statement(account.0)
}

#[given("an account holding {amount}")]
fn an_account(amount: u32) -> Account {
    Account(amount)
}

#[when("the holder asks for {amount}")]
fn asks_for(account: &mut Account, amount: u32) -> Result<(), String> {
    account.0 = account.0.checked_sub(amount).ok_or("not enough funds")?;
    Ok(())
}

#[then]
fn the_statement_shows(statement: &Statement, amount: u32) {
    assert_eq!(statement.0, amount);
}

#[then]
fn the_error_is(failure: &Failure, message: &str) {
    assert_eq!(failure.to_string(), message);
}

#[scenario]
fn from_code() {
    given(cukes(3, "jar".into()));
    and(weighs("Ann".into(), 1.5, "x".into()));
    and(a_ball(Shade("red".into()), 1));
    and(pets(2, None));
    and(a_trip("Rome".into(), "Oslo".into()));
    and(some(4));
    and(a_route(7));
    and(a_switch());
    and(the_payload(DocString::new("in a block")));
    and(the_bytes(&[1, 2]));
    and(a_callback(|_| (), Box::new(1), &mut []));
    then(nothing());
}
