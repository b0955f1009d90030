//! The options of a run, which every front end offers.

use std::num::NonZero;
use std::thread;

use bdd_reports::TagLink;
use bdd_runtime::TagExpression;

use super::{Row, Table, Takes};
use crate::Config;
use crate::suite::{Order, Shard};

#[derive(Clone, Debug, Default)]
pub struct RunFlags {
    /// What all of the `--tags` match together.
    pub(crate) tags: Option<TagExpression>,
    pub reports: Vec<String>,
    tag_links: Vec<TagLink>,
    retry: Option<u32>,
    pub fail_fast: bool,
    pub order: Order,
    pub shard: Option<Shard>,
    pub strict: bool,
    pub dry_run: bool,
    /// `None` is one for each core.
    pub(crate) threads: Option<NonZero<usize>>,
    /// `None` leaves it to the terminal.
    pub colour: Option<bool>,
}

impl RunFlags {
    pub const TABLE: Table<Self> = Table {
        title: "Options",
        rows: &[
            Row::value(
                &["--tags"],
                Takes::Value("EXPRESSION"),
                "Run what matches, as in \"@smoke and not @slow\"",
                Self::add_tags,
            ),
            Row::value(
                &["--report"],
                Takes::Value("NAME[:PATH]"),
                "Write this report; may be repeated",
                |flags, list| {
                    flags.reports.push(list.to_owned());
                    Ok(())
                },
            ),
            Row::value(
                &["--tag-link"],
                Takes::Value("PREFIX=URL"),
                "Link such tags in reports; {} is the rest of the tag",
                |flags, link| {
                    flags.tag_links.push(link.parse()?);
                    Ok(())
                },
            ),
            Row::value(
                &["--retry"],
                Takes::Value("N"),
                "Give a failed scenario N more attempts",
                |flags, count| {
                    flags.retry = Some(count.parse().map_err(|_| "write a whole number")?);
                    Ok(())
                },
            ),
            Row::switch(
                &["--fail-fast"],
                "Start no scenario after one has failed",
                |flags| flags.fail_fast = true,
            ),
            Row::value(
                &["--order"],
                Takes::Value("defined|reverse|random[:SEED]"),
                "The order that scenarios start in",
                |flags, order| {
                    flags.order = order.parse()?;
                    Ok(())
                },
            ),
            Row::value(
                &["--shard"],
                Takes::Value("I/N"),
                "Run the Ith of N equal parts, counted from 1",
                |flags, shard| {
                    flags.shard = Some(shard.parse()?);
                    Ok(())
                },
            ),
            Row::switch(
                &["--strict"],
                "Apply the order rules to documents",
                |flags| flags.strict = true,
            ),
            Row::switch(
                &["--dry-run"],
                "Check every step's definition, and run nothing",
                |flags| flags.dry_run = true,
            ),
            Row::value(
                &["--test-threads"],
                Takes::Value("N"),
                "Run N scenarios at a time; by default one a core, and more while they wait",
                Self::set_threads,
            ),
            Row::value(
                &["--color"],
                Takes::OneOf(&["auto", "always", "never"]),
                "Whether the output has colour",
                |flags, when| {
                    flags.colour = (when != "auto").then_some(when == "always");
                    Ok(())
                },
            ),
        ],
    };

    fn add_tags(&mut self, text: &str) -> Result<(), bdd_runtime::Error> {
        let expression: TagExpression = text.parse()?;
        // An empty expression matches everything. Any other displays with all of its parentheses.
        if expression != TagExpression::default() {
            self.tags = Some(match &self.tags {
                Some(earlier) => format!("{earlier} and {expression}").parse()?,
                None => expression,
            });
        }
        Ok(())
    }

    pub(crate) fn set_threads(&mut self, count: &str) -> Result<(), bdd_runtime::Error> {
        self.threads = Some(count.parse().map_err(|_| "write a whole number above 0")?);
        Ok(())
    }

    /// How many threads share this many pieces of work.
    pub(crate) fn threads_for(&self, pieces: usize) -> usize {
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
    pub fn apply(&self, config: &mut Config) {
        if !self.reports.is_empty() {
            config.reports.replace(&self.reports.join(","));
        }
        for link in &self.tag_links {
            config.reports.link_tags(link.clone());
        }
        if let Some(tags) = &self.tags {
            config.tags = tags.clone();
        }
        if let Some(retry) = self.retry {
            config.retry = retry;
        }
    }
}
