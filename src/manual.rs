//! The pages of the manual, so that their examples run as doctests.
//!
//! An example with a scenario is marked `test_harness`: without it rustdoc drops every `#[test]` unchecked.

#[doc = include_str!("../docs/order-rules.md")]
mod order_rules {}

#[doc = include_str!("../docs/writing-stories.md")]
mod writing_stories {}

#[doc = include_str!("../docs/composing.md")]
mod composing {}

#[doc = include_str!("../docs/tables.md")]
mod tables {}

#[doc = include_str!("../docs/extending.md")]
mod extending {}

#[doc = include_str!("../docs/state-and-hooks.md")]
mod state_and_hooks {}

#[doc = include_str!("../docs/running.md")]
mod running {}

#[cfg(all(feature = "tokio", feature = "tracing"))]
#[doc = include_str!("../docs/services.md")]
mod services {}

#[doc = include_str!("../docs/faults.md")]
mod faults {}

#[doc = include_str!("../docs/reports.md")]
mod reports {}

#[doc = include_str!("../docs/formatters.md")]
mod formatters {}

#[doc = include_str!("../docs/compatibility.md")]
mod compatibility {}

#[cfg(feature = "documents")]
#[doc = include_str!("../docs/documents.md")]
mod documents {}

#[cfg(feature = "commands")]
#[doc = include_str!("../docs/command-steps.md")]
mod command_steps {}

#[doc = include_str!("../docs/command-safety.md")]
mod command_safety {}

#[doc = include_str!("../docs/formats.md")]
mod formats {}

#[cfg(feature = "documents")]
#[doc = include_str!("../docs/matching.md")]
mod matching {}

#[cfg(feature = "documents")]
#[doc = include_str!("../docs/from-cucumber.md")]
mod from_cucumber {}

#[doc = include_str!("../docs/editors.md")]
mod editors {}

#[doc = include_str!("../docs/architecture.md")]
mod architecture {}

#[doc = include_str!("../docs/ci.md")]
mod ci {}
