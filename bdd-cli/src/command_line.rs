//! The commands and their options, as clap knows them.

use std::ffi::OsStr;

use bdd_runner::flags::{Arguments, Flag, Takes};
use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;

use crate::options::Options;

const PATHS: &str = "paths";

const ABOUT_PATHS: &str = "\
Each is one of:
  FILE, FOLDER  Documents: .md, .adoc and .feature
  FILE:LINE     The scenario, example row or feature on that line
  @FILE         What the file lists, as `--report rerun:FILE` writes it";

const RUN_EXAMPLES: &[(&str, &str)] = &[
    ("README.md", "Run one document"),
    (
        "docs/ --exclude @slow",
        "Run a folder, less the slow scenarios",
    ),
    ("docs/sort.md:12", "Run the scenario on line 12"),
    ("docs/ --update", "Rewrite the expected blocks that differ"),
    ("docs/ --report junit:out.xml", "Write a report for CI"),
];

/// The whole command line. Without a command it is that of `run`.
pub fn command() -> Command {
    let run = subcommand("run", "Run the scenarios of documents", RUN_EXAMPLES);
    let explain = subcommand(
        "explain",
        "Show how each step was understood, and run nothing",
        &[
            ("README.md", "Explain a document"),
            ("README.md:12", "Explain one scenario"),
        ],
    );
    let list = subcommand(
        "list",
        "List the scenarios that would run",
        &[
            ("docs/", "List them all"),
            ("docs/ --select login", "Try a filter"),
        ],
    );
    let steps = subcommand(
        "steps",
        "Show the sentences that steps may be",
        &[
            ("", "Show them all"),
            ("| grep file", "Show those about files"),
        ],
    );
    let settings = subcommand(
        "settings",
        "Show the settings that a run would have",
        &[
            ("", "Show the defaults"),
            ("--human-match", "See what an option sets"),
        ],
    );
    let top = Command::new("bdd")
        .version(env!("CARGO_PKG_VERSION"))
        .propagate_version(true)
        .about("Tests command-line programs from the Markdown that documents them")
        .after_help(examples("bdd", RUN_EXAMPLES))
        .no_binary_name(true)
        .bin_name("bdd")
        .arg_required_else_help(true)
        .args_conflicts_with_subcommands(true)
        .subcommand_help_heading("Commands, of which `run` is the default")
        .subcommands([
            with_documents(run),
            with_documents(explain),
            with_documents(list),
            steps,
            with_documents(settings).override_usage("bdd settings [OPTIONS] [PATH]..."),
            cargo_command(),
            report_command(),
            lsp_command(),
            completions_command(),
        ]);
    with_documents(top).override_usage("bdd [COMMAND] [OPTIONS] PATH...")
}

fn subcommand(name: &'static str, about: &'static str, rows: &[(&str, &str)]) -> Command {
    Command::new(name)
        .about(about)
        .display_name("bdd")
        .after_help(examples(&format!("bdd {name}"), rows))
}

/// The end of a command's help. Each row has the arguments that follow `start`, and what they do.
fn examples(start: &str, rows: &[(&str, &str)]) -> String {
    let width = rows
        .iter()
        .map(|(arguments, _)| arguments.len())
        .max()
        .unwrap_or(0);
    let mut text = "Examples:\n".to_owned();
    for (arguments, meaning) in rows {
        text += &format!("  {start} {arguments:width$}  {meaning}\n");
    }
    text + "\nExit codes: 0 passed, 1 failed, 2 bad usage or documents."
}

/// Adds the paths and options of a command that reads documents.
fn with_documents(mut command: Command) -> Command {
    let usage = format!("bdd {} [OPTIONS] PATH...", command.get_name());
    let paths = Arg::new(PATHS)
        .value_name("PATH")
        .action(ArgAction::Append)
        .value_hint(ValueHint::AnyPath);
    command = command.override_usage(usage).arg(paths.help(ABOUT_PATHS));
    for group in Options::groups() {
        command = command.args(
            group
                .flags
                .iter()
                .map(|flag| option(flag).help_heading(group.title)),
        );
    }
    command
}

fn main_name(flag: &Flag) -> &'static str {
    flag.names[flag.names.len() - 1]
}

/// An option of the runner's, which keeps each use in its place on the command line.
fn option(flag: &Flag) -> Arg {
    let mut arg = Arg::new(main_name(flag))
        .help(flag.help)
        .action(ArgAction::Append);
    for name in flag.names {
        arg = match name.strip_prefix("--") {
            Some(long) => arg.long(long),
            None => arg.short(name.chars().next_back()),
        };
    }
    match flag.takes {
        Takes::Nothing => arg.num_args(0).default_missing_value(""),
        Takes::Value(name) if main_name(flag) == "--report" => {
            arg.value_name(name).value_parser(ReportNames)
        }
        Takes::Value(name) => arg.value_name(name).allow_hyphen_values(true),
        Takes::OneOf(choices) => arg
            .value_name("CHOICE")
            .value_parser(PossibleValuesParser::new(choices)),
    }
}

