use bdd::prelude::*;

bdd::main!(".");

#[derive(Default)]
struct Basket {
    cucumbers: i32,
    friends: i32,
}

/// The messages hold the text of a failure, so it is worded as Node.js words it.
fn assert_equal(actual: i32, expected: i32) {
    assert!(
        actual == expected,
        "Expected values to be strictly equal:\n\n{actual} !== {expected}\n"
    );
}

#[given("there are {int} cucumbers")]
fn there_are_cucumbers(basket: &mut Basket, count: i32) {
    basket.cucumbers = count;
}

#[given("there are {int} friends")]
fn there_are_friends(basket: &mut Basket, count: i32) {
    basket.friends = count;
}

#[when("I eat {int} cucumbers")]
fn i_eat_cucumbers(basket: &mut Basket, count: i32) {
    basket.cucumbers -= count;
}

#[then("I should have {int} cucumbers")]
fn i_should_have_cucumbers(basket: &Basket, count: i32) {
    assert_equal(basket.cucumbers, count);
}

#[then("each person can eat {int} cucumbers")]
fn each_person_can_eat_cucumbers(basket: &Basket, share: i32) {
    assert_equal(basket.cucumbers / (1 + basket.friends), share);
}
