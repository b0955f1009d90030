use bdd::prelude::*;

bdd::main!(".");

#[given("a step with a data table a doc string")]
fn table_first(table: Table, text: DocString) {
    assert_eq!(table.cells(), [["hello"]]);
    assert_eq!(text.content, "world");
}

#[given("a step with a doc string a data table")]
fn doc_string_first(text: DocString, table: Table) {
    assert_eq!(text.content, "hello");
    assert_eq!(table.cells(), [["world"]]);
}
