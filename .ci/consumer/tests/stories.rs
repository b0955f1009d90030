mod steps;

use bdd::prelude::*;
use steps::*;

#[scenario]
fn apples_add_up() {
    given(a_basket(2));
    when(more_go_in(3));
    then(it_holds(5));
}

#[scenario(tags("wrong"))]
fn apples_multiply() {
    given(a_basket(2));
    when(more_go_in(3));
    then(it_holds(6));
}
