use bdd::prelude::*;

#[derive(State)]
pub struct Basket(u32);

#[given("a basket of {count} apples")]
pub fn a_basket(count: u32) -> Basket {
    Basket(count)
}

#[when("{count} more go in")]
pub async fn more_go_in(basket: &mut Basket, count: u32) {
    basket.0 += count;
}

#[then("it holds {count} apples")]
pub fn it_holds(basket: &Basket, count: u32) {
    assert_eq!(basket.0, count);
}
