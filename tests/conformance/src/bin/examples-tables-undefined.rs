use bdd::prelude::*;

bdd::main!(".");

#[derive(Default)]
struct Basket {
    cucumbers: i32,
}

#[given("there are {int} cucumbers")]
fn there_are_cucumbers(basket: &mut Basket, count: i32) {
    basket.cucumbers = count;
}

#[when("I eat {int} cucumbers")]
fn i_eat_cucumbers(basket: &mut Basket, count: i32) {
    basket.cucumbers -= count;
}

#[then("I should have {int} cucumbers")]
fn i_should_have_cucumbers(basket: &Basket, count: i32) {
    assert_eq!(basket.cucumbers, count);
}
