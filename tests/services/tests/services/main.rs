//! A scenario's tasks, their events, and the paused clock.

mod events;
mod paused;
mod shared;
mod tasks;

use bdd::prelude::*;

#[then]
fn it_fails() {
    panic!("as planned");
}

#[then]
fn all_is_well() {}
