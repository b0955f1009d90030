use bdd::prelude::*;

#[given]
fn an_account() {}

#[then]
fn it_is_open() {}

#[story]
mod accounts {
    #[scenario]
    fn opening() {
        given(an_account()); // error
        then(it_is_open());
    }
}

fn main() {}
