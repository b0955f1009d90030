use bdd::prelude::*;

mod bank {
    use bdd::prelude::*;

    #[derive(State)]
    pub struct Account;

    #[given]
    pub fn an_account() -> Account {
        Account
    }

    #[when]
    pub fn withdraws(_account: &mut Account) -> Result<(), String> {
        Ok(())
    }

    #[when]
    pub fn opens() -> Result<Account, String> {
        Ok(Account)
    }

    #[then]
    pub fn is_empty(_account: &Account) {}

    #[then]
    pub fn is_refused(_failure: &Failure) {}
}

use bank::{withdraws as takes_cash, *};

#[scenario]
fn undeclared_keyword() {
    given(an_account());
    when(is_empty()); // error
    then(is_empty());
}

#[scenario]
fn undeclared_keyword_continued() {
    given(an_account());
    and(bank::withdraws()); // error
    then(is_empty());
}

#[scenario]
fn undeclared_keyword_renamed() {
    given(an_account());
    then(takes_cash()); // error
}

#[scenario]
fn state_that_no_step_returns() {
    when(bank::withdraws()); // error
    then(is_empty());
}

#[scenario]
fn state_that_comes_too_late() {
    when(takes_cash()); // error
    and(opens());
    then(is_empty());
}

#[scenario(any_order)]
fn any_order_lifts_only_the_order() {
    then(is_empty()); // error
    given(an_account());
}

#[scenario]
fn second_given_of_a_type() {
    given(an_account());
    and(an_account()); // error
    then(is_empty());
}

#[scenario]
fn failure_without_fails() {
    given(an_account());
    when(withdraws());
    then(is_refused()); // error
}

#[scenario]
fn a_step_that_fails_returns_no_state() {
    when(fails(opens()));
    then(is_empty()); // error
}

#[scenario]
fn swapped_steps_are_one_mistake() {
    when(withdraws());
    given(an_account()); // error
    then(is_empty());
}

fn main() {}
