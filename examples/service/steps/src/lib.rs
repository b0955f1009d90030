//! The box office's steps, for scenarios in code and in Gherkin alike.
//!
//! A step that takes `&App` gets a running service of the scenario's own. Each state is made from those before it:
//! [`Backend`] and the shared `Cluster`, then `Storage`, then [`App`].

mod app;
mod client;
mod steps;
mod storage;

pub use app::App;
pub use client::{Client, Reply, Show};
pub use steps::*;
pub use storage::Backend;
