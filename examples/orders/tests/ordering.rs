//! An order's life. Each stage is a type, so a scenario that skips one or goes back does not compile.

use std::io;

use bdd::prelude::*;
use orders::{Error, FolderStore, MemoryStore, OrderId, Shop, Status};
use tempfile::TempDir;

#[derive(State)]
enum Storage {
    Memory,
    Folder,
}

#[derive(State)]
#[state(new = App::open)]
struct App {
    shop: Shop,
    /// Dropping it removes the folder.
    _folder: Option<TempDir>,
}

impl App {
    fn open(storage: &Storage) -> io::Result<Self> {
        Ok(match storage {
            Storage::Memory => Self {
                shop: Shop::new(MemoryStore::default()),
                _folder: None,
            },
            Storage::Folder => {
                let folder = TempDir::new()?;
                Self {
                    shop: Shop::new(FolderStore(folder.path().to_owned())),
                    _folder: Some(folder),
                }
            }
        })
    }
}

#[derive(State)]
struct Draft(OrderId);

#[derive(State)]
struct Paid {
    id: OrderId,
    charged: u64,
}

#[derive(State)]
struct Shipped(OrderId);

#[given("the shop sells {item} at {price}")]
fn the_shop_sells(app: &mut App, item: &str, price: u32) {
    app.shop.sell(item, price);
}

// It needs no state of `the_shop_sells`, so only `after` can put the two in order.
#[given("an empty order", after(the_shop_sells))]
fn an_empty_order(app: &mut App) -> Result<Draft, Error> {
    app.shop.start_order().map(Draft)
}

#[when("the customer adds {item}")]
fn adds(app: &mut App, order: &Draft, item: &str) -> Result<(), Error> {
    app.shop.add(order.0, item)
}

#[when("the customer pays")]
fn pays(app: &mut App, #[take] order: Draft) -> Result<Paid, Error> {
    let id = order.0;
    let charged = app.shop.pay(id)?;
    Ok(Paid { id, charged })
}

#[when]
fn the_order_is_shipped(app: &mut App, #[take] order: Paid) -> Result<Shipped, Error> {
    app.shop.ship(order.id)?;
    Ok(Shipped(order.id))
}

#[then]
fn the_customer_is_charged(order: &Paid, amount: u64) {
    assert_eq!(order.charged, amount);
}

#[then("the customer is told \"{message}\"")]
fn is_told(failure: &Failure, message: &str) {
    assert_eq!(failure.to_string(), message);
}

// A composite. The compiler sees that it leaves a `Paid`, and no `Draft`.
#[given("the customer has bought {item}")]
fn has_bought(item: &str) {
    given(an_empty_order());
    when(adds(item));
    and(pays());
}

#[story(
    as_a = "customer",
    i_want = "to pay for my order once it is complete",
    so_that = "I get what I paid for",
    each(memory = Storage::Memory, folder = Storage::Folder)
)]
mod place_an_order {
    use super::*;

    #[background]
    fn a_price_list() {
        given(the_shop_sells("tea", 4));
        and(the_shop_sells("cake", 6));
    }

    #[scenario]
    fn every_item_is_charged() {
        given(an_empty_order());
        when(adds("tea"));
        and(adds("cake"));
        and(pays());
        then(the_customer_is_charged(10));
    }

    #[scenario]
    fn a_paid_order_is_shipped() {
        given(has_bought("tea"));
        when(the_order_is_shipped());
        then("the shop says so", |app: &App, order: &Shipped| {
            assert_eq!(app.shop.status(order.0).unwrap(), Status::Shipped);
        });
    }

    #[scenario]
    fn an_unknown_item_is_refused() {
        given(an_empty_order());
        when(fails(adds("coffee")));
        then(is_told("the shop does not sell coffee"));
    }

    #[scenario]
    fn an_empty_order_cannot_be_paid() {
        given(an_empty_order());
        when(fails(pays()));
        then(is_told("there is nothing to pay"));
    }

    /// `adds` would not compile here, so this goes around the steps to test the shop's own check.
    #[scenario]
    fn a_paid_order_cannot_be_changed() {
        given(has_bought("tea"));
        when(fails(
            "an old page adds cake",
            |app: &mut App, order: &Paid| -> Result<(), Error> { app.shop.add(order.id, "cake") },
        ));
        then(is_told("the order's status is paid"));
    }
}
