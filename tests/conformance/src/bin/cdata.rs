use bdd::prelude::*;

bdd::main!(".");

#[given("I have {int} <![CDATA[cukes]]> in my belly")]
fn cukes(_count: u32) {}
