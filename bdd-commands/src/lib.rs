//! Steps that test command-line programs. Depend on `bdd-story` with its `commands` feature, or install `bdd`.

pub mod folder;
pub mod process;
mod replace;
mod settings;
pub mod update;
pub mod words;

pub use settings::Settings;
