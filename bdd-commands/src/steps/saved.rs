//! The values that a scenario saves, which later steps have for `<name>`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;

use super::{Commands, Error};
use crate::grammar::{Sentence, Source};
use crate::{compare, words};

#[derive(Default)]
pub(super) struct Saved(BTreeMap<String, String>);

/// A part of a step's text.
enum Piece<'a> {
    /// As the document has it.
    Written(&'a str),
    /// It is only ever text: never a pattern, a quote or another `<name>`.
    Saved { name: &'a str, value: &'a str },
}

impl Saved {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Cuts a text at each `<name>` that has a value. Other angle brackets are text.
    fn pieces<'a>(&'a self, text: &'a str) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        let mut done = 0;
        for (at, _) in text.match_indices('<') {
            if let Some(name) = words::placeholder(&text[at..])
                && let Some(value) = self.get(name)
            {
                pieces.push(Piece::Written(&text[done..at]));
                pieces.push(Piece::Saved { name, value });
                done = at + name.len() + "<>".len();
            }
        }
        pieces.push(Piece::Written(&text[done..]));
        pieces
    }

    /// Each name that the text uses, and its value.
    pub(super) fn used_in<'a>(&'a self, text: &'a str) -> Vec<(&'a str, &'a str)> {
        let used = self
            .0
            .iter()
            .filter(|(name, _)| text.contains(&format!("<{name}>")));
        used.map(|(name, value)| (&**name, &**value)).collect()
    }

    pub(super) fn is_used_in(&self, text: &str) -> bool {
        self.first_used_in(text).is_some()
    }

    pub(super) fn first_used_in<'a>(&'a self, text: &'a str) -> Option<&'a str> {
        self.pieces(text).into_iter().find_map(|piece| match piece {
            Piece::Saved { name, .. } => Some(name),
            Piece::Written(_) => None,
        })
    }

    /// The values as environment variables, which is how a script gets them.
    pub(super) fn variables(&self) -> impl Iterator<Item = (OsString, OsString)> {
        self.0
            .iter()
            .map(|(name, value)| (name.into(), value.into()))
    }

    pub(super) fn fill(&self, text: &str) -> String {
        self.fill_with(text, str::to_owned)
    }

    /// In a regular expression, a value matches only itself.
    pub(super) fn fill_regex(&self, source: &str) -> String {
        self.fill_with(source, |value| format!("(?:{})", regex_lite::escape(value)))
    }

    /// Among wildcards, a value matches only itself. The pattern is a text from [`compare::decode`].
    pub(super) fn fill_pattern(&self, pattern: &str) -> String {
        self.fill_with(pattern, compare::literal)
    }

    /// Within a JSON string, a value is only characters of that string. Elsewhere it is JSON itself, such as a number.
    pub(super) fn fill_json(&self, json: &str) -> String {
        let (mut filled, mut in_string, mut escaped) = (String::new(), false, false);
        for piece in self.pieces(json) {
            match piece {
                Piece::Written(text) => {
                    for c in text.chars() {
                        in_string ^= c == '"' && !escaped;
                        escaped = c == '\\' && !escaped;
                    }
                    filled += text;
                }
                Piece::Saved { value, .. } if in_string => {
                    let quoted = serde_json::Value::from(value).to_string();
                    filled += &quoted[1..quoted.len() - 1];
                }
                Piece::Saved { value, .. } => filled += value,
            }
        }
        filled
    }

    fn fill_with(&self, text: &str, quote: impl Fn(&str) -> String) -> String {
        let fill = |piece| match piece {
            Piece::Written(text) => Cow::Borrowed(text),
            Piece::Saved { value, .. } => quote(value).into(),
        };
        self.pieces(text).into_iter().map(fill).collect()
    }

    /// The words of a command. It is split first, so that no value can end a word or start another.
    pub(super) fn words(&self, command: &str) -> Result<Vec<String>, Error> {
        words::refuse_unsaved(command, |name| self.get(name).is_some()).map_err(Error::Words)?;
        let words = words::split(command).map_err(Error::Words)?;
        Ok(words.iter().map(|word| self.fill(word)).collect())
    }

    /// The sentence with values in the names of its files.
    pub(super) fn fill_paths<'a>(&self, sentence: &'a Sentence) -> Cow<'a, Sentence> {
        let mut sentence = Cow::Borrowed(sentence);
        if !self.0.is_empty() {
            for path in sentence.to_mut().paths_mut() {
                *path = self.fill(path);
            }
        }
        sentence
    }

    /// Adds to a finding what each `<name>` of the sentence stood for.
    pub(super) fn explain(&self, error: Error, sentence: &Sentence) -> Error {
        let Error::Unmet(mut finding) = error else {
            return error;
        };
        for piece in self.pieces(&sentence.to_string()) {
            if let Piece::Saved { name, value } = piece {
                let start: String = value.chars().take(200).collect();
                let rest = if start.len() < value.len() { "…" } else { "" };
                finding += &format!("\nnote: `<{name}>` is {start:?}{rest}");
            }
        }
        Error::Unmet(finding)
    }
}

