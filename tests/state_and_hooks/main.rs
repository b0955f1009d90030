//! What surrounds a scenario's steps: hooks, constructed and shared state, example rows and the async runtime.

#![forbid(unsafe_code)]

mod asynchronous;
mod constructors;
mod events;
mod examples;
mod hooks;
mod named;
mod running_scenario;
mod shared;
