use bdd::prelude::*;

#[derive(State)]
struct Account {
    balance: u32,
}

#[given]
fn an_account(amount: u32) -> Account {
    let balance = ; // error
    Account { balance: amount }
}

#[then]
fn it_is_empty(account: &Account) {
    account.; // error
}

#[scenario]
fn half_typed_step() {
    given(an_account(1));
    then(); // error
}

#[scenario]
fn half_typed_argument() {
    given(an_account(1 +)); // error
    then(it_is_empty());
}

// The functions are still there.
fn main() {
    it_is_empty(&an_account(0));
}
