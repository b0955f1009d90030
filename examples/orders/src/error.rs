use std::{fmt, io};

use crate::{OrderId, Status};

/// Why the shop did not do what it was asked.
#[derive(Debug)]
pub enum Error {
    /// The shop does not sell this item.
    NotSold(String),
    /// The order costs nothing so far.
    NothingToPay,
    /// The order has not reached the stage for this, or is past it.
    WrongStatus(Status),
    /// The store does not have the order, or has something else under its number.
    Unreadable(OrderId),
    /// The store failed.
    Store(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotSold(item) => write!(f, "the shop does not sell {item}"),
            Self::NothingToPay => f.write_str("there is nothing to pay"),
            Self::WrongStatus(status) => write!(f, "the order's status is {}", status.name()),
            Self::Unreadable(id) => write!(f, "order {id} is missing or damaged"),
            Self::Store(error) => write!(f, "the store failed: {error}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Store(error)
    }
}
