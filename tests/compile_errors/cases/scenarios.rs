use bdd::prelude::*;

#[given]
fn a_lamp() {}

#[then]
fn it_shines() {}

#[scenario]
#[should_panic] // error
fn expects_a_panic() {
    given(a_lamp());
    then(it_shines());
}

#[scenario]
#[tokio::test] // error
async fn another_test_attribute() {
    given(a_lamp());
    then(it_shines());
}

#[scenario]
#[tokio::test(start_paused = true)] // error
async fn a_paused_test() {
    given(a_lamp());
    then(it_shines());
}

#[scenario]
#[sqlx::test] // error
async fn a_database_test() {
    given(a_lamp());
    then(it_shines());
}

#[scenario(keep_goin)] // error
fn unknown_option() {
    given(a_lamp());
    then(it_shines());
}

#[scenario(any_order, any_order)] // error
fn repeated_option() {
    given(a_lamp());
    then(it_shines());
}

#[scenario]
fn parameter_without_an_example(_watts: u32) { // error
    given(a_lamp());
    then(it_shines());
}

#[scenario]
fn marker_without_text() {
    #[given] // error
    let lit = true;
    #[then("it shines")]
    assert!(lit);
}

#[scenario]
fn nested_marker() {
    #[given("a lamp")]
    let lit = true;
    #[then("it shines")]
    if lit {
        #[and("it is warm")] // error
        assert!(lit);
    }
}

#[scenario]
fn returns_a_bool() -> bool { // error
    #[given("a lamp")]
    let lit = true;
    #[then("it shines")]
    let shines = lit;
    shines
}

#[scenario] // error
struct NoFunction;

#[example(count = 1)] // error
#[scenario]
#[example(count = 2)]
fn example_on_top(count: u8) {
    #[given("a count")]
    let copy = count;
    #[then("it is kept")]
    assert_eq!(copy, count);
}

#[scenario]
fn calls_and_markers() {
    given(a_step()); // error
    #[then("it holds")]
    assert!(true);
}

fn main() {}
