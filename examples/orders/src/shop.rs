use std::collections::HashMap;

use crate::{Error, Store};

/// The number of an order.
pub type OrderId = u32;

/// The stages of an order's life, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Draft,
    Paid,
    Shipped,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Draft => "draft",
            Self::Paid => "paid",
            Self::Shipped => "shipped",
        }
    }
}

/// It is stored as its status and its total: `paid 12`.
struct Order {
    status: Status,
    total: u64,
}

impl Order {
    fn parse(text: &str) -> Option<Self> {
        let (name, total) = text.split_once(' ')?;
        let status = [Status::Draft, Status::Paid, Status::Shipped]
            .into_iter()
            .find(|status| status.name() == name)?;
        let total = total.parse().ok()?;
        Some(Self { status, total })
    }
}

/// A price list, and the orders in a store.
pub struct Shop {
    prices: HashMap<String, u32>,
    store: Box<dyn Store>,
}

impl Shop {
    /// A shop that sells nothing yet.
    pub fn new(store: impl Store + 'static) -> Self {
        Self {
            prices: HashMap::new(),
            store: Box::new(store),
        }
    }

    /// Puts an item on sale.
    pub fn sell(&mut self, item: &str, price: u32) {
        self.prices.insert(item.to_owned(), price);
    }

    /// Starts an empty draft, under the first number that is free.
    pub fn start_order(&mut self) -> Result<OrderId, Error> {
        let mut id = 1;
        while self.store.load(id)?.is_some() {
            id += 1;
        }
        self.save(id, Status::Draft, 0)?;
        Ok(id)
    }

    /// Adds an item to a draft.
    pub fn add(&mut self, id: OrderId, item: &str) -> Result<(), Error> {
        let total = self.total_at(id, Status::Draft)?;
        let Some(&price) = self.prices.get(item) else {
            return Err(Error::NotSold(item.to_owned()));
        };
        self.save(id, Status::Draft, total + u64::from(price))
    }

    /// Pays for a draft, and returns what was charged.
    pub fn pay(&mut self, id: OrderId) -> Result<u64, Error> {
        let total = self.total_at(id, Status::Draft)?;
        if total == 0 {
            return Err(Error::NothingToPay);
        }
        self.save(id, Status::Paid, total)?;
        Ok(total)
    }

    /// Ships an order that was paid.
    pub fn ship(&mut self, id: OrderId) -> Result<(), Error> {
        let total = self.total_at(id, Status::Paid)?;
        self.save(id, Status::Shipped, total)
    }

    /// How far an order has come.
    pub fn status(&self, id: OrderId) -> Result<Status, Error> {
        Ok(self.load(id)?.status)
    }

    /// The total of an order, which must have this status.
    fn total_at(&self, id: OrderId, status: Status) -> Result<u64, Error> {
        let order = self.load(id)?;
        if order.status != status {
            return Err(Error::WrongStatus(order.status));
        }
        Ok(order.total)
    }

    fn load(&self, id: OrderId) -> Result<Order, Error> {
        let text = self.store.load(id)?;
        text.as_deref()
            .and_then(Order::parse)
            .ok_or(Error::Unreadable(id))
    }

    fn save(&mut self, id: OrderId, status: Status, total: u64) -> Result<(), Error> {
        let text = format!("{} {total}", status.name());
        Ok(self.store.save(id, &text)?)
    }
}
