//! Extensions, as their author sees them run.
//!
//! A configuration holds for a whole binary, so each test starts this binary again and names the extensions to add.

mod builder;
mod examples;
mod faults;
mod formatters;
mod pipeline;
mod stories;

use std::env;
use std::path::PathBuf;

use bdd::{Config, Error};
use extensions::{JsonReporter, Narratives, Quarantine, Retry, TextReporter, Timing, UpperCase};
use support::Launch;

#[bdd::configure]
fn setup(config: &mut Config) -> Result<(), Error> {
    for name in env::var("EXTENSIONS")
        .unwrap_or_default()
        .split_whitespace()
    {
        match name {
            "no-console" => config.remove_processor("console"),
            "text" => config.processor(TextReporter),
            "json" => config.processor(JsonReporter(env::var("JSON_FILE")?.into())),
            "retry" => config.step_executor(Retry(2)),
            "timing" => config.step_executor(Timing),
            "upper-case" => config.humanizer(UpperCase),
            "narratives" => {
                config.story_source(Narratives("tests/extensions/data/narratives.txt".into()))
            }
            "quarantine" => config.processor(Quarantine("@known_bug")),
            "tally" => config.formatter("tally", |_| Ok(extensions::Tally::default())),
            "listing" => config.formatter("listing", extensions::listing),
            _ if pipeline::add(name, config) => continue,
            _ => {
                faults::add(name, config)?;
                continue;
            }
        };
    }
    Ok(())
}

/// A run of these tests with these extensions.
fn with(extensions: &str, tests: &[&str]) -> Launch {
    Launch::exact(tests).env("EXTENSIONS", extensions)
}

/// A path that no other test or run uses.
fn scratch(name: &str) -> PathBuf {
    support::scratch_folder().join(format!("{}-{name}", std::process::id()))
}
