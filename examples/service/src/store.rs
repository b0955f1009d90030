//! Where shows and bookings are kept.

mod memory;
mod postgres;

pub use memory::Memory;
pub use postgres::Postgres;
use serde::Serialize;

pub trait Store: Send + Sync + 'static {
    /// Every show, in the order of their names' bytes.
    fn shows(&self) -> impl Future<Output = Result<Vec<Show>>> + Send;
    fn add_show(&self, name: &str, seats: i32) -> impl Future<Output = Result<()>> + Send;
    fn book(
        &self,
        show: &str,
        customer: &str,
        seats: i32,
    ) -> impl Future<Output = Result<()>> + Send;
    fn cancel(&self, show: &str, customer: &str) -> impl Future<Output = Result<()>> + Send;
}

#[derive(Serialize)]
pub struct Show {
    pub name: String,
    pub seats_left: i32,
}

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no such show")]
    NoSuchShow,
    #[error("there is no such booking")]
    NoSuchBooking,
    #[error("the show is already on sale")]
    AlreadyOnSale,
    #[error("the customer already has a booking")]
    AlreadyBooked,
    #[error("too few seats are left")]
    TooFewSeats,
    // The driver's own text is only "db error". What the server said is its source.
    #[error("{}", std::error::Error::source(.0).unwrap_or(.0))]
    Database(#[from] tokio_postgres::Error),
    #[error(transparent)]
    Pool(#[from] deadpool_postgres::PoolError),
}
