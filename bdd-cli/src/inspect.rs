//! The commands that answer a question, and run nothing.

use std::fmt::Write as _;

use bdd::__private::threads;
use bdd_commands::grammar::{FORMS, LEGEND, keyword, understand};
use bdd_documents::runner::flags::Arguments;
use bdd_documents::runner::{Screen, Test};
use bdd_runtime::Session;

use crate::chosen::Chosen;
use crate::options::Options;
use crate::{Error, Exit, cargo, show};

fn session(options: &Options) -> Result<&'static Session, Error> {
    options.launch().inspect().map_err(Error::Configuration)
}

fn choose(arguments: &Arguments) -> Result<Chosen, Error> {
    let options = Options::with_paths(arguments)?;
    let chosen = options.choose(session(&options)?)?;
    Screen::new(true).print(&chosen.omissions());
    Ok(chosen)
}

/// It starts with what selects the scenario on a command line.
fn heading(test: &Test) -> String {
    let (path, line) = test.place();
    let mut heading = format!("{path}:{line}: {}", test.title());
    test.tags()
        .iter()
        .for_each(|tag| heading.extend([" ", tag]));
    heading
}

pub fn list(arguments: &Arguments) -> Result<Exit, Error> {
    let chosen = choose(arguments)?;
    let listed = chosen
        .suite
        .tests
        .iter()
        .filter(|test| test.ignored.is_none());
    show(&listed.map(|test| heading(test) + "\n").collect::<String>())
}

pub fn explain(arguments: &Arguments) -> Result<Exit, Error> {
    let chosen = choose(arguments)?;
    let mut scenarios = Vec::new();
    for test in &chosen.suite.tests {
        let mut text = heading(test) + "\n";
        for step in test
            .written()
            .map(|(_, pickle)| pickle.steps())
            .unwrap_or_default()
        {
            let reading = understand(&step)
                .map_or("not understood".to_owned(), |sentence| sentence.to_string());
            let _ = writeln!(
                text,
                "  {}{}\n    => {reading}",
                step.source.keyword, step.text
            );
        }
        scenarios.push(text);
    }
    show(&scenarios.join("\n"))?;
    chosen.check_sentences().map(|()| Exit::Passed)
}

pub fn steps(arguments: &Arguments) -> Result<Exit, Error> {
    if let Some(word) = arguments.free.first() {
        return Err(Error::Unexpected(word.clone()));
    }
    let mut text = format!("{LEGEND}\n");
    for form in FORMS {
        let keywords: Vec<_> = form.roles.iter().map(|role| keyword(*role)).collect();
        let _ = writeln!(text, "\n{}: {}", keywords.join(", "), form.meaning);
        form.wordings
            .iter()
            .for_each(|wording| text.extend(["  ", wording, "\n"]));
    }
    show(&text)
}

pub fn settings(arguments: &Arguments) -> Result<Exit, Error> {
    let options = Options::of(arguments)?;
    let (config, runner, commands) = (
        session(&options)?.config(),
        &options.runner,
        bdd_commands::settings(),
    );
    let or_none = |text: String| {
        if text.is_empty() {
            "none".to_owned()
        } else {
            text
        }
    };
    let reports = match &runner.reports[..] {
        [] => bdd::__private::variable("BDD_REPORT")
            .map_err(Error::Configuration)?
            .unwrap_or_default(),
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
        ("tags", or_none(config.tags.to_string())),
        (
            "shard",
            or_none(
                runner
                    .shard
                    .map(|shard| shard.to_string())
                    .unwrap_or_default(),
            ),
        ),
        ("order", runner.order.to_string()),
        ("test-threads", threads(runner, usize::MAX).to_string()),
        (
            "exec-dir",
            commands
                .exec_dir
                .as_ref()
                .map_or_else(temporary, |folder| folder.display().to_string()),
        ),
        ("timeout", format!("{:?}", commands.timeout)),
        ("retry", config.retry.to_string()),
        ("fail-fast", runner.fail_fast.to_string()),
        ("strict", runner.strict.to_string()),
        ("dry-run", runner.dry_run.to_string()),
        ("ignore-case", commands.ignore_case.to_string()),
        ("ignore-whitespace", commands.ignore_whitespace.to_string()),
        (
            "ignore-blank-lines",
            commands.ignore_blank_lines.to_string(),
        ),
        ("update", commands.update.to_string()),
        ("yes", commands.yes.to_string()),
        ("cleanup", commands.cleanup.to_string()),
        ("report", or_none(reports)),
        (
            "journal",
            or_none(
                cargo::scratch_folder()?
                    .map(|folder| folder.display().to_string())
                    .unwrap_or_default(),
            ),
        ),
    ];
    show(
        &rows
            .map(|(name, value)| format!("{name}: {value}\n"))
            .concat(),
    )
}
