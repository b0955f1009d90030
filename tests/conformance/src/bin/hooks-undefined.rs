use bdd::prelude::*;

bdd::main!(".");

#[before]
fn set_up() {}

#[after]
fn clean_up() {}
