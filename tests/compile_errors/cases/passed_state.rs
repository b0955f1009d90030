// rustc's own error, which counts the arguments, cannot be left out. Ours says why there are too many.

use bdd::prelude::*;

#[derive(Default)]
struct User;

#[given("a user")]
fn a_user(_user: &User) {}

#[then]
fn all_is_well() {}

#[scenario]
fn passing_a_reference() {
    given( // error
        a_user(&User), // error
    );
    then(all_is_well());
}

fn main() {}
