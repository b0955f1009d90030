//! Runs documents and scenarios in code.
//!
//! The core knows no command line: [`Suite::find`] discovers and selects, and [`Suite::run`] runs.
//! [`flags`] and [`Settings`] are what its front ends share, and [`libtest`] is that of `bdd::main!`.

mod discover;
pub mod flags;
pub mod libtest;
mod names;
mod order;
mod pool;
mod refusal;
mod screen;
mod select;
mod settings;
mod stories;
mod suite;
mod test;

pub use bdd_runtime::console::plain;
pub use discover::Roots;
pub use order::{Order, Shard};
pub use pool::{Ending, Observer};
pub use refusal::Refusal;
pub use screen::Screen;
pub use select::{Ignored, Selection, read_rerun_file, without_lines};
pub use settings::Settings;
pub use stories::Stories;
pub use suite::Suite;
pub use test::Test;
