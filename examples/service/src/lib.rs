//! A box office: it puts shows on sale, and books and cancels seats. Nothing here knows about the tests.

mod api;
pub mod store;

pub use api::router;
