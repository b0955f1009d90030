use std::collections::HashMap;
use std::convert::Infallible;
use std::str::FromStr;

use bdd::Parameter;
use bdd::prelude::*;

#[derive(Default)]
struct Cafe {
    menu: HashMap<String, u32>,
    orders: Vec<(String, u32)>,
    half_price: bool,
}

#[derive(Parameter)]
#[param(name = "size", regex = "small|large")]
struct Size {
    percent: u32,
}

impl FromStr for Size {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self {
            percent: if text == "large" { 150 } else { 100 },
        })
    }
}

#[given("the menu")]
fn menu(cafe: &mut Cafe, table: Table) {
    for row in &table.cells()[1..] {
        cafe.menu.insert(row[0].clone(), row[1].parse().unwrap());
    }
}

#[when(expr = "I order {int} {size} {word}")]
async fn order(cafe: &mut Cafe, count: u32, size: Size, drink: String) {
    let cents = count * cafe.menu[drink.trim_end_matches('s')] * size.percent / 100;
    cafe.orders
        .push((drink, if cafe.half_price { cents / 2 } else { cents }));
}

#[then(regex = r"^I owe (\d+) cents$")]
#[then(expr = "the bill is {int} cents")]
fn owe(cafe: &mut Cafe, cents: u32) {
    assert_eq!(cafe.orders.iter().map(|order| order.1).sum::<u32>(), cents);
}

#[then("the receipt reads")]
fn receipt(cafe: &mut Cafe, text: DocString) {
    let lines: Vec<_> = cafe
        .orders
        .iter()
        .map(|(drink, cents)| format!("{drink} {cents}"))
        .collect();
    assert_eq!(lines.join("\n"), text.content);
}

#[before(tags = "@happy-hour")]
fn happy_hour(cafe: &mut Cafe) {
    cafe.half_price = true;
}

bdd::main!("tests/features");
