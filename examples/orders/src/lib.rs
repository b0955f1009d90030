//! A shop whose orders are drafted, paid and shipped. Its story is `tests/ordering.rs`.
//!
//! Prices are whole units of one currency.

mod error;
mod shop;
mod store;

pub use error::Error;
pub use shop::{OrderId, Shop, Status};
pub use store::{FolderStore, MemoryStore, Store};
