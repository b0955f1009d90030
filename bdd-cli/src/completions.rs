//! `bdd completions`: scripts made from the tables that parse the command line.

use std::fmt::Write as _;

use bdd_documents::runner::flags::{Arguments, Flag};

use crate::commands::{COMMANDS, Command, operand};
use crate::{Error, Exit, show};

type Script = fn() -> String;

pub const SHELLS: [(&str, Script); 4] = [
    ("bash", bash),
    ("zsh", zsh),
    ("fish", fish),
    ("powershell", powershell),
];

pub fn obey(arguments: &Arguments) -> Result<Exit, Error> {
    let name = operand(arguments)?.ok_or(Error::NoShell(None))?;
    let shell = SHELLS
        .iter()
        .find(|shell| shell.0.eq_ignore_ascii_case(name));
    show(&shell
        .ok_or_else(|| Error::NoShell(Some(name.to_owned())))?
        .1())
}

fn flags(command: &Command) -> Vec<&'static Flag> {
    (command.groups)()
        .into_iter()
        .flat_map(|group| group.flags)
        .collect()
}

fn command_names() -> String {
    COMMANDS.each_ref().map(|command| command.name).join(" ")
}

/// The words that may be its value, with spaces between them. `None` leaves the shell to offer files.
fn choices(flag: &Flag) -> Option<String> {
    let words: Vec<_> = match flag.value {
        "NAME[:PATH]" => bdd_reports::built_in_names().chain(["none"]).collect(),
        "DIR" => return None,
        value if value.contains('|') => value
            .split('|')
            .filter_map(|choice| choice.split('[').next())
            .collect(),
        _ => Vec::new(),
    };
    Some(words.join(" "))
}

/// Likewise for what follows the options.
fn operands(command: &Command) -> Option<String> {
    match command.name {
        "completions" => Some(SHELLS.map(|shell| shell.0).join(" ")),
        "help" => Some(command_names()),
        _ => None,
    }
}

/// The default command comes last, with the pattern `*`.
fn cases() -> impl Iterator<Item = (&'static str, &'static Command)> {
    COMMANDS[1..]
        .iter()
        .map(|command| (command.name, command))
        .chain([("*", &COMMANDS[0])])
}

/// A flag's help, less what would need quoting in some shell.
fn summary(flag: &Flag) -> String {
    flag.help.replace(['\'', '`', '[', ']', '\\'], "")
}

fn bash() -> String {
    let mut text =
        "_bdd() {\n    local word=$2 previous=$3 words='' options=''\n    case ${COMP_WORDS[1]} in\n".to_owned();
    for (pattern, command) in cases() {
        let names: Vec<_> = flags(command)
            .iter()
            .flat_map(|flag| flag.names)
            .copied()
            .collect();
        let words = operands(command).unwrap_or_default();
        let _ = writeln!(
            text,
            "    {pattern})\n        options='{}' words='{words}'",
            names.join(" ")
        );
        for flag in flags(command)
            .into_iter()
            .filter(|flag| !flag.value.is_empty())
        {
            let (names, words) = (flag.names.join("|"), choices(flag).unwrap_or_default());
            let _ = writeln!(
                text,
                "        case $previous in {names}) options='' words='{words}' ;; esac"
            );
        }
        text += "        ;;\n";
    }
    format!(
        r#"{text}    esac
    if [[ $word == -* ]]; then
        words=$options
    elif ((COMP_CWORD == 1)); then
        words='{}'
    fi
    COMPREPLY=()
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
        compgen -W "$words" -- "$2"
        ((COMP_CWORD == 1)) && compgen -f -- "$2"
    )
}}
complete -o default -o filenames -F _bdd bdd
"#,
        command_names()
    )
}

fn zsh() -> String {
    let action =
        |words: Option<String>| words.map_or("_files".to_owned(), |words| format!("({words})"));
    let mut text = format!(
        "#compdef bdd\n_bdd() {{\n    if (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then\n        \
         _alternative 'commands:command:({})' 'files:document:_files'\n        return\n    fi\n    case $words[2] in\n",
        command_names()
    );
    for (pattern, command) in cases() {
        let shift = if pattern == "*" {
            ""
        } else {
            "        shift words; (( CURRENT-- ))\n"
        };
        let _ = writeln!(text, "    ({pattern})\n{shift}        _arguments \\");
        for flag in flags(command) {
            let value = if flag.value.is_empty() {
                String::new()
            } else {
                format!(":value:{}", action(choices(flag)))
            };
            for name in flag.names {
                let _ = writeln!(text, "            '*{name}[{}]{value}' \\", summary(flag));
            }
        }
        let _ = writeln!(
            text,
            "            '*:argument:{}' ;;",
            action(operands(command))
        );
    }
    text + "    esac\n}\nif [[ $funcstack[1] == _bdd ]]; then _bdd \"$@\"; else compdef _bdd bdd; fi\n"
}

fn fish() -> String {
    let mut text = String::new();
    for (pattern, command) in cases() {
        let Command { name, about, .. } = command;
        let _ = writeln!(
            text,
            "complete -c bdd -n __fish_is_first_arg -a {name} -d \"{about}\""
        );
        let start = match pattern {
            "*" => {
                let others: Vec<_> = COMMANDS[1..].iter().map(|other| other.name).collect();
                format!(
                    "complete -c bdd -n 'not __fish_seen_subcommand_from {}'",
                    others.join(" ")
                )
            }
            _ => format!("complete -c bdd -n '__fish_seen_subcommand_from {name}'"),
        };
        text.extend(operands(command).map(|words| format!("{start} -f -a '{words}'\n")));
        for flag in flags(command) {
            let spell = |name: &&str| {
                name.strip_prefix("--")
                    .map_or(format!(" -s {}", &name[1..]), |long| format!(" -l {long}"))
            };
            let value = match choices(flag) {
                _ if flag.value.is_empty() => String::new(),
                Some(words) => format!(" -x -a '{words}'"),
                None => " -r".to_owned(),
            };
            let _ = writeln!(
                text,
                "{start}{}{value} -d '{}'",
                flag.names.iter().map(spell).collect::<String>(),
                summary(flag)
            );
        }
    }
    text
}

fn powershell() -> String {
    let mut text = "Register-ArgumentCompleter -Native -CommandName bdd -ScriptBlock {
    param($word, $ast, $cursor)
    $before = @($ast.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { \"$_\" })
    switch (\"$($before[1])\") {\n"
        .to_owned();
    for (pattern, command) in cases() {
        let (mut names, mut values) = (Vec::new(), String::new());
        for flag in flags(command) {
            names.extend(flag.names.iter().copied());
            if let Some(words) = choices(flag).filter(|words| !words.is_empty()) {
                flag.names
                    .iter()
                    .for_each(|name| _ = write!(values, " '{name}' = '{words}';"));
            }
        }
        let pattern = if pattern == "*" {
            "default".to_owned()
        } else {
            format!("'{pattern}'")
        };
        let (names, words) = (names.join(" "), operands(command).unwrap_or_default());
        let _ = writeln!(
            text,
            "        {pattern} {{ $options = '{names}'; $words = '{words}'; $values = @{{{values} }} }}"
        );
    }
    format!(
        r#"{text}    }}
    if ($word.StartsWith('-')) {{ $words = $options }}
    elseif ($before.Count -eq 1) {{ $words = '{}' }}
    elseif ($values.ContainsKey($before[-1])) {{ $words = $values[$before[-1]] }}
    $words.Split(' ') | Where-Object {{ $_ -and $_.StartsWith($word) }}
}}
"#,
        command_names()
    )
}
