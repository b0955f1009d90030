use bdd::prelude::*;

#[derive(Default)]
struct Atm;

#[given]
fn an_account(_atm: &mut Atm, _amount: u32) {}

#[then]
fn it_is_open() {}

#[scenario]
fn wrong_type() {
    given(an_account("ten")); // error
    then(it_is_open());
}

#[scenario]
fn too_few_arguments() {
    given(an_account()); // error
    then(it_is_open());
}

#[scenario]
fn too_many_arguments() {
    given(an_account(1));
    then(it_is_open(true)); // error
}

#[scenario]
fn no_call() {
    given(an_account(1));
    then(it_is_open); // error
}

#[scenario]
fn misspelt_keyword() {
    given(an_account(1));
    thne(it_is_open()); // error
}

#[scenario]
fn late_let() {
    given(an_account(1));
    let _amount = 2; // error
    then(it_is_open());
}

#[scenario]
fn two_steps_in_one() {
    given(an_account(1));
    then(it_is_open(), it_is_open()); // error
}

#[scenario]
fn bound() {
    let _account = given(an_account(1)); // error
    then(it_is_open());
}

#[scenario]
fn unwrapped() {
    given(an_account(1))?; // error
    then(it_is_open()?); // error
}

#[scenario]
fn text_for_a_step() {
    given("an account"); // error
    then(it_is_open());
}

#[story]
mod parsing {
    use super::*;

    #[scenario]
    fn no_return_type() {
        #[given("a number")]
        let number: u8 = "1".parse()?; // error
        #[then("it is one")]
        assert_eq!(number, 1);
    }
}

fn main() {}
