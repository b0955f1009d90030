//! Runs every document in `tests/documents`, and the scenario below, against the same steps.

mod steps;

use bdd::prelude::*;
use steps::*;

bdd::main!("tests/documents");

#[scenario]
fn a_returned_book_is_back_on_the_shelf() {
    given(copies_of(1, "Emma"));
    and(borrows("Ann", "Emma"));
    when(returns("Ann", "Emma"));
    then(the_shelf_has(1, "Emma"));
}
