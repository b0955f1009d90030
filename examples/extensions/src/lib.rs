//! A short extension of each kind. The repository's `tests/extensions/main.rs` puts them in configurations.

mod json_reporter;
mod listing;
mod narratives;
mod quarantine;
mod retry;
mod tally;
mod text_reporter;
mod timing;
mod upper_case;
mod withdrawals;

pub use json_reporter::JsonReporter;
pub use listing::listing;
pub use narratives::Narratives;
pub use quarantine::Quarantine;
pub use retry::Retry;
pub use tally::Tally;
pub use text_reporter::TextReporter;
pub use timing::Timing;
pub use upper_case::UpperCase;
pub use withdrawals::Withdrawals;
