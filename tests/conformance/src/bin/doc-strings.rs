use bdd::prelude::*;

bdd::main!(".");

#[given("a doc string:")]
fn a_doc_string(_text: DocString) {}
