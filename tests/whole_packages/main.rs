//! `bdd` in other people's crates: each test writes a small package and runs Cargo on it.

mod attributes;
mod documents;
mod executors;
mod journal;
mod libraries;
mod lints;
mod manual;
mod own_harness;
mod placement;
mod runners;
mod rust_analyzer;
mod tutorial;
