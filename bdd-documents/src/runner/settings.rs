//! The runner's own options, which every front end offers.

use std::num::NonZero;
use std::thread;

use bdd_reports::Reports;
use bdd_runtime::lean::Listed;
use bdd_runtime::{Config, TagExpression};

use super::flags::{Flag, Table, add, choose, set};
use super::{Order, Shard};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// A scenario must match each.
    pub tags: Vec<String>,
    pub reports: Vec<String>,
    pub retry: Option<u32>,
    pub fail_fast: bool,
    pub order: Order,
    pub shard: Option<Shard>,
    pub strict: bool,
    pub dry_run: bool,
    /// `None` is one for each core.
    pub threads: Option<NonZero<usize>>,
    /// `None` leaves it to the terminal.
    pub colour: Option<bool>,
    pub help: bool,
}

const COLOURS: &str = "auto|always|never";

impl Settings {
    pub const FLAGS: Table<Self> = Table {
        title: "Options",
        rows: &[
            (
                Flag::new(
                    &["--tags"],
                    "EXPRESSION",
                    "Run what matches, as in \"@smoke and not @slow\"",
                ),
                Self::add_tags,
            ),
            (
                Flag::new(
                    &["--report"],
                    "NAME[:PATH]",
                    "Write this report; may be repeated",
                ),
                |it, list| add(&mut it.reports, list),
            ),
            (
                Flag::new(&["--retry"], "N", "Give a failed scenario N more attempts"),
                |it, count| {
                    set(
                        &mut it.retry,
                        Some(count.parse().map_err(|_| "write a whole number")?),
                    )
                },
            ),
            (
                Flag::new(
                    &["--fail-fast"],
                    "",
                    "Start no scenario after one has failed",
                ),
                |it, _| set(&mut it.fail_fast, true),
            ),
            (
                Flag::new(
                    &["--order"],
                    "defined|reverse|random[:SEED]",
                    "The order that scenarios start in",
                ),
                |it, order| set(&mut it.order, order.parse()?),
            ),
            (
                Flag::new(
                    &["--shard"],
                    "I/N",
                    "Run the Ith of N equal parts, counted from 1",
                ),
                |it, shard| set(&mut it.shard, Some(shard.parse()?)),
            ),
            (
                Flag::new(&["--strict"], "", "Apply the order rules to documents"),
                |it, _| set(&mut it.strict, true),
            ),
            (
                Flag::new(
                    &["--dry-run"],
                    "",
                    "Check every step's definition, and run nothing",
                ),
                |it, _| set(&mut it.dry_run, true),
            ),
            (
                Flag::new(
                    &["--test-threads"],
                    "N",
                    "Run N scenarios at a time; by default one a core",
                ),
                Self::set_threads,
            ),
            (
                Flag::new(&["--color"], COLOURS, "Whether the output has colour"),
                |it, when| {
                    set(
                        &mut it.colour,
                        [None, Some(true), Some(false)][choose(COLOURS, when)?],
                    )
                },
            ),
            (
                Flag::new(&["-h", "--help"], "", "Show this help"),
                |it, _| set(&mut it.help, true),
            ),
        ],
    };

    fn add_tags(&mut self, expression: &str) -> Result<(), String> {
        let parsed = expression
            .parse::<TagExpression>()
            .map_err(|malformed| malformed.to_string())?;
        // Its parentheses are all shown, so that several can be joined. An empty one shows as nothing.
        self.tags
            .extend(Some(parsed.to_string()).filter(|shown| !shown.is_empty()));
        Ok(())
    }

    pub(super) fn set_threads(&mut self, count: &str) -> Result<(), String> {
        set(
            &mut self.threads,
            Some(count.parse().map_err(|_| "write a whole number above 0")?),
        )
    }

    /// How many threads share this many pieces of work.
    pub fn threads_for(&self, pieces: usize) -> usize {
        match pieces {
            0 | 1 => 1,
            _ => self
                .threads
                .or_else(|| thread::available_parallelism().ok())
                .map_or(1, NonZero::get)
                .min(pieces),
        }
    }

    /// Overrides what the configuration and the environment chose.
    pub fn configure(&self, config: &mut Config, reports: &mut Reports) -> Result<(), String> {
        if !self.reports.is_empty() {
            reports.replace(&self.reports.iter().joined(","));
        }
        if !self.tags.is_empty() {
            config.tags = self
                .tags
                .iter()
                .joined(" and ")
                .parse()
                .map_err(|malformed| format!("--tags: {malformed}"))?;
        }
        config.retry = self.retry.unwrap_or(config.retry);
        Ok(())
    }
}
