//! The sentences of command steps. The vocabulary is closed: every word of a step is harmless, or part of its form.

mod checks;
mod error;
mod explain;
mod files;
mod forms;
mod nearest;
mod platform;
mod programs;
mod scan;
mod sentence;
mod vocabulary;
mod wording;

use std::time::Duration;

use bdd_documents::{Ending, PickleStep};
use bdd_runtime::Role;
use bdd_runtime::protocol::{self, Signature, rules};

pub use self::error::{Error, ErrorKind, keyword};
pub(crate) use self::explain::noun;
pub use self::forms::{FORMS, Form, LEGEND};
pub use self::platform::Platform;
use self::scan::Token;
pub use self::sentence::{Expected, Relation, Sentence, Source, Status, Stream, Subject};
pub use self::vocabulary::HARMLESS;
use self::wording::{SLOT_WORDS, WORDINGS};

/// A step to read.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub text: &'a str,
    /// Without one, as after `*`, any will do.
    pub role: Option<Role>,
    pub has_block: bool,
    /// See [`Settings::bbt`](crate::Settings::bbt).
    pub bbt: bool,
}

/// How a step was understood.
#[derive(Debug, PartialEq, Eq)]
pub struct Reading {
    pub sentence: Sentence,
    /// Those of its form.
    pub roles: &'static [Role],
    /// For how long it is repeated until it passes.
    pub within: Option<Duration>,
}

impl<'a> Step<'a> {
    pub fn of(step: &'a PickleStep<'_>, bbt: bool) -> Self {
        Self {
            text: if bbt { step.first_line() } else { &step.text },
            role: step.role,
            has_block: step.doc_string.is_some(),
            bbt,
        }
    }

    pub fn read(self) -> Result<Reading, Error> {
        let ending = self.ending();
        let text = ending.text;
        let mut reading = Self { text, ..self }.read_sentence()?;
        // A `*` is a `then` here, if its sentence may be one.
        let role = self.role.or(reading.roles.last().copied());
        reading.within = limit(ending, role).map_err(|kind| Error::new(kind, &[], None))?;
        Ok(reading)
    }

    /// bbt passes over words, so there a `(within ..)` that could repeat nothing is prose.
    fn ending(self) -> Ending<'a> {
        let whole = Ending::none(self.text);
        let is_mark = |ending: &Ending<'_>| !self.bbt || limit(*ending, self.role).is_ok();
        whole.take_within().filter(is_mark).unwrap_or(whole)
    }

    fn read_sentence(self) -> Result<Reading, Error> {
        let lower = self.text.to_ascii_lowercase();
        let tokens = scan::tokens(self.text, &lower).map_err(|kind| Error::new(kind, &[], None))?;
        let kind = match self.fit(&tokens) {
            Ok(Some(reading)) => return Ok(reading),
            Ok(None) => self.why_none_fits(&tokens),
            Err(kind) => kind,
        };
        Err(Error::new(kind, &tokens, self.role))
    }

    /// For `run C or C`, each command and the text of the step that runs it alone.
    pub(crate) fn alternatives(self) -> Vec<(String, String)> {
        let text = self.text;
        let values = scan::values(text).unwrap_or_default();
        let [(first, _), .., (last, _)] = &*values else {
            return Vec::new();
        };
        let Ok(Sentence::Run { .. }) = self.read().map(|reading| reading.sentence) else {
            return Vec::new();
        };
        let mut alternatives = Vec::new();
        for (span, command) in &values {
            let alone = [&text[..first.start], &text[span.clone()], &text[last.end..]];
            alternatives.push(((*command).to_owned(), alone.concat()));
        }
        alternatives
    }

    /// Words are passed over only if the step cannot be understood with them.
    fn fit(self, tokens: &[Token<'_>]) -> Result<Option<Reading>, ErrorKind> {
        match self.fit_table(tokens, false)? {
            None if self.bbt => self.fit_table(tokens, true),
            reading => Ok(reading),
        }
    }

    fn fit_table(
        self,
        tokens: &[Token<'_>],
        pass_over: bool,
    ) -> Result<Option<Reading>, ErrorKind> {
        let mut found: Option<Reading> = None;
        for wording in WORDINGS.iter() {
            let roles = wording.form.roles;
            if self.role.is_some_and(|role| !roles.contains(&role)) {
                continue;
            }
            let Some(said) = wording.fit(tokens, self, pass_over) else {
                continue;
            };
            if said.values.iter().any(|value| value.trim().is_empty()) {
                return Err(ErrorKind::BlankValue);
            }
            let sentence = (wording.form.sentence)(said)?;
            let reading = Reading {
                sentence,
                roles,
                within: None,
            };
            // Without a keyword to choose by, a step must mean the same under each.
            match found {
                None if self.role.is_some() => return Ok(Some(reading)),
                None => found = Some(reading),
                Some(first) if first.roles != roles && first.sentence != reading.sentence => {
                    return Err(ErrorKind::TwoReadings(Box::new([
                        first.sentence,
                        reading.sentence,
                    ])));
                }
                Some(_) => {}
            }
        }
        Ok(found)
    }

    fn why_none_fits(self, tokens: &[Token<'_>]) -> ErrorKind {
        let with_block = Self {
            has_block: true,
            ..self
        };
        if let Ok(Some(_)) = with_block.fit(tokens) {
            return ErrorKind::NoBlock;
        }
        for role in [Role::Given, Role::When, Role::Then] {
            let role = Some(role);
            if let Ok(Some(reading)) = (Self { role, ..self }).fit(tokens) {
                return ErrorKind::Keyword(reading.roles);
            }
        }
        let unknown = tokens.iter().find_map(|token| match token {
            Token::Word(word) if !self.bbt && !is_known(word) => Some((*word).to_owned()),
            _ => None,
        });
        unknown.map_or(ErrorKind::NoForm, ErrorKind::UnknownWord)
    }
}

/// For how long a step with this ending and role is repeated, if it is.
fn limit(ending: Ending<'_>, role: Option<Role>) -> Result<Option<Duration>, ErrorKind> {
    let limit = ending.limit().map_err(ErrorKind::BadLimit)?;
    if let (Some(limit), Some(role)) = (limit, role) {
        rules::check_use(&Signature::BLANK.within(limit), role).map_err(|broken| {
            ErrorKind::CannotRepeat(broken.describe(protocol::Source::Document))
        })?;
    }
    Ok(limit)
}

fn is_known(word: &str) -> bool {
    SLOT_WORDS.contains(&word) || WORDINGS.iter().any(|wording| wording.has_word(word))
}
