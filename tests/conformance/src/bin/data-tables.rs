use bdd::prelude::*;

bdd::main!(".");

#[derive(State)]
struct Transposed(Table);

#[when("the following table is transposed:")]
fn transposed(table: Table) -> Transposed {
    Transposed(table.transpose())
}

#[then("it should be:")]
fn it_should_be(actual: &Transposed, expected: Table) {
    assert_eq!(actual.0.cells(), expected.cells());
}
