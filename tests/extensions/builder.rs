//! Scenarios made without macros.

use std::num::ParseIntError;

use bdd::{Scenario, State, Story};

use crate::with;

#[derive(State)]
struct Account(u32);

#[derive(Default)]
struct Wallet(u32);

#[derive(State)]
#[state(new = fee)]
struct Fee(u32);

fn fee() -> Fee {
    Fee(1)
}

fn withdrawal(amount: &'static str) -> Scenario {
    Scenario::builder("Withdrawing")
        .story(Story::new("Cash"))
        .tag("cash")
        .given("an account", || "100".parse().map(Account))
        .when(
            "cash is taken",
            move |account: &mut Account, wallet: &mut Wallet, fee: &Fee| {
                wallet.0 = bdd::block_on(async { amount.parse() })?;
                account.0 -= wallet.0 + fee.0;
                Ok::<_, ParseIntError>(())
            },
        )
        .then("the wallet has it", |wallet: &Wallet| {
            assert_eq!(wallet.0, 20)
        })
        .but("the account does not", |account: &Account| {
            assert_eq!(account.0, 79)
        })
        .build()
}

#[test]
fn passing() {
    bdd::run(withdrawal("20"));
}

#[test]
#[ignore = "fixture"]
fn failing() {
    let unmade = Scenario::builder("Unmade")
        .when("it is used", |_: &Account| ())
        .then("nothing", || ())
        .build();
    bdd::run(vec![withdrawal("twenty"), withdrawal("21"), unmade]);
}

#[test]
fn a_built_scenario_is_reported_like_any_other() {
    with("", &["builder::passing"])
        .run()
        .passes()
        .shows_in_order(&[
            "Story: Cash\n\nScenario: Withdrawing\n  ✔ Given an account\n  ✔ When cash is taken\n",
            "  ✔ Then the wallet has it\n  ✔ But the account does not\n",
        ]);
    with("", &["builder::passing"])
        .env("BDD_TAGS", "not @cash")
        .run()
        .shows("No scenario ran; 1 left out by tags");
}

#[test]
fn an_error_a_panic_and_missing_state_each_fail() {
    with("", &["builder::failing"])
        .run()
        .fails()
        .shows_in_order(&[
            "✘ When cash is taken",
            "invalid digit",
            "builder.rs:",
            "✘ Then the wallet has it",
            "- But the account does not",
            "✘ When it is used",
            "`Account`",
            "3 scenarios: 3 failed",
        ]);
}
