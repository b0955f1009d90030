//! A run with every kind of result, and with text that must stay text.

#![allow(unreachable_code, reason = "some steps always stop their scenario")]

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use bdd::prelude::*;
use support::{Launch, Run};

/// Markup, control characters and the ends of things.
pub const HOSTILE: &str = "<b>&amp;\"'</script><!-- ]]> `a|b` *c* [d](e) \u{1b}[31m\u{0}\u{fffe} é";

/// A PNG of one red pixel.
pub const PIXEL: &[u8] =
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0\x90wS\xde\
    \0\0\0\x0cIDATx\x9cc\xf8\xcf\xc0\0\0\x03\x01\x01\0\xc9\xfe\x92\xef\0\0\0\0IEND\xaeB`\x82";

/// An empty folder for one test.
pub fn folder(test: &str) -> PathBuf {
    support::folder(&format!("reports/{test}"))
}

/// Runs the scenarios whose names hold `filter`, and writes only the report `name`, to `path`.
pub fn report(filter: &str, name: &str, path: &Path) -> Run {
    Launch::new()
        .args(&["--ignored", filter])
        .env("BDD_REPORT", format!("none,{name}:{}", path.display()))
        .run()
}

#[derive(Default)]
struct Basket(Vec<u32>);

#[given("a basket with an item at {price}")]
fn a_basket(basket: &mut Basket, price: u32) {
    basket.0.push(price);
}

#[given]
fn a_basket_with(basket: &mut Basket, items: Table) -> Result<(), bdd::TableError> {
    basket.0 = items.read(|row| row.get("price"))?;
    Ok(())
}

#[when("an item at {price} is added")]
fn adds(basket: &mut Basket, price: u32) {
    basket.0.push(price);
}

#[then("the total is {total}")]
fn the_total_is(basket: &Basket, total: u32) {
    assert_eq!(basket.0.iter().sum::<u32>(), total, "the total");
}

#[then]
fn nobody_uses_this() {}

#[after(tags = "@receipt")]
fn keep_the_receipt(outcome: Outcome) {
    bdd::log(format!("the scenario {outcome}"));
    bdd::attach("receipt.png", "image/png", PIXEL);
}

/// Prices include tax.
#[story(
    as_a = "shopper",
    i_want = "to see my total",
    so_that = "I know what I will pay",
    url = "https://example.com/stories/1",
    tags("basket")
)]
mod checkout {
    use super::*;

    #[scenario(tags("receipt"))]
    #[ignore = "fixture"]
    fn two_items() {
        given(a_basket_with(Table::new([["name", "price"], ["tea", "3"]])));
        when(adds(4));
        then(the_total_is(7));
    }

    #[scenario]
    #[ignore = "fixture"]
    fn a_wrong_total() {
        given(a_basket(3));
        then(the_total_is(4));
        and(the_total_is(3));
    }

    #[scenario("Adding {second} to {first}")]
    #[example(first = 1, second = 2, total = 3)]
    #[example(first = 2, second = 2, total = 5)]
    #[ignore = "fixture"]
    fn adding(first: u32, second: u32, total: u32) {
        given(a_basket(first));
        when(adds(second));
        then(the_total_is(total));
    }

    #[scenario]
    #[ignore = "fixture"]
    fn vouchers() {
        #[when("a voucher is used")]
        bdd::pending("vouchers are not built");
        #[then("the total falls")]
        unreachable!();
    }

    #[scenario]
    #[ignore = "fixture"]
    fn card_payment() {
        #[given("a card reader")]
        bdd::skip("no card reader");
        #[then("it beeps")]
        unreachable!();
    }

    #[scenario(retry = 1)]
    #[ignore = "fixture"]
    fn a_slow_till() {
        static AWAKE: AtomicBool = AtomicBool::new(false);
        #[when("the till is woken")]
        let awake = AWAKE.swap(true, Ordering::Relaxed);
        #[then("it answers")]
        assert!(awake, "no answer");
    }
}

#[story(title = "<i>Markup</i> & \u{1b}[1m", url = "javascript:alert(1)")]
mod markup {
    use super::*;

    #[when("{text} is typed")]
    fn types(text: &str) {
        bdd::log(text);
        bdd::attach(text, "text/html", text);
        bdd::attach("bytes", "text/plain", b"\xff\xfe\0");
    }

    #[then]
    fn it_is_refused() -> Result<(), &'static str> {
        Err(HOSTILE)
    }

    #[scenario("<img src=x onerror=alert(1)> \"]]>\u{7}")]
    #[ignore = "fixture"]
    fn hostile() {
        when(types(HOSTILE));
        then(it_is_refused());
    }
}

#[scenario]
#[ignore = "fixture"]
fn without_a_story() {
    given(a_basket(1));
    then(the_total_is(1));
}
