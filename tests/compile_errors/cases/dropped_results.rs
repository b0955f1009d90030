use bdd::prelude::*;

fn pay() -> Result<(), String> {
    Err("declined".to_owned())
}

async fn check() {}

#[scenario]
async fn results_and_futures() {
    #[when("Ann pays")]
    pay(); // error
    #[and("she pays twice more")]
    for _ in 0..2 {
        pay(); // error
    }
    #[then("the tables are the same")]
    Table::new([["a"]]).compare(&Table::new([["b"]])); // error
    #[and("it is checked")]
    check(); // error
    #[and("each is small")]
    [1, 2].iter().map(|number| assert!(*number < 2)); // error
}

fn main() {}
