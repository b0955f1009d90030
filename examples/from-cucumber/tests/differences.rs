//! What steps and hooks are given, where the move changes that.

use std::convert::Infallible;
use std::fmt::Debug;
use std::str::FromStr;

use bdd::Parameter;
use bdd::prelude::*;

#[derive(Default)]
struct Seen {
    by_step: String,
    by_hook: String,
}

impl Seen {
    fn note(&mut self, value: impl Debug) {
        self.by_step = format!("{value:?}");
    }
}

#[derive(Parameter)]
#[param(name = "seats", regex = r"(\d+)-(\d+)")]
struct Seats(String);

impl FromStr for Seats {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.to_owned()))
    }
}

#[given("the text")]
fn the_text(seen: &mut Seen, text: DocString) {
    seen.note((text.content, text.media_type));
}

#[given(expr = "the file {string}")]
fn the_file(seen: &mut Seen, text: DocString, name: String) {
    seen.note((name, text.content));
}

/// The mistake that the guide warns of: `&str` in the place of `&Step`.
#[given(expr = "the misread file {string}")]
fn the_misread_file(seen: &mut Seen, text: &str, name: String) {
    seen.note((name, text));
}

#[given(expr = "the string {string}")]
#[given(regex = r#"^the raw string "(.*)"$"#)]
fn the_string(seen: &mut Seen, text: String) {
    seen.note(text);
}

#[given(regex = r"^a big (red|blue) (?:cup|pot)$")]
fn a_vessel(seen: &mut Seen, colour: String) {
    seen.note((format!("big {colour}"), colour));
}

#[given(regex = r"^a trip from (?<from>\w+) to (?<to>\w+)$")]
fn a_trip(seen: &mut Seen, to: String, from: String) {
    seen.note(format!("from {from} to {to}"));
}

#[given(expr = "the seats {seats}")]
fn the_seats(seen: &mut Seen, seats: Seats) {
    seen.note(seats.0);
}

#[given(regex = r"(?i)^the drink (café)?")]
fn the_drink(seen: &mut Seen, name: Option<String>) {
    seen.note(name);
}

#[given("what the hook saw")]
fn what_the_hook_saw(seen: &mut Seen) {
    seen.by_step = seen.by_hook.clone();
}

#[then(regex = r"^bdd gives (.*)$")]
fn this_side_gives(seen: &mut Seen, expected: String) {
    assert_eq!(seen.by_step, expected);
}

#[then(regex = r"^cucumber-rs gives ")]
fn the_other_side_gives() {}

#[before]
fn reading_the_scenario(seen: &mut Seen, scenario: &bdd::Scenario) {
    // `name` compiles as before, but is the name of the test.
    assert!(
        scenario
            .name
            .starts_with("tests/differences/values.feature::")
    );
    seen.by_hook = format!("{:?}", (&scenario.title, &scenario.tags));
}

bdd::main!("tests/differences");
