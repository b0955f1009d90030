use bdd::prelude::*;

bdd::main!(".");

#[given(regex = "^a (.*?)(?: and a (.*?))?(?: and a (.*?))?$")]
fn vegetables(_first: String, _second: Option<String>, _third: Option<String>) {}
