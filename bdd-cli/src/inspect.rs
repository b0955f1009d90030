//! The commands that answer a question, and run nothing.

use std::io::{self, Write};

use bdd_commands::grammar::{FORMS, HARMLESS, LEGEND, Reading, Step, keyword};
use bdd_runner::suite::Test;
use bdd_runner::{Environment, Screen};
use bdd_runtime::console::plain;

use crate::chosen::Chosen;
use crate::options::Options;
use crate::{Error, Exit};

fn choose(options: &Options, environment: Environment) -> Result<Chosen, Error> {
    let chosen = options.choose(&options.inspect(environment)?)?;
    let _ = io::stderr().write_all(chosen.omissions().as_bytes());
    Ok(chosen)
}

/// It starts with what selects the scenario on a command line.
fn heading(test: &Test) -> String {
    let (path, line) = test.place();
    let mut heading = format!("{path}:{line}: {}", test.title());
    for tag in test.tags().iter() {
        heading += &format!(" {tag}");
    }
    heading
}

pub fn list(options: &Options, environment: Environment) -> Result<String, Error> {
    let chosen = choose(options, environment)?;
    let listed = chosen
        .suite
        .tests
        .iter()
        .filter(|test| test.ignored.is_none());
    Ok(listed.map(|test| heading(test) + "\n").collect())
}

/// Explains what it can, and then fails if a step was not understood.
pub fn explain(
    options: &Options,
    environment: Environment,
    screen: &Screen,
) -> Result<Exit, Error> {
    let chosen = choose(options, environment)?;
    let mut scenarios = Vec::new();
    for test in &chosen.suite.tests {
        let mut text = heading(test) + "\n";
        for step in test
            .written()
            .map(|(_, pickle)| pickle.steps())
            .unwrap_or_default()
        {
            let reading = Step::of(&step, chosen.bbt)
                .read()
                .map_or("not understood".to_owned(), meaning);
            text += &format!("  {}{}\n    => {reading}\n", step.source.keyword, step.text);
        }
        scenarios.push(text);
    }
    screen.print(&plain(&scenarios.join("\n")));
    chosen.check_sentences().map(|()| Exit::Passed)
}

fn meaning(
    Reading {
        sentence, within, ..
    }: Reading,
) -> String {
    match within {
        Some(limit) => format!("{sentence}, tried again for up to {limit:?}"),
        None => sentence.to_string(),
    }
}

pub fn steps() -> String {
    let mut text = format!("{LEGEND}\n");
    for form in FORMS {
        let keywords: Vec<_> = form.roles.iter().map(|role| keyword(*role)).collect();
        text += &format!("\n{}: {}\n", keywords.join(", "), form.meaning);
        for wording in form.wordings {
            text += &format!("  {wording}\n");
        }
    }
    text += "\nAny other word makes a step undefined, but for these, which may stand anywhere:\n";
    for words in HARMLESS.chunks(14) {
        text += &format!("  {}\n", words.join(" "));
    }
    text
}

pub fn settings(options: &Options, mut environment: Environment) -> Result<String, Error> {
    environment.find_scratch()?;
    let runner = options.inspect(environment)?;
    let flags = &options.run;
    let commands = runner.commands.settings();
    let or_none = |text: String| {
        if text.is_empty() {
            "none".to_owned()
        } else {
            text
        }
    };
    let reports = match flags.reports.as_slice() {
        [] => runner.environment.parse("BDD_REPORT")?.unwrap_or_default(),
        chosen => chosen.join(","),
    };
    let temporary = || {
        format!(
            "a temporary folder for each scenario, in {}",
            std::env::temp_dir().display()
        )
    };
    let rows = [
        ("paths", or_none(options.paths().join(" "))),
        ("filters", or_none(options.filters.shown().join(" "))),
        ("tags", or_none(runner.tags.to_string())),
        (
            "shard",
            or_none(
                flags
                    .shard
                    .map(|shard| shard.to_string())
                    .unwrap_or_default(),
            ),
        ),
        ("order", flags.order.to_string()),
        (
            "test-threads",
            runner.threads(flags, usize::MAX).to_string(),
        ),
        (
            "exec-dir",
            commands
                .exec_dir
                .as_ref()
                .map_or_else(temporary, |folder| folder.display().to_string()),
        ),
        ("timeout", format!("{:?}", commands.timeout)),
        (
            "retry",
            runner.pipeline.defaults.retry.unwrap_or(0).to_string(),
        ),
        ("fail-fast", flags.fail_fast.to_string()),
        ("strict", flags.strict.to_string()),
        ("dry-run", flags.dry_run.to_string()),
        ("ignore-case", commands.ignore_case.to_string()),
        ("ignore-whitespace", commands.ignore_whitespace.to_string()),
        (
            "ignore-blank-lines",
            commands.ignore_blank_lines.to_string(),
        ),
        ("bbt", commands.bbt.to_string()),
        ("update", commands.update.to_string()),
        ("yes", commands.yes.to_string()),
        ("cleanup", commands.cleanup.to_string()),
        ("report", or_none(reports)),
        (
            "journal",
            or_none(
                runner
                    .environment
                    .scratch
                    .as_ref()
                    .map(|folder| folder.display().to_string())
                    .unwrap_or_default(),
            ),
        ),
    ];
    Ok(rows
        .map(|(name, value)| format!("{name}: {value}\n"))
        .concat())
}
