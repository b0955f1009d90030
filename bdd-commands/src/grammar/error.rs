//! Why a step is no sentence.

use std::fmt;

use bdd_runtime::Role;

use super::lexicon::Token;
use super::wording::{self, Part};
use super::{Sentence, scan};

/// Why a step is no sentence of the grammar. It displays with the nearest forms.
#[derive(Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    /// Each with its keyword.
    pub nearest: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum ErrorKind {
    NoForm,
    Unclosed,
    TwoNegations,
    StrayNegation(String),
    /// A word that means something, but nothing in this sentence.
    Unused(String),
    TwoReadings(Box<[Sentence; 2]>),
    /// It is a sentence under these keywords only.
    Keyword(&'static [Role]),
    NoBlock,
    BlankValue,
    BadExitCode(String),
    BadVariable(String),
}

/// As a document spells it.
pub fn keyword(role: Role) -> &'static str {
    role.keyword().spaced().trim_end()
}

impl Error {
    pub(super) fn new(kind: ErrorKind, text: &str, role: Option<Role>) -> Self {
        let wants_forms = matches!(
            kind,
            ErrorKind::NoForm
                | ErrorKind::NoBlock
                | ErrorKind::TwoNegations
                | ErrorKind::StrayNegation(_)
                | ErrorKind::Unused(_)
                | ErrorKind::TwoReadings(_)
        );
        Self {
            nearest: if wants_forms {
                nearest(text, role)
            } else {
                Vec::new()
            },
            kind,
        }
    }
}

/// The wordings that share most words with `text`, counting the first letters of a misspelt one.
fn nearest(text: &str, role: Option<Role>) -> Vec<String> {
    let mut words = Vec::new();
    text.split('`')
        .step_by(2)
        .for_each(|prose| scan::words(prose, &mut words));
    // So that a huge step costs no more than a long one.
    words.truncate(40);
    let values = text.matches('`').count() / 2;
    let mut scored = Vec::new();
    for wording in wording::all() {
        let has = |wanted: &Token| {
            let is_it =
                |token: &Token| std::mem::discriminant(token) == std::mem::discriminant(wanted);
            words.iter().any(|word| is_it(&word.0))
        };
        let (mut shared, mut lacking, mut slots) = (0, 0, 0_usize);
        for part in &wording.parts {
            if let Part::Word(word) | Part::Named(word) = part {
                *(if has(word) { &mut shared } else { &mut lacking }) += 1;
            }
            slots += usize::from(!matches!(part, Part::Word(_) | Part::More | Part::Block));
        }
        let resembles = |word: &str| {
            wording
                .text
                .split(' ')
                .any(|own| own.get(..3) == word.get(..3) && own.len() > 3)
        };
        let misspelt = words
            .iter()
            .any(|(token, word)| *token == Token::Other && resembles(word));
        let fits = role.filter(|role| wording.form.roles.contains(role));
        let score = 40 * shared + 30 * i64::from(misspelt) + 45 * i64::from(fits.is_some())
            - 10 * lacking
            - 8 * slots.abs_diff(values).min(4) as i64;
        if shared > 0 || values > 0 {
            scored.push((
                score,
                format!(
                    "{} {}",
                    keyword(fits.unwrap_or(wording.form.roles[0])),
                    wording.text
                ),
            ));
        }
    }
    scored.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    let mut nearest = Vec::new();
    for (_, form) in scored {
        if nearest.len() < 3 && !nearest.contains(&form) {
            nearest.push(form);
        }
    }
    nearest
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            ErrorKind::NoForm => f.write_str("this is no sentence of the command steps"),
            ErrorKind::Unclosed => f.write_str("a backtick is never closed\nhelp: put each value between two"),
            ErrorKind::TwoNegations => f.write_str("this sentence has two negations\nhelp: say it with one, or none"),
            ErrorKind::StrayNegation(word) => {
                write!(f, "it is not clear what `{word}` denies\nhelp: put it next to the verb, or reword the step")
            }
            ErrorKind::Unused(word) if word.starts_with(|c: char| "\"“”'‘’".contains(c)) => {
                f.write_str("what stands in quotes would be ignored\nhelp: put each value in backticks")
            }
            ErrorKind::Unused(word) => write!(f, "`{word}` would be ignored in this sentence\nhelp: reword it"),
            ErrorKind::TwoReadings(both) => write!(f, "this sentence can be read two ways:\n  {}\n  {}", both[0], both[1]),
            ErrorKind::Keyword(roles) => {
                let keywords: Vec<_> = roles.iter().map(|&role| keyword(role)).collect();
                write!(f, "this sentence has the wrong keyword\nhelp: use it under `{}`", keywords.join("` or `"))
            }
            ErrorKind::NoBlock => f.write_str(
                "this step needs a text, but no block follows it\nhelp: put a block below it, or a value in backticks",
            ),
            ErrorKind::BlankValue => f.write_str("a name or a command is blank\nhelp: write it between the backticks"),
            ErrorKind::BadExitCode(text) => write!(f, "`{text}` is no exit code\nhelp: write a whole number, 0 or above"),
            ErrorKind::BadVariable(name) => write!(f, "`{name}` cannot name a variable\nhelp: leave out `=` and NUL"),
        }?;
        if !self.nearest.is_empty() {
            write!(
                f,
                "\nhelp: with values in backticks, the nearest forms are:\n  {}",
                self.nearest.join("\n  ")
            )?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
