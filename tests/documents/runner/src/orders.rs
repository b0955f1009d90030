//! Steps with a protocol, composites of them, and steps for some tags only.

use std::cell::Cell;

use bdd::prelude::*;

#[derive(Debug, State)]
pub enum Store {
    Memory,
    Postgres,
}

#[derive(State)]
struct Draft(String);

#[derive(State)]
struct Paid(String);

#[derive(State)]
#[state(replace)]
struct Reply(u16);

#[derive(Default, State)]
#[state(new = Polls::default)]
struct Polls(Cell<u32>);

#[given("{user} signs in")]
fn signs_in(user: &str) {
    bdd::log(format!("welcome, {user}"));
}

#[when("{item} is ordered")]
fn orders(item: &str) -> Draft {
    Draft(item.to_owned())
}

#[when("{user} pays", after(signs_in))]
fn pays(#[take] order: Draft, user: &str) -> Paid {
    assert!(user != "Bob", "the card was declined");
    Paid(order.0)
}

#[when("{user} checks out")]
fn checks_out(user: &str) {
    given(signs_in(user));
    when(pays(user));
}

#[given("{user} has bought {item}")]
fn has_bought(user: &str, item: &str) {
    when(orders(item));
    and(checks_out(user));
}

#[then("the receipt names {item}")]
fn the_receipt_names(order: &Paid, item: &str) {
    assert_eq!(order.0, item);
}

#[given("a reply of {status}")]
fn a_reply(status: u16) -> Reply {
    Reply(status)
}

#[then("the status is {status}")]
fn the_status_is(reply: &Reply, status: u16) {
    assert_eq!(reply.0, status);
}

#[then("the store is {name}")]
fn the_store_is(store: &Store, name: &str) {
    assert_eq!(format!("{store:?}"), name);
}

#[then("poll {wanted} finds {thing}")]
fn poll_finds(polls: &Polls, wanted: u32, thing: &str) {
    polls.0.set(polls.0.get() + 1);
    bdd::log(format!("found [{thing}] at poll {}", polls.0.get()));
    assert!(polls.0.get() >= wanted, "not there yet");
}

#[then("the poll is answered")]
fn is_answered(polls: &Polls) -> Result<(), &'static str> {
    polls.0.set(polls.0.get() + 1);
    if polls.0.get() < 3 {
        Ok(())
    } else {
        Err("gone")
    }
}

#[then("the cache is warm", tags = "@client and not @cold")]
fn the_client_is_warm() {
    bdd::log("asked the client");
}

#[then("the cache is warm", tags = "@server or @postgres")]
fn the_server_is_warm() {
    bdd::log("asked the server");
}
