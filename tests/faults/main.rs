//! Whatever user code or the machine does, there is no false green, no hang, and no finished result is lost.

#![forbid(unsafe_code)]

mod code;
mod extensions;
mod machine;
