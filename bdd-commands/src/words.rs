//! Splits a command into words.

use std::fmt;

/// Why a command has no words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Empty,
    UnclosedQuote(char),
    FinalBackslash,
}

/// The program and its arguments. Quotes and backslashes work as in a POSIX shell, and nothing else is special:
/// `$`, `*`, `|`, `>` and `#` are text.
pub fn split(command: &str) -> Result<Vec<String>, Error> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut chars = command.chars().peekable();
    while let Some(c) = chars.next() {
        let literal = match (quote, c) {
            (None, ' ' | '\t' | '\n' | '\r') => {
                words.extend(word.take());
                continue;
            }
            (None, '\'' | '"') => {
                quote = Some(c);
                None
            }
            (Some(open), _) if open == c => {
                quote = None;
                None
            }
            (None, '\\') => Some(chars.next().ok_or(Error::FinalBackslash)?),
            (Some('"'), '\\') => chars
                .next_if(|next| matches!(next, '"' | '\\' | '$' | '`'))
                .or(Some(c)),
            _ => Some(c),
        };
        word.get_or_insert_default().extend(literal);
    }
    if let Some(open) = quote {
        return Err(Error::UnclosedQuote(open));
    }
    words.extend(word);
    if words.first().is_none_or(String::is_empty) {
        Err(Error::Empty)
    } else {
        Ok(words)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the command names no program"),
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
        assert_eq!(split("echo \\"), Err(Error::FinalBackslash));
    }

    #[test]
    fn every_short_word_survives_each_way_of_quoting() {
        const ALPHABET: [char; 7] = ['a', ' ', '\'', '"', '\\', '$', 'é'];
        for number in 0..7_usize.pow(4) {
            let word: String = (0..4)
                .map(|place| ALPHABET[number / 7_usize.pow(place) % 7])
                .collect();
            let escaped: String = word.chars().flat_map(|c| ['\\', c]).collect();
            let (single, double) = (
                word.replace('\'', r"'\''"),
                word.replace('\\', r"\\").replace('"', "\\\""),
            );
            assert_eq!(
                split(&format!("{escaped} '{single}' \"{double}\"")).unwrap(),
                [&*word; 3]
            );
        }
    }
}
