//! The steps that the other modules share.

use std::{error, fmt};

use bdd::prelude::*;

#[derive(Default)]
pub struct Atm {
    pub dispensed: u32,
}

#[derive(State)]
pub struct Account {
    pub balance: u32,
}

#[derive(Debug, PartialEq)]
pub struct Overdrawn {
    pub by: u32,
}

impl fmt::Display for Overdrawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "overdrawn by {}", self.by)
    }
}

impl error::Error for Overdrawn {}

#[given("an account holding {amount}")]
pub fn an_account(amount: u32) -> Account {
    Account { balance: amount }
}

#[when("the holder asks for {amount}")]
pub fn asks_for(account: &mut Account, atm: &mut Atm, amount: u32) -> Result<(), Overdrawn> {
    account.balance = account
        .balance
        .checked_sub(amount)
        .ok_or_else(|| Overdrawn {
            by: amount - account.balance,
        })?;
    atm.dispensed += amount;
    Ok(())
}

#[then]
pub fn the_atm_dispenses(atm: &Atm, amount: u32) {
    assert_eq!(atm.dispensed, amount);
}

#[then]
pub fn the_balance_is(account: &Account, amount: u32) {
    assert_eq!(account.balance, amount);
}
