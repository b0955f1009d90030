//! `bdd` in other people's crates: each test writes a small package and runs Cargo on it.

mod documents;
mod executors;
mod journal;
mod libraries;
mod lints;
mod manual;
#[path = "../support/package.rs"]
mod package;
mod placement;
mod runners;
#[path = "../support/mod.rs"]
mod support;
