use bdd::prelude::*;

#[derive(Default)]
struct Atm;

struct Plain;

#[given]
fn generic<T>(_value: T) {} // error

#[given]
fn generic_in_disguise(_value: impl ToString) {} // error

#[derive(State)]
struct Wrapper<T>(T); // error

#[when]
fn one_state_twice(_from: &mut Atm, _to: &Atm) {} // error

#[when]
fn neither_state_nor_default(_plain: &Plain) {} // error

#[then]
fn returns_a_bool() -> bool { // error
    false
}

#[given]
fn returns_no_state() -> Result<Plain, String> { // error
    Ok(Plain)
}

#[then]
fn error_without_debug() -> Result<(), Plain> { // error
    Ok(())
}

#[given("an account holding {amont}")] // error
fn unknown_placeholder(_amount: u32) {}

#[given("an account holding {amount")] // error
fn unclosed_placeholder(_amount: u32) {}

#[given("{word} is {word}")] // error
fn repeated_placeholder(_word: &str) {}

#[given(txet = "an account")] // error
fn unknown_option() {}

#[given]
#[given] // error
fn repeated_keyword() {}

#[given] // error
struct NoFunction;

#[given]
fn borrowed_table(_users: &Table) {} // error

#[given]
fn borrowed_doc_string(_body: &DocString) {} // error

// A refused step is not reported again where it is used.
#[scenario]
fn uses_them() {
    given(unknown_placeholder(1));
    and(unknown_option());
    and(generic(1));
    when(one_state_twice());
    then(returns_a_bool());
}

fn main() {
    generic(Wrapper(NoFunction));
}