pub(super) fn save(source: &Source, name: &str, state: &mut Commands) -> Result<(), Error> {
    let value = match source {
        Source::Output(stream) => str::from_utf8(state.bytes(*stream)?)
            .ok()
            .map(|text| text.replace("\r\n", "\n").trim_end_matches('\n').to_owned()),
        Source::Folder => state.folder().to_str().map(str::to_owned),
        Source::Port => {
            let port = state
                .steps
                .supervisor
                .while_none_starts(super::Port::reserve);
            let port =
                port.map_err(|error| Error::Unmet(format!("found no free port: {error}")))?;
            let number = port.number.to_string();
            state.ports.push(port);
            Some(number)
        }
        Source::Variable(variable) => {
            let value = state.variable(variable);
            let value = value.ok_or_else(|| Error::Unmet(format!("{source} is not set")))?;
            value.into_string().ok()
        }
    };
    let Some(value) = value.filter(|value| !value.contains('\0')) else {
        return Err(Error::Unmet(format!(
            "{source} cannot be saved, since it is not UTF-8 or holds a NUL"
        )));
    };
    state.saved.0.insert(name.to_owned(), value);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(value: &str) -> Saved {
        let pairs = [("a", value), ("b", "other")];
        Saved(
            pairs
                .map(|(name, value)| (name.into(), value.into()))
                .into(),
        )
    }

    #[test]
    fn other_angle_brackets_are_text() {
        assert_eq!(
            saved("1").fill("<<a>> <c> <a <a><a> é<"),
            "<1> <c> <a 11 é<"
        );
    }

    #[test]
    fn any_value_is_one_word_and_matches_only_itself() {
        let parts = [
            "<b>", " ", "'", "\"", "\\", "$x", ";", ".*", "(", "\n", "é", "#",
        ];
        let mut random = fastrand::Rng::with_seed(16);
        for _ in 0..300 {
            let value: String = (0..random.usize(..5))
                .map(|_| parts[random.usize(..parts.len())])
                .collect();
            let saved = saved(&value);
            let words = saved.words(r#"x <a> '<a>' "-<a>""#).unwrap();
            assert_eq!(words, ["x", &value, &value, &format!("-{value}")]);
            let regex = regex_lite::Regex::new(&saved.fill_regex("^<a>$")).unwrap();
            assert!(regex.is_match(&value) && !regex.is_match(&format!("{value}y")));
        }
    }

    #[test]
    fn a_value_is_no_wildcard() {
        let settings = crate::Settings::default();
        for (pattern, value, text) in [
            ("<a>", "...", "..."),
            ("<a>", "[..]", "[..]"),
            ("[<a>]", "..", "[..]"),
        ] {
            let filled = saved(value).fill_pattern(pattern);
            let pattern = compare::Pattern::new(&filled, &settings);
            assert!(pattern.matches(&compare::Lines::new(text, &settings)));
            assert!(!pattern.matches(&compare::Lines::new("other", &settings)));
        }
    }

    #[test]
    fn a_value_does_not_end_a_json_string() {
        let filled = saved(r#""c:\\""#).fill_json(r#"["\"<a>\\", <a>]"#);
        assert_eq!(filled, r#"["\"\"c:\\\\\"\\", "c:\\"]"#);
    }

    #[test]
    fn an_unquoted_name_must_have_been_saved() {
        assert!(saved("").words("sort <in> out").is_err());
        assert_eq!(saved("").words("echo '<in>'").unwrap(), ["echo", "<in>"]);
    }
}
