use bdd::prelude::*;

bdd::main!(".");

#[given("a {string} with a table")]
fn with_a_table(name: String, table: Table) {
    assert_eq!(name, "Cucumber");
    assert_eq!(table.cells(), [["Species", "Cucumis sativus"]]);
}
