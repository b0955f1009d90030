//! `#[state(new = ..)]`.

use bdd::prelude::*;

use crate::events::*;

#[derive(Default)]
struct Serial(u32);

#[derive(State)]
#[state(new = Self::open)]
struct Connection(u32);

impl Connection {
    async fn open(serial: &mut Serial) -> Result<Self, &'static str> {
        event("open");
        serial.0 += later(1).await;
        if is_on("offline") {
            Err("the line is down")
        } else {
            Ok(Self(serial.0))
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        event("close");
    }
}

#[derive(State)]
#[state(new = begin)]
struct Transaction(u32);

fn begin(connection: &Connection, serial: &Serial) -> Transaction {
    event("begin");
    Transaction(connection.0 + serial.0)
}

impl Drop for Transaction {
    fn drop(&mut self) {
        event("roll back");
    }
}

#[then]
fn the_transaction_is(transaction: &Transaction, number: u32) {
    assert_eq!(transaction.0, number);
}

#[scenario]
#[example(number = 2)]
#[example(number = 2)]
fn chained(number: u32) {
    when(happens("when"));
    then(the_transaction_is(number));
    and(the_transaction_is(number));
}

#[test]
fn a_value_is_made_on_first_use_once_per_scenario_and_dropped_before_what_it_took() {
    trace(&[
        "constructors::chained::example_1",
        "constructors::chained::example_2",
    ])
    .passes()
    .has_events(&["when", "open", "begin", "roll back", "close"].repeat(2));
}

#[test]
fn a_failing_constructor_fails_the_step_and_is_named() {
    trace_with("offline", &["constructors::chained::example_1"])
        .fails()
        .shows_in_order(&[
            "✘ Then the transaction is",
            "could not make `Connection`",
            "the line is down",
        ])
        .has_events(&["when", "open"]);
}

#[when]
fn connecting(_connection: &Connection) -> Result<(), &'static str> {
    Err("refused")
}

#[scenario]
fn expects_an_error() {
    when(fails(connecting()));
    then(happens("then"));
}

#[test]
fn a_failing_constructor_is_not_the_error_that_a_step_was_expected_to_return() {
    trace_with("offline", &["constructors::expects_an_error"])
        .fails()
        .has_events(&["open"]);
}

#[given]
fn a_transaction(number: u32) -> Transaction {
    Transaction(number)
}

// Generated code has a local of nearly this name.
#[scenario]
fn returned() {
    given(a_transaction(7));
    then(the_transaction_is(7));
}

#[test]
fn a_value_that_a_step_returned_is_not_constructed() {
    trace(&["constructors::returned"])
        .passes()
        .has_events(&["roll back"]);
}

#[derive(State)]
#[state(new = hatch)]
struct Hen;

#[derive(State)]
#[state(new = lay)]
struct Egg;

fn hatch(_egg: &Egg) -> Hen {
    Hen
}

fn lay(_hen: &Hen) -> Egg {
    Egg
}

#[given]
fn a_hen(_hen: &Hen) {}

#[scenario]
#[ignore = "fixture"]
fn circular() {
    given(a_hen());
    then(happens("then"));
}

#[test]
fn a_cycle_is_spelt_out() {
    trace(&["constructors::circular"])
        .fails()
        .shows("needs itself: Hen → Egg → Hen");
}

#[derive(State)]
struct User;

#[derive(State)]
#[state(new = log_in)]
struct Login;

fn log_in(_user: &User) -> Login {
    Login
}

#[given]
fn a_user() -> User {
    User
}

#[given]
fn a_login(_login: &Login) {}

#[scenario]
fn takes_what_a_step_returned() {
    given(a_user());
    and(a_login());
    then(happens("then"));
}

#[scenario]
#[ignore = "fixture"]
fn takes_what_no_step_returned() {
    given(a_login());
    then(happens("then"));
}

#[test]
fn state_that_a_constructor_lacks_is_named() {
    trace(&["constructors::takes_what_no_step_returned"])
        .fails()
        .shows("`a_login` needs `Login`, whose constructor takes `User`, which no earlier step returns");
}
