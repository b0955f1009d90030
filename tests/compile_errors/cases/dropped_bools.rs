use bdd::prelude::*;

#[scenario]
fn bools() {
    #[given("a list")]
    let list = vec![Some(1)];
    #[then("it is empty")]
    list.is_empty(); // error
    #[and("it starts with nothing")]
    matches!(list[0], None); // error
    #[and("it is short")]
    let length = list.len();
    length < 1; // error
    #[but("no item is there")]
    for item in &list {
        item.is_none(); // error
    }
    list.contains(&None); // error
    #[and("it has no first")]
    match list.first() { // error
        Some(_) => false,
        None => true,
    };
}

#[scenario]
fn a_function_that_nothing_calls() {
    #[when("nothing happens")]
    let _ = ();
    #[then("one is two")] // error
    fn check() {
        assert_eq!(1, 2);
    }
    println!("done");
}

#[scenario]
fn only_an_item() {
    #[given("a limit")] // error
    const LIMIT: u8 = if true { 1 } else { 2 };
    #[then("it is kept")]
    assert_eq!(LIMIT, 1);
}

fn main() {}
