//! Steps that test command-line programs. Depend on `bdd-story` with its `commands` feature, or install `bdd`.

mod compare;
pub mod folder;
pub mod grammar;
pub mod process;
mod replace;
mod settings;
mod steps;
pub mod update;
pub mod words;

pub use settings::Settings;
pub use steps::{Commands, Error, install, settings};
