use bdd::prelude::*;

#[derive(Default)]
struct World;

#[given]
#[when]
#[then]
fn step() {}

#[given]
fn with_state(_world: &World) { // error
    given(step());
}

#[given]
fn with_a_result() -> Result<(), String> { // error
    given(step());
}

#[given]
fn endless() {
    given(endless()); // error
}

#[given]
fn continues_nothing() {
    and(step()); // error
}

#[given]
fn with_other_code() {
    given(step());
    println!("done"); // error
}

#[given(after(circular))] // error
fn circular() {}

#[before]
fn a_hook_with_steps() {
    given(step()); // error
}

#[after]
fn a_hook_that_takes(#[take] _world: World) {} // error

#[background] // error
fn outside_a_story() {
    given(step());
}

#[story]
mod an_action_in_the_background {
    use super::*;

    #[background]
    fn first() {
        when(step()); // error
    }

    #[background] // error
    fn second() {
        given(step());
    }

    #[scenario]
    fn anything() {
        then(step());
    }
}

#[story(each())] // error
fn no_values() {
    when(step());
    then(step());
}

#[story(each(one = 1_u8, two = 2))] // error
fn values_that_are_no_state() {
    when(step());
    then(step());
}

#[scenario]
fn an_untyped_closure() {
    when(step());
    then("it holds", |world| drop(world)); // error
}

#[scenario]
fn a_closure_with_an_argument() {
    when(step());
    then("it holds", |_count: u32| {}); // error
}

#[scenario]
fn a_closure_that_only_compares() {
    when(step());
    then("it holds", || 1 == 2); // error
}

#[scenario]
fn a_closure_that_drops_a_result() {
    when("it is read", || "x".parse::<u16>()); // error
    then("it is not written yet", || todo!());
}

#[scenario]
fn an_awaited_step() {
    when(step().await); // error
    then(step());
}

#[scenario]
fn no_duration() {
    when(step());
    then(within("soon", step())); // error
}

fn main() {}
