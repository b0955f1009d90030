//! The scenarios that the extensions are tried on.

use bdd::prelude::*;

pub const PASSING: &str = "stories::withdraw_cash::enough_funds";
pub const FAILING: &str = "stories::withdraw_cash::wrong_balance";
pub const KNOWN_BUG: &str = "stories::withdraw_cash::known_bug";
pub const FLAKY: &str = "stories::withdraw_cash::slow_bank";
pub const PENDING: &str = "stories::withdraw_cash::unwritten";

#[derive(State)]
struct Account(u32);

#[derive(Default)]
struct Calls(u32);

#[given("an account holding {balance}")]
fn an_account(balance: u32) -> Account {
    Account(balance)
}

#[when]
async fn the_holder_takes(account: &mut Account, amount: u32) {
    account.0 -= amount;
}

#[when]
fn the_bank_is_called(calls: &mut Calls) -> Result<(), String> {
    calls.0 += 1;
    if calls.0 < 3 {
        Err(format!("busy on call {}", calls.0))
    } else {
        Ok(())
    }
}

#[then]
fn the_balance_is(account: &Account, balance: u32) {
    assert!(account.0 == balance, "it is {}", account.0);
}

#[then]
fn a_receipt_is_printed() {
    todo!()
}

#[story]
mod withdraw_cash {
    use super::*;

    #[scenario]
    #[ignore = "fixture"]
    fn enough_funds() {
        given(an_account(100));
        when(the_holder_takes(20));
        then(the_balance_is(80));
    }

    #[scenario]
    #[ignore = "fixture"]
    fn wrong_balance() {
        given(an_account(100));
        then(the_balance_is(1));
    }

    #[scenario(tags("known_bug"))]
    #[ignore = "fixture"]
    fn known_bug() {
        given(an_account(100));
        then(the_balance_is(2));
    }

    #[scenario]
    #[ignore = "fixture"]
    fn slow_bank() {
        given(an_account(100));
        when(the_bank_is_called());
        then(the_balance_is(100));
    }

    #[scenario]
    #[ignore = "fixture"]
    fn unwritten() {
        given(an_account(100));
        then(a_receipt_is_printed());
    }
}
