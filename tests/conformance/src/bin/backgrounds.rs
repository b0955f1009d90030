use bdd::prelude::*;

bdd::main!(".");

#[given("an order for {string}")]
fn an_order_for(_item: String) {}

#[when("an action")]
fn an_action() {}

#[then("an outcome")]
fn an_outcome() {}
