use bdd::prelude::*;

bdd::main!(".");

#[given("a {string} with a doc string:")]
fn with_a_doc_string(name: String, text: DocString) {
    assert_eq!((&*name, &*text.content), ("Cucumber", "Cucumis sativus"));
}
