//! What the cash machine does for its customers. Each file shows one way to write a story.

mod cards;
mod notes;
mod transfers;
mod withdrawals;

const PIN: u16 = 4921;
