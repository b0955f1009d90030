//! The patterns that tie a document's step to its definition.

pub mod expression;
pub mod keys;
pub mod regex;
