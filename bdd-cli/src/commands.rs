//! The table of commands, which drives dispatch, help and completions.

use std::fmt::Write as _;

use bdd_documents::runner::flags::{self, Arguments, Flag, Group};

use crate::options::Options;
use crate::{Error, Exit, completions, inspect, report, run, show};

pub struct Command {
    pub name: &'static str,
    pub about: &'static str,
    /// What follows its options.
    operands: &'static str,
    /// Arguments, and what they do.
    examples: &'static [(&'static str, &'static str)],
    pub groups: fn() -> Vec<Group>,
    pub obey: fn(&Arguments) -> Result<Exit, Error>,
}

const PATHS: &str = "PATH...";

const ABOUT_PATHS: &str = "
Each PATH is one of:
  FILE, FOLDER                Documents: .md, .adoc and .feature
  FILE:LINE                   The scenario, example row or feature on that line
  @FILE                       What the file lists, as `--report rerun:FILE` writes it
";

const EXIT_CODES: &str = "\nExit codes: 0 passed, 1 failed, 2 bad usage or documents.\n";

/// The first is the default.
pub static COMMANDS: [Command; 8] = [
    Command {
        name: "run",
        about: "Run the scenarios of documents",
        operands: PATHS,
        examples: &[
            ("README.md", "Run one document"),
            (
                "docs/ --exclude @slow",
                "Run a folder, less the slow scenarios",
            ),
            ("docs/sort.md:12", "Run the scenario on line 12"),
            ("docs/ --update", "Rewrite the expected blocks that differ"),
            ("docs/ --report junit:out.xml", "Write a report for CI"),
        ],
        groups: Options::groups,
        obey: run::obey,
    },
    Command {
        name: "explain",
        about: "Show how each step was understood, and run nothing",
        operands: PATHS,
        examples: &[
            ("README.md", "Explain a document"),
            ("README.md:12", "Explain one scenario"),
        ],
        groups: Options::groups,
        obey: inspect::explain,
    },
    Command {
        name: "list",
        about: "List the scenarios that would run",
        operands: PATHS,
        examples: &[
            ("docs/", "List them all"),
            ("docs/ --select login", "Try a filter"),
        ],
        groups: Options::groups,
        obey: inspect::list,
    },
    Command {
        name: "steps",
        about: "Show the sentences that steps may be",
        operands: "",
        examples: &[
            ("", "Show them all"),
            ("| grep file", "Show those about files"),
        ],
        groups: only_help,
        obey: inspect::steps,
    },
    Command {
        name: "settings",
        about: "Show the settings that a run would have",
        operands: "[PATH]...",
        examples: &[
            ("", "Show the defaults"),
            ("--human-match", "See what an option sets"),
        ],
        groups: Options::groups,
        obey: inspect::settings,
    },
    Command {
        name: "report",
        about: "Write the reports of a Cargo project's latest run",
        operands: "[NAME[:PATH]]...",
        examples: &[
            ("", "Write the HTML page, as after nextest"),
            ("junit:out.xml", "Write JUnit too"),
        ],
        groups: report::groups,
        obey: report::obey,
    },
    Command {
        name: "completions",
        about: "Print the completion script for a shell",
        operands: "bash|zsh|fish|powershell",
        examples: &[
            ("bash >> ~/.bash_completion", "Install it for Bash"),
            ("zsh > ~/.zfunc/_bdd", "For Zsh, with ~/.zfunc in $fpath"),
            ("fish > ~/.config/fish/completions/bdd.fish", "For fish"),
            ("powershell >> $PROFILE", "For PowerShell"),
        ],
        groups: only_help,
        obey: completions::obey,
    },
    Command {
        name: "help",
        about: "Show the options and examples of a command",
        operands: "[COMMAND]",
        examples: &[("run", "The same as `bdd run --help`")],
        groups: only_help,
        obey: |arguments| match operand(arguments)? {
            Some(word) => show(
                &Command::named(word)
                    .ok_or_else(|| Error::no_command(word))?
                    .help(),
            ),
            None => show(&overview()),
        },
    },
];

pub static HELP: Flag = Flag::new(&["-h", "--help"], "", "Show this help");

fn only_help() -> Vec<Group> {
    vec![Group {
        title: "Options",
        flags: vec![&HELP],
    }]
}

/// The one argument of a command that takes no more.
pub fn operand(arguments: &Arguments) -> Result<Option<&str>, Error> {
    match &arguments.free[..] {
        [_, extra, ..] => Err(Error::Unexpected(extra.clone())),
        free => Ok(free.first().map(String::as_str)),
    }
}

impl Command {
    pub fn named(name: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|command| command.name == name)
    }

    pub fn help(&self) -> String {
        let Self {
            name,
            about,
            operands,
            ..
        } = self;
        let usage = format!("bdd {name} [OPTIONS] {operands}");
        format!(
            "{about}.\n\nUsage: {}\n{}",
            usage.trim_end(),
            self.details(&format!("bdd {name}"))
        )
    }

    /// `start` is how its examples begin.
    fn details(&self, start: &str) -> String {
        let mut text = "\nExamples:\n".to_owned();
        let width = self
            .examples
            .iter()
            .map(|example| example.0.len())
            .max()
            .unwrap_or(0);
        for (arguments, meaning) in self.examples {
            let _ = writeln!(text, "  {start} {arguments:width$}  {meaning}");
        }
        text += if self.operands == PATHS {
            ABOUT_PATHS
        } else {
            ""
        };
        text + &flags::help(&(self.groups)()) + EXIT_CODES
    }
}

/// The commands, then the help of the default one.
pub fn overview() -> String {
    let mut text = "Tests command-line programs from the Markdown that documents them.\n\n\
                    Usage: bdd [COMMAND] [OPTIONS] PATH...\n\nCommands, of which `run` is the default:\n"
        .to_owned();
    for Command { name, about, .. } in &COMMANDS {
        let _ = writeln!(text, "  {name:28}{about}");
    }
    text + &COMMANDS[0].details("bdd")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bdd_documents::runner::libtest::CommandLine;

    /// One word would otherwise set two things, or be parsed as one option and applied as the other.
    #[test]
    fn no_two_options_of_a_command_line_share_a_name() {
        let of_test_binaries = (
            "bdd::main!",
            CommandLine::groups(Some(bdd_commands::Settings::FLAGS.group())),
        );
        let of_commands = super::COMMANDS
            .iter()
            .map(|command| (command.name, (command.groups)()));
        for (line, groups) in of_commands.chain([of_test_binaries]) {
            let mut seen = BTreeSet::new();
            for name in groups
                .iter()
                .flat_map(|group| &group.flags)
                .flat_map(|flag| flag.names)
            {
                assert!(seen.insert(name), "`{line}` has two options named `{name}`");
            }
            assert!(seen.contains(&"--help"), "`{line}` has no `--help`");
        }
    }
}
