//! Whatever user code or the machine does, there is no false green, no hang, and no finished result is lost.

#![forbid(unsafe_code)]

mod code;
mod extensions;
mod machine;
#[path = "../runner/src/misdeeds.rs"]
mod misdeeds;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/target.rs"]
mod target;
