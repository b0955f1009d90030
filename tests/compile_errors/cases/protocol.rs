use bdd::prelude::*;

#[derive(State)]
struct Draft;
#[derive(State)]
struct Paid;
#[derive(State)]
#[state(shared = connect)]
struct Database;

fn connect() -> Database {
    Database
}

#[given]
fn signs_in() {}

#[given]
fn an_order() -> Draft {
    Draft
}

#[when(after(signs_in))]
fn pays(#[take] _order: Draft) -> Paid {
    Paid
}

#[when]
fn edits(_order: &mut Draft) {}

#[when]
fn checks_out() {
    given(signs_in());
    when(pays());
}

#[then]
fn all_is_well() {}

#[when]
fn steals(#[take] _database: Database) {} // error

#[when]
fn takes_a_number(#[take] _number: u32) {} // error

#[scenario]
fn editing_what_was_paid() {
    given(an_order());
    when(checks_out());
    and(edits()); // error
    then(all_is_well());
}

#[scenario]
fn paying_too_early() {
    given(an_order());
    when(pays()); // error
    then(all_is_well());
}

#[scenario]
fn checking_out_nothing() {
    when(checks_out()); // error
    then(all_is_well());
}

#[scenario]
fn repeating_an_action() {
    when(within("1s", checks_out())); // error
    then(all_is_well());
}

#[scenario]
fn a_closure_without_its_state() {
    given(signs_in());
    then("it is paid", |_order: &Paid| {}); // error
}

#[scenario]
fn inline_without_its_state(_order: &Paid) { // error
    #[when("nothing happens")]
    let one = 1;
    #[then("all is well")]
    assert_eq!(one, 1);
}

#[story]
mod a_background_without_its_state {
    use super::*;

    #[background]
    fn set_up() { // error
        given("it is paid", |_order: &Paid| {});
    }

    #[scenario]
    fn anything() {
        then(all_is_well());
    }
}

fn main() {}
