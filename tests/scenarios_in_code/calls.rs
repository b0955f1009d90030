//! Scenarios whose statements are calls of steps.

use std::cell::Cell;

use bdd::prelude::*;
use support::run;

use crate::bank::{self, an_account as an_opened_account, *};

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
        when(asks_for(20));
        then(the_atm_dispenses(20));
    }
}

#[test]
fn a_story_reads_as_it_was_written() {
    run("calls::withdraw_cash::enough_funds")
        .passes()
        .shows_once(
            "\
Story: Withdraw cash
  As a bank customer
  I want to withdraw cash
  So that I can pay when the bank is closed

Scenario: Enough funds
  ✔ Given an account holding 100
  ✔ When the holder asks for 20
  ✔ Then the atm dispenses 20
",
        );
}

#[scenario]
fn two_rounds() {
    given(an_account(100));
    when(asks_for(20));
    and(asks_for(5));
    then(the_atm_dispenses(25));
    but(the_balance_is(75));
    when(asks_for(75));
    then(the_balance_is(0))
}

#[test]
fn and_and_but_are_shown_as_written() {
    run("calls::two_rounds").passes().lacks("Story:").shows(
        "\
Scenario: Two rounds
  ✔ Given an account holding 100
  ✔ When the holder asks for 20
  ✔ And the holder asks for 5
  ✔ Then the atm dispenses 25
  ✔ But the balance is 75
  ✔ When the holder asks for 75
  ✔ Then the balance is 0
",
    );
}

#[scenario]
fn steps_come_under_any_path_or_name() {
    given(an_opened_account(100));
    when(bank::asks_for(20));
    then(crate::bank::the_balance_is(80));
    and(self::the_atm_dispenses(20));
}

#[scenario(any_order)]
fn any_order_allows_a_late_given() {
    given(an_account(100));
    then(the_balance_is(100));
    given(a_deposit_of(1));
    then(the_balance_is(101));
}

#[given]
#[when]
fn a_deposit_of(account: &mut Account, amount: u32) {
    account.balance += amount;
}

#[scenario]
fn a_step_may_declare_two_keywords() {
    given(an_account(0));
    and(a_deposit_of(1));
    when(a_deposit_of(2));
    then(the_balance_is(3));
}

#[scenario]
fn an_argument_is_evaluated_once_when_its_step_runs() {
    let evaluations = Cell::new(0);
    let next = || evaluations.replace(evaluations.get() + 1) + 1;
    given(an_account(next()));
    when(a_deposit_of(next() * 10));
    then(the_balance_is(21));
}

#[then]
fn the_sum_is(
    label: &str,
    terms: &[u32],
    owned: Vec<u32>,
    (low, high): (u32, u32),
    mut total: u32,
) {
    total -= terms.iter().chain(&owned).sum::<u32>();
    assert_eq!((label, total), ("sum", low + high));
}

#[scenario]
fn arguments_are_borrowed_coerced_and_moved_as_in_a_call() {
    let label = String::from("sum");
    let terms = vec![1, 2];
    given(an_account("7".parse::<u32>().unwrap()));
    then(the_sum_is(
        &label,
        &terms,
        Vec::<u32>::from([3]),
        (4, 5),
        15,
    ));
}

#[when]
async fn interest_arrives(account: &mut Account, amount: u32) {
    account.balance += std::future::ready(amount).await;
}

#[scenario]
fn an_async_step_is_called_like_any_other() {
    given(an_account(100));
    when(interest_arrives(3));
    then(the_balance_is(103));
}

#[test]
fn a_step_stays_an_ordinary_function() {
    let (mut account, mut atm) = (an_account(10), Atm::default());
    assert_eq!(asks_for(&mut account, &mut atm, 4), Ok(()));
    assert_eq!((account.balance, atm.dispensed), (6, 4));
}
