//! A cash machine and the accounts behind it. Its stories are in `tests/stories`.
//!
//! Amounts are whole units of one currency.

mod account;
mod machine;
mod notes;
mod refusal;

pub use account::Account;
pub use machine::Atm;
pub use notes::Notes;
pub use refusal::Refusal;
