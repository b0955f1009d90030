//! Steps that test command-line programs. Depend on `bdd-story` with its `commands` feature, or install `bdd`.

mod settings;

pub use settings::Settings;