/// The paths and options of a command that reads documents, in the order that they were given.
pub fn arguments(matches: &ArgMatches) -> Arguments {
    let mut options = Vec::new();
    for flag in Options::groups().iter().flat_map(|group| &group.flags) {
        let name = main_name(flag);
        let indices = matches.indices_of(name).unwrap_or_default();
        options.extend(
            indices
                .zip(values(matches, name))
                .map(|(index, value)| (index, name, value)),
        );
    }
    options.sort();
    Arguments {
        options: options
            .into_iter()
            .map(|(_, name, value)| (name, value))
            .collect(),
        operands: values(matches, PATHS),
    }
}

pub fn values(matches: &ArgMatches, name: &str) -> Vec<String> {
    matches
        .get_many::<String>(name)
        .unwrap_or_default()
        .cloned()
        .collect()
}

/// Takes any `NAME[:PATH]`, and offers the built-in names to help and completions.
#[derive(Clone)]
struct ReportNames;

impl TypedValueParser for ReportNames {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            bdd_reports::built_in_names()
                .chain(["none"])
                .map(PossibleValue::new),
        ))
    }
}

/// Only for help and completions. [`Words`](crate::cargo::Words) passes Cargo's arguments on as they were typed.
fn cargo_command() -> Command {
    subcommand(
        "cargo",
        "Run Cargo as one run, and then write its reports",
        &[
            ("test --workspace", "One verdict for every test binary"),
            ("nextest run", "The same under nextest"),
        ],
    )
    .override_usage("bdd [--report NAME[:PATH]]... cargo ARGUMENT...")
    .arg(
        Arg::new("ARGUMENT")
            .num_args(..)
            .trailing_var_arg(true)
            .allow_hyphen_values(true)
            .help("What Cargo is given"),
    )
}

fn report_command() -> Command {
    let reports = |id| {
        Arg::new(id)
            .value_name("NAME[:PATH]")
            .action(ArgAction::Append)
            .value_parser(ReportNames)
    };
    subcommand(
        "report",
        "Write the reports of the latest run, or merge those of CI shards",
        &[
            ("", "Write the HTML page, as after nextest"),
            ("junit:out.xml", "Write JUnit too"),
            (
                "shards/* junit:out.xml",
                "Merge the copies of several machines' target/bdd",
            ),
        ],
    )
    .args([
        reports("reports")
            .value_name("FOLDER|NAME[:PATH]")
            .value_hint(ValueHint::DirPath)
            .help("The shards to merge, and the reports to write"),
        reports("report")
            .long("report")
            .help("The same as an option; may be repeated")
            .hide_possible_values(true),
        Arg::new("run-id")
            .long("run-id")
            .value_name("ID")
            .help("Take the run with this `BDD_RUN_ID`, not the latest"),
        Arg::new("target-dir")
            .long("target-dir")
            .value_name("DIR")
            .value_hint(ValueHint::DirPath)
            .help("Cargo's target directory, from outside the project"),
    ])
}

fn lsp_command() -> Command {
    subcommand(
        "lsp",
        "Check documents in an editor, as its language server",
        &[
            ("", "Give this command to your editor"),
            ("--stdio", "The same"),
        ],
    )
    .arg(
        Arg::new("stdio")
            .long("stdio")
            .action(ArgAction::SetTrue)
            .help("Speak over standard input and output, as it always does"),
    )
}

fn completions_command() -> Command {
    subcommand(
        "completions",
        "Print the completion script for a shell",
        &[
            ("bash >> ~/.bash_completion", "Install it for Bash"),
            ("zsh > ~/.zfunc/_bdd", "For Zsh, with ~/.zfunc in $fpath"),
            ("fish > ~/.config/fish/completions/bdd.fish", "For fish"),
            ("powershell >> $PROFILE", "For PowerShell"),
        ],
    )
    .arg(
        Arg::new("SHELL")
            .required(true)
            .ignore_case(true)
            .value_parser(value_parser!(Shell)),
    )
}

/// `bdd completions`.
pub fn completions(matches: &ArgMatches) -> String {
    let shell: Shell = *matches.get_one("SHELL").expect("clap requires it");
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "bdd", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

#[cfg(test)]
mod tests {
    /// Among other things, no two options share a name.
    #[test]
    fn the_command_line_is_consistent() {
        super::command().debug_assert();
    }
}
