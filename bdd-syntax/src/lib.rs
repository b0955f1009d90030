//! The small grammars that both the macros and the runtime of `bdd` need.
//!
//! They live apart so that a mistake is judged by the same code at compile time and at run time.

pub mod duration;
pub mod order;
pub mod tags;
