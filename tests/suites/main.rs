//! What a real suite needs: example rows, async code, hooks and constructed state.

#![forbid(unsafe_code)]

mod asynchronous;
mod constructors;
mod events;
mod examples;
mod hooks;
mod shared;
#[path = "../support/mod.rs"]
mod support;
