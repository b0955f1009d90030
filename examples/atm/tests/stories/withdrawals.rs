//! Scenarios as calls to steps that they share.

use atm::{Account, Atm, Notes, Refusal};
use bdd::prelude::*;

use crate::PIN;

// `State` is derived on types of the test's own, so the product does not depend on `bdd`.
#[derive(State)]
struct Customer(Account);

#[derive(State)]
struct Cash(Notes);

#[given("an account holding {amount}")]
fn an_account(amount: u32) -> Customer {
    Customer(Account::new(amount, PIN))
}

#[given("a machine with {fifties} fifties and {twenties} twenties")]
fn a_machine(atm: &mut Atm, fifties: u16, twenties: u16) {
    *atm = Atm::new(Notes { fifties, twenties });
}

#[when("the customer asks for {amount}")]
fn asks_for(customer: &mut Customer, atm: &mut Atm, amount: u32) -> Result<Cash, Refusal> {
    atm.withdraw(&mut customer.0, PIN, amount).map(Cash)
}

#[then]
fn the_customer_receives(cash: &Cash, amount: u32) {
    assert_eq!(cash.0.value(), amount);
}

#[then]
fn the_account_holds(customer: &Customer, amount: u32) {
    assert_eq!(customer.0.balance(), amount);
}

#[then]
fn the_machine_holds(atm: &Atm, amount: u32) {
    assert_eq!(atm.stock().value(), amount);
}

#[then("the screen says \"{message}\"")]
fn the_screen_says(failure: &Failure, message: &str) {
    assert_eq!(failure.to_string(), message);
}

#[story(
    as_a = "bank customer",
    i_want = "to withdraw cash",
    so_that = "I can pay when the bank is closed"
)]
mod withdraw_cash {
    use super::*;

    #[scenario]
    fn enough_funds() {
        given(an_account(100));
        and(a_machine(4, 5));
        when(asks_for(70));
        then(the_customer_receives(70));
        and(the_account_holds(30));
        and(the_machine_holds(230));
    }

    #[scenario]
    fn not_enough_funds() {
        given(an_account(10));
        and(a_machine(4, 5));
        when(fails(asks_for(50)));
        then(the_screen_says("the account is 40 short"));
        and(the_account_holds(10));
        and(the_machine_holds(300));
    }

    /// The account is never debited for cash that did not come out.
    #[scenario]
    fn the_machine_runs_out() {
        given(an_account(500));
        and(a_machine(2, 0));
        when(asks_for(100));
        then(the_machine_holds(0));
        when(fails(asks_for(50)));
        then(the_screen_says("this machine cannot pay out 50"));
        but(the_account_holds(400));
    }
}
