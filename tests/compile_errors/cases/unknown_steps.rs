// These stand apart because rustc reports no unknown name in a module where a macro has reported an error.

use bdd::prelude::*;

#[given]
fn an_account(_amount: u32) {}

#[then]
fn it_is_open() {}

fn not_a_step() {}

mod bank {
    #[bdd::given]
    fn a_vault() {}
}

#[scenario]
fn misspelt() {
    given(an_acount(1)); // error
    then(it_is_open());
}

#[scenario]
fn plain_function() {
    given(not_a_step()); // error
    then(it_is_open());
}

#[scenario]
fn not_in_that_module() {
    given(bank::a_safe()); // error
    then(it_is_open());
}

#[scenario]
fn private() {
    given(bank::a_vault()); // error
    then(it_is_open());
}

fn main() {}
