use bdd::prelude::*;

#[given]
fn a_lamp() {}

#[when]
fn it_is_switched() {}

#[then]
fn it_shines() {}

#[scenario]
fn given_after_when() {
    when(it_is_switched());
    given(a_lamp()); // error
    then(it_shines());
}

#[scenario]
fn given_after_then() {
    given(a_lamp());
    when(it_is_switched());
    then(it_shines());
    given(a_lamp()); // error
}

#[scenario]
fn then_before_the_first_when() {
    given(a_lamp());
    then(it_shines()); // error
    when(it_is_switched());
}

#[scenario]
fn then_with_nothing_before_it() {
    then(it_shines()); // error
    when(it_is_switched());
    given(a_lamp());
}

#[scenario]
fn no_then() {
    given(a_lamp());
    when(it_is_switched());
    and(it_is_switched()); // error
}

#[scenario]
fn and_comes_first() {
    and(a_lamp()); // error
    then(it_shines());
}

#[scenario]
fn but_comes_first() {
    but(a_lamp()); // error
    then(it_shines());
}

#[scenario]
fn no_steps() {} // error

#[scenario]
fn inline() {
    #[when("it is switched")]
    let lit = true;
    #[given("a lamp")] // error
    let bulbs = 1;
    #[then("it shines")]
    assert!(lit && bulbs > 0);
}

#[derive(Default)]
struct Lamp;

#[story]
impl Lamp {
    #[when]
    fn it_is_switched(&mut self) {}

    #[given] // error
    fn a_bulb(&mut self) {}

    #[then]
    fn it_shines(&self) {}
}

fn main() {}
