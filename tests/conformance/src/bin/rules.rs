use bdd::prelude::*;

bdd::main!(".");

#[derive(Default)]
struct Shop {
    cents: u32,
    bars: u32,
    sold: bool,
}

#[given("the customer has {int} cents")]
fn the_customer_has_cents(shop: &mut Shop, cents: u32) {
    shop.cents = cents;
}

#[given("there are chocolate bars in stock")]
fn there_are_chocolate_bars_in_stock(shop: &mut Shop) {
    shop.bars = 1;
}

#[given("there are no chocolate bars in stock")]
fn there_are_no_chocolate_bars_in_stock(shop: &mut Shop) {
    shop.bars = 0;
}

#[when("the customer tries to buy a {int} cent chocolate bar")]
fn the_customer_tries_to_buy(shop: &mut Shop, price: u32) {
    shop.sold = shop.cents >= price && shop.bars > 0;
}

#[then("the sale should not happen")]
fn the_sale_should_not_happen(shop: &Shop) {
    assert!(!shop.sold);
}

#[then("the sale should happen")]
fn the_sale_should_happen(shop: &Shop) {
    assert!(shop.sold);
}
