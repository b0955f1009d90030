//! The manual, with a module for each page.
//!
//! The [front page](crate#documentation) lists the pages by topic. A path such as `examples/atm` is in the repository.

// Each page in docs/ has a module here, named after its path with `_` for `-` and `/`. Pages link to each other as
// `[text](other-page.md#heading)`. An example with a scenario is marked `test_harness`: without it rustdoc drops every
// `#[test]` unchecked.

// In a page, `[not]` is text. tests/manual_links.rs checks the real links, with their anchors.
#![allow(rustdoc::broken_intra_doc_links)]

#[cfg(not(doctest))]
macro_rules! page {
    ($path:literal) => {
        bdd_macros::page!($path)
    };
}

// Doctests follow no links, so they take each page as it is and need no feature.
#[cfg(doctest)]
macro_rules! page {
    ($path:literal) => {
        include_str!(concat!("../", $path))
    };
}

#[doc = page!("docs/tutorial.md")]
pub mod tutorial {}

#[doc = page!("docs/order-rules.md")]
pub mod order_rules {}

#[doc = page!("docs/writing-stories.md")]
pub mod writing_stories {}

#[doc = page!("docs/composing.md")]
pub mod composing {}

#[doc = page!("docs/tables.md")]
pub mod tables {}

#[doc = page!("docs/extending.md")]
pub mod extending {}

#[doc = page!("docs/state-and-hooks.md")]
pub mod state_and_hooks {}

#[doc = page!("docs/running.md")]
pub mod running {}

#[cfg(all(feature = "tokio", feature = "tracing"))]
#[doc = page!("docs/services.md")]
pub mod services {}

#[doc = page!("docs/faults.md")]
pub mod faults {}

#[doc = page!("docs/reports.md")]
pub mod reports {}

#[doc = page!("docs/compatibility.md")]
pub mod compatibility {}

#[cfg(feature = "documents")]
#[doc = page!("docs/documents.md")]
pub mod documents {}

#[cfg(feature = "commands")]
#[doc = page!("docs/command-steps.md")]
pub mod command_steps {}

#[doc = page!("docs/command-safety.md")]
pub mod command_safety {}

#[doc = page!("docs/formats.md")]
pub mod formats {}

#[cfg(feature = "documents")]
#[doc = page!("docs/matching.md")]
pub mod matching {}

#[cfg(feature = "documents")]
#[doc = page!("docs/from-cucumber.md")]
pub mod from_cucumber {}

#[doc = page!("docs/editors.md")]
pub mod editors {}

#[doc = page!("docs/architecture.md")]
pub mod architecture {}

#[doc = page!("docs/ci.md")]
pub mod ci {}

#[doc = page!("docs/command/inspecting.md")]
pub mod command_inspecting {}

#[doc = page!("docs/command/results.md")]
pub mod command_results {}

#[doc = page!("docs/command/selecting.md")]
pub mod command_selecting {}

#[doc = page!("docs/command/tour.md")]
pub mod command_tour {}

#[doc = page!("docs/comparison.md")]
pub mod comparison {}

#[doc = page!("docs/performance.md")]
pub mod performance {}
