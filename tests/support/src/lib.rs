//! What the integration tests share: child processes, assertions on their output, and scratch packages.

mod files;
mod launch;
pub mod misdeeds;
mod package;
mod run;
mod target;

pub use files::{folder, scratch_folder, unique_folder, write};
pub use launch::{Launch, run};
pub use package::Package;
pub use run::Run;
pub use target::Target;
