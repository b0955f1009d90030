//! Several values of one type, in `Named`.

use atm::{Account, Refusal};
use bdd::prelude::*;

use crate::PIN;

#[given("{name} has {amount}")]
fn has(accounts: &mut Named<Account>, name: &str, amount: u32) {
    accounts.insert(name, Account::new(amount, PIN));
}

#[when("{from} sends {amount} to {to}")]
fn sends(accounts: &mut Named<Account>, from: &str, amount: u32, to: &str) -> Result<(), Refusal> {
    let (from, to) = accounts.pair_mut(from, to);
    from.transfer(to, amount)
}

#[then("{name} is left with {amount}")]
fn is_left_with(accounts: &Named<Account>, name: &str, amount: u32) {
    assert_eq!(accounts[name].balance(), amount);
}

#[then("it is refused: {refusal}")]
fn it_is_refused(failure: &Failure, refusal: Refusal) {
    assert_eq!(failure.downcast_ref(), Some(&refusal));
}

#[story(
    in_order_to = "settle what I owe",
    as_an = "account holder",
    i_want = "to send money to a friend"
)]
mod send_money {
    use super::*;

    #[scenario]
    fn both_balances_change() {
        given(has("Ann", 100));
        and(has("Bob", 5));
        when(sends("Ann", 30, "Bob"));
        then(is_left_with("Ann", 70));
        and(is_left_with("Bob", 35));
    }

    #[scenario]
    fn a_refused_transfer_changes_neither() {
        given(has("Ann", 100));
        and(has("Bob", 5));
        when(fails(sends("Bob", 30, "Ann")));
        then(it_is_refused(Refusal::InsufficientFunds { short_by: 25 }));
        and(is_left_with("Ann", 100));
        and(is_left_with("Bob", 5));
    }
}
