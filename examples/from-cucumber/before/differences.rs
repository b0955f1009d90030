//! What steps and hooks are given, where the move changes that.

use std::convert::Infallible;
use std::fmt::Debug;
use std::str::FromStr;

use cucumber::gherkin::Step;
use cucumber::{Parameter, World, given, then};

#[derive(Debug, Default, World)]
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
fn the_text(seen: &mut Seen, step: &Step) {
    seen.note(step.docstring().unwrap());
}

#[given(expr = "the file {string}")]
#[given(expr = "the misread file {string}")]
fn the_file(seen: &mut Seen, step: &Step, name: String) {
    seen.note((name, step.docstring().unwrap()));
}

#[given(expr = "the string {string}")]
#[given(expr = "the raw string {string}")]
fn the_string(seen: &mut Seen, text: String) {
    seen.note(text);
}

#[given(regex = r"^a (big (red|blue)) (cup|pot)$")]
fn a_vessel(seen: &mut Seen, look: String, colour: String) {
    seen.note((look, colour));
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
fn the_drink(seen: &mut Seen, name: String) {
    seen.note(Some(name).filter(|name| !name.is_empty()));
}

#[given("what the hook saw")]
fn what_the_hook_saw(seen: &mut Seen) {
    seen.by_step = seen.by_hook.clone();
}

#[then(regex = r"^cucumber-rs gives (.*)$")]
fn this_side_gives(seen: &mut Seen, expected: String) {
    assert_eq!(seen.by_step, expected);
}

#[then(regex = r"^bdd gives ")]
fn the_other_side_gives(_: &mut Seen) {}

fn main() {
    let cucumber = Seen::cucumber()
        .fail_on_skipped()
        .before(|_, _, scenario, seen| {
            seen.by_hook = format!("{:?}", (&scenario.name, &scenario.tags));
            Box::pin(async {})
        });
    futures::executor::block_on(cucumber.run_and_exit("../tests/differences"));
}
