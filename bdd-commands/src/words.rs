//! Splits a command into words.

use std::fmt;

/// Why a command cannot be split into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    Empty,
    UnclosedQuote(char),
    FinalBackslash,
    Nul,
    /// An unquoted character that a shell would act on.
    ShellSyntax(char),
    /// An unquoted `<name>` that no step has saved.
    Unsaved(String),
}

/// Whether a value may be saved under this name. A script must be able to read a variable of the name.
pub(crate) fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_in_name)
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The name of the `<name>` that a text starts with.
pub(crate) fn placeholder(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('<')?;
    let (name, after) = rest.split_at(rest.find(|c| !is_in_name(c))?);
    (after.starts_with('>') && is_name(name)).then_some(name)
}

/// Refuses a command that would do something else in a shell than it does here.
///
/// The documents of bbt may have `*` or `$` as text, so with `bbt` only operators are refused.
/// Any `<name>` passes, since only the running scenario knows what it has saved: see [`refuse_unsaved`].
pub(crate) fn refuse_shell_syntax(command: &str, bbt: bool) -> Result<(), Error> {
    refuse(command, bbt, |_| true)
}

/// Refuses an unquoted `<name>` that has no value, which a shell would take for two redirections.
pub(crate) fn refuse_unsaved(command: &str, is_saved: impl Fn(&str) -> bool) -> Result<(), Error> {
    refuse(command, true, is_saved)
}

fn refuse(
    command: &str,
    only_operators: bool,
    is_saved: impl Fn(&str) -> bool,
) -> Result<(), Error> {
    let mut quote = None;
    let mut starts_word = true;
    let mut chars = command.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let next = chars.peek().map_or(' ', |&(_, next)| next);
        let is_expanded = match c {
            '*' | '`' => true,
            '$' => next.is_ascii_alphanumeric() || "_({?$@#!".contains(next),
            '~' => starts_word && matches!(next, '/' | ' '),
            '#' => starts_word,
            _ => false,
        };
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (None | Some('"'), '\\') => drop(chars.next()),
            (None, '\'' | '"') => quote = Some(c),
            (None, '<') => match placeholder(&command[at..]) {
                Some(name) if is_saved(name) => drop(chars.nth(name.len())),
                Some(name) => return Err(Error::Unsaved(name.to_owned())),
                None => return Err(Error::ShellSyntax(c)),
            },
            (None, '|' | '&' | ';' | '>') => return Err(Error::ShellSyntax(c)),
            (None, _) if is_expanded && !only_operators => return Err(Error::ShellSyntax(c)),
            _ => {}
        }
        starts_word = matches!(c, ' ' | '\t');
    }
    Ok(())
}

/// The program and its arguments. Quotes and backslashes work as in a POSIX shell, and nothing else is special.
pub(crate) fn split(command: &str) -> Result<Vec<String>, Error> {
    if command.contains('\0') {
        return Err(Error::Nul);
    }
    // To `shell_words` a `#` starts a comment, so a NUL stands in for it.
    let masked = command.replace('#', "\0");
    let Ok(words) = shell_words::split(&masked) else {
        let single_closes = shell_words::split(&format!("{masked}'")).is_ok();
        return Err(Error::UnclosedQuote(if single_closes { '\'' } else { '"' }));
    };
    let final_backslashes = command.chars().rev().take_while(|&c| c == '\\').count();
    if final_backslashes % 2 == 1 {
        return Err(Error::FinalBackslash);
    }
    let words: Vec<_> = words.iter().map(|word| word.replace('\0', "#")).collect();
    if words.first().is_none_or(String::is_empty) {
        return Err(Error::Empty);
    }
    Ok(words)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the command names no program"),
            Self::Nul => {
                f.write_str("the command holds a NUL, which no program can be given; leave it out")
            }
            Self::UnclosedQuote(mark) => {
                write!(
                    f,
                    "the command opens a {mark} that it never closes; write \\{mark} for the character itself"
                )
            }
            Self::ShellSyntax(mark) => write!(
                f,
                "the command has an unquoted {mark}, but no shell runs it\n\
                 help: name the shell, as in `sh -c 'sort *.txt | uniq'`, or write '{mark}' for the character itself"
            ),
            Self::Unsaved(name) => write!(
                f,
                "the command has `<{name}>`, but no step has saved a value as `{name}`\n\
                 help: save one above this step, or write '<{name}>' for the text itself"
            ),
            Self::FinalBackslash => {
                f.write_str("the command ends in a backslash; write \\\\ for the character itself")
            }
        }
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_backslashes_work_as_in_a_shell() {
        let words = split(r#" a  'b "\c' "d \" \n" e\ f '' g"h"'i' "#).unwrap();
        assert_eq!(words, ["a", r#"b "\c"#, r#"d " \n"#, "e f", "", "ghi"]);
    }

    #[test]
    fn nothing_else_is_special() {
        let command = "echo $HOME ~ *.md | cat > out; #1 && $(date)";
        assert_eq!(split(command).unwrap().join(" "), command);
    }

    #[test]
    fn what_a_shell_would_act_on_is_refused() {
        let operators = [
            "a | b", "a||b", "a && b", "a &", "a; b", "a 2>&1", "a <b", "'a'>b", r"a \\;",
        ];
        let expansions = [
            "a *.md", "a $B", "a ${B}", "a $(b)", "a `b`", "a ~", "a ~/b", "a # b",
        ];
        for command in operators.iter().chain(&expansions) {
            assert!(refuse_shell_syntax(command, false).is_err(), "{command}");
            let is_refused = refuse_shell_syntax(command, true).is_err();
            assert_eq!(is_refused, operators.contains(command), "{command}");
        }
        for command in [
            r#"a '|' "b > \" $C;" \; '\' \*"#,
            "a HEAD~1 ^b$ c#d e?f [g] \\ #",
        ] {
            assert_eq!(refuse_shell_syntax(command, false), Ok(()), "{command}");
        }
    }

    #[test]
    fn half_a_command_is_refused() {
        assert_eq!(split(" "), Err(Error::Empty));
        assert_eq!(split("'' a"), Err(Error::Empty));
        assert_eq!(split("echo it's"), Err(Error::UnclosedQuote('\'')));
        assert_eq!(split("echo \"it's"), Err(Error::UnclosedQuote('"')));
        assert_eq!(split("echo \0h"), Err(Error::Nul));
        assert_eq!(split("echo \\"), Err(Error::FinalBackslash));
    }

    #[test]
    fn every_short_word_survives_each_way_of_quoting() {
        const ALPHABET: [char; 9] = ['$', '\r', 'a', ' ', '\'', '"', '\\', '#', 'é'];
        for number in 0..9_usize.pow(4) {
            let word: String = (0..4)
                .map(|place| ALPHABET[number / 9_usize.pow(place) % 9])
                .collect();
            let escaped: String = word.chars().flat_map(|c| ['\\', c]).collect();
            let single = word.replace('\'', r"'\''");
            let double = word.replace('\\', r"\\").replace('"', "\\\"");
            assert_eq!(
                split(&format!("{escaped} '{single}' \"{double}\"")).unwrap(),
                [&*word; 3]
            );
        }
    }
}
