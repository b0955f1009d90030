//! Splits a command into words.

use std::fmt;

/// Why a command cannot be split into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Empty,
    UnclosedQuote(char),
    FinalBackslash,
    Nul,
}

/// The program and its arguments. Quotes and backslashes work as in a POSIX shell, and nothing else is special:
/// `$`, `*`, `|`, `>` and `#` are text.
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
