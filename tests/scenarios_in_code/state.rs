//! Where a scenario's values come from, and when they go.

use std::rc::Rc;
use std::thread::{self, ThreadId};

use bdd::prelude::*;
use support::{Launch, run};

use crate::bank::*;

#[scenario]
fn fresh_atm() {
    given(an_account(5));
    when(asks_for(5));
    then(the_atm_dispenses(5));
}

#[scenario]
fn another_fresh_atm() {
    given(an_account(7));
    when(asks_for(7));
    then(the_atm_dispenses(7));
}

#[test]
fn scenarios_on_one_thread_share_nothing() {
    let launch = Launch::exact(&["state::fresh_atm", "state::another_fresh_atm"]);
    launch
        .args(&["--test-threads=1"])
        .run()
        .passes()
        .shows("2 passed");
}

#[scenario]
#[ignore = "fixture"]
fn checks_an_untouched_value() {
    given(an_account(5));
    then(the_atm_dispenses(0));
}

#[test]
fn a_then_never_makes_a_default() {
    run("state::checks_an_untouched_value")
        .fails()
        .shows("✘ Then the atm dispenses")
        .shows("Atm`");
}

type Opened = Result<Account, Overdrawn>;

#[when]
fn the_account_is_reopened(old: &Account) -> Opened {
    Ok(Account {
        balance: old.balance + 1,
    })
}

#[scenario]
fn a_when_replaces_a_value_also_through_an_alias() {
    given(an_account(5));
    when(the_account_is_reopened());
    then(the_balance_is(6));
}

/// Neither `Send`, `Clone` nor `Debug`.
#[derive(State)]
struct Home(Rc<ThreadId>);

#[given]
fn a_thread() -> Home {
    Home(Rc::new(thread::current().id()))
}

#[then]
async fn it_is_the_same_thread(home: &Home) {
    assert_eq!(*home.0, thread::current().id());
}

#[scenario]
fn a_scenario_stays_on_one_thread() {
    given(a_thread());
    then(it_is_the_same_thread());
}

mod elsewhere {
    use bdd::prelude::*;

    #[derive(State)]
    pub struct Account;

    #[given]
    pub fn a_namesake() -> Account {
        Account
    }
}

#[scenario]
fn types_of_one_name_are_distinct() {
    given(an_account(5));
    and(elsewhere::a_namesake());
    then(the_balance_is(5));
}

struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("dropped {}", self.0);
    }
}

#[derive(State)]
struct Server(Noisy);

#[derive(State)]
struct Client(Noisy);

struct Session(Noisy);

impl Default for Session {
    fn default() -> Self {
        Self(Noisy("session"))
    }
}

#[given]
fn a_server() -> Server {
    Server(Noisy("server"))
}

#[when]
fn a_client_connects(_session: &mut Session) -> Client {
    Client(Noisy("client"))
}

#[then]
fn all_is(server: &Server, session: &Session, client: &Client, well: bool) {
    println!("checked {} {} {}", server.0.0, session.0.0, client.0.0);
    assert!(well);
}

#[scenario]
fn drops_after_passing() {
    given(a_server());
    when(a_client_connects());
    then(all_is(true));
}

#[scenario]
#[ignore = "fixture"]
fn drops_after_failing() {
    given(a_server());
    when(a_client_connects());
    then(all_is(false));
}

#[test]
fn values_are_dropped_in_reverse_order_whatever_the_outcome() {
    let order = [
        "checked",
        "dropped client",
        "dropped session",
        "dropped server",
    ];
    let run = |name| Launch::exact(&[name]).args(&["--nocapture"]).run();
    run("state::drops_after_passing")
        .passes()
        .shows_in_order(&order);
    run("state::drops_after_failing")
        .fails()
        .shows_in_order(&order);
}

#[derive(State)]
struct Leaky;

impl Drop for Leaky {
    fn drop(&mut self) {
        panic!("the pipe burst");
    }
}

#[given]
fn a_leak() -> Leaky {
    Leaky
}

#[scenario]
#[ignore = "fixture"]
fn panics_in_drop() {
    given(a_server());
    and(a_leak());
    and(an_account(1));
    then(the_balance_is(1));
}

#[test]
fn a_panic_in_a_drop_fails_and_the_rest_is_still_dropped() {
    run("state::panics_in_drop")
        .fails()
        .shows("the pipe burst")
        .shows("dropped server")
        .shows("1 failed");
}

#[given("{name} holds {amount}")]
fn holder(accounts: &mut Named<Account>, name: &str, amount: u32) {
    accounts.insert(name, Account { balance: amount });
}

#[when("{from} pays {to} {amount}")]
fn pays(accounts: &mut Named<Account>, from: &str, to: &str, amount: u32) {
    accounts[from].balance -= amount;
    accounts[to].balance += amount;
}

#[then("{name} has {amount}")]
fn has(accounts: &Named<Account>, name: &str, amount: u32) {
    assert_eq!(accounts[name].balance, amount);
}

#[scenario]
fn named_keeps_several_values_of_one_type() {
    given(holder("Ann", 10));
    and(holder("Bob", 0));
    when(pays("Ann", "Bob", 3));
    then(has("Ann", 7));
    and(has("Bob", 3));
}

#[scenario]
#[ignore = "fixture"]
fn unknown_name() {
    given(holder("Ann", 10));
    and(holder("Bob", 0));
    then(has("Cy", 0));
}

#[test]
fn a_failed_look_up_lists_the_names() {
    let run = run("state::unknown_name");
    let lists_all = |line: &str| ["Cy", "Ann", "Bob"].iter().all(|name| line.contains(name));
    assert!(run.fails().output().lines().any(lists_all), "{run}");
}
