//! Steps that test command-line programs. Depend on `bdd-story` with its `commands` feature, or install `bdd`.

mod compare;
mod folder;
pub mod grammar;
mod json;
mod process;
mod replace;
mod settings;
mod steps;
mod transcript;
mod update;
mod words;

pub use settings::{Project, Settings};
pub use steps::{CommandSteps, Commands, Error};
pub use update::Updated;
