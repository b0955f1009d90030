use std::cell::Cell;

use bdd::prelude::*;

#[derive(State)]
#[state(shared = start)]
struct Server;

fn start() -> Server {
    Server
}

#[derive(State)]
#[state(shared = count)]
struct NotSync(Cell<u32>); // error

fn count() -> NotSync {
    NotSync(Cell::new(0))
}

#[derive(State)]
#[state(new = start)] // error
struct WrongType;

#[derive(State)]
#[state(new = Self::make, shared = Self::make)] // error
struct Both;

#[when]
fn changes_shared_state(_server: &mut Server) {} // error

#[before]
fn takes_an_argument(_count: u32) {} // error

#[after]
fn takes_no_outcome(_count: u32) {} // error

#[before]
fn returns_state() -> Server { // error
    Server
}

#[before(tags = "@db and")] // error
fn malformed_tags() {}

#[before_all(tags = "@db")] // error
fn tags_on_the_run() {}

#[after] // error
struct NoFunction;

#[given]
#[then]
fn step(_count: u32) {}

#[scenario]
#[example(count = 1, cuont = 2)] // error
fn unknown_column(count: u32) {
    given(step(count));
    then(step(count));
}

#[scenario]
#[example(start = 1)] // error
fn missing_column(start: u32, end: u32) {
    given(step(start));
    then(step(end));
}

#[scenario]
fn no_rows(count: u32) { // error
    given(step(count));
    then(step(count));
}

fn main() {}
