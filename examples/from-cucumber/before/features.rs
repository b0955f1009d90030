use std::collections::HashMap;
use std::convert::Infallible;
use std::str::FromStr;

use cucumber::gherkin::Step;
use cucumber::{Parameter, World, given, then, when};

#[derive(Debug, Default, World)]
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
fn menu(cafe: &mut Cafe, step: &Step) {
    for row in &step.table.as_ref().unwrap().rows[1..] {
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
fn receipt(cafe: &mut Cafe, step: &Step) {
    let lines: Vec<_> = cafe
        .orders
        .iter()
        .map(|(drink, cents)| format!("{drink} {cents}"))
        .collect();
    assert_eq!(lines.join("\n"), step.docstring.as_ref().unwrap().trim());
}

fn main() {
    let cucumber = Cafe::cucumber()
        .fail_on_skipped()
        .before(|_, _, scenario, cafe| {
            cafe.half_price = scenario.tags.iter().any(|tag| tag == "happy-hour");
            Box::pin(async {})
        });
    futures::executor::block_on(cucumber.run_and_exit("../tests/features"));
}
