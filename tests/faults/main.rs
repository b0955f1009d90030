//! Whatever user code or the machine does, there is no false green, no hang, and no finished result is lost.

mod code;
mod extensions;
mod machine;
mod whole_run;
