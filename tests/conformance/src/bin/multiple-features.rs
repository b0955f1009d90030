use bdd::prelude::*;

bdd::main!(".");

#[given("an order for {string}")]
fn an_order_for(_item: String) {}
