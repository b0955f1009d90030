//! The keywords of each language.

use bdd_runtime::lean::sort;
use bdd_runtime::{Role, lock};

use super::{Cause, Mistake};
use crate::{At, Kind, Meaning};

const TABLE: &str = include_str!("languages.tsv");

pub(super) struct Language {
    pub(super) code: &'static str,
    pub(super) headings: Vec<(&'static str, Kind)>,
    /// The longest first, since one may start with another.
    pub(super) steps: Vec<(&'static str, Meaning)>,
}

impl Language {
    fn named(code: &str) -> Option<&'static Self> {
        static KNOWN: std::sync::Mutex<Vec<&'static Language>> = std::sync::Mutex::new(Vec::new());
        let mut known = lock(&KNOWN);
        if let Some(language) = known
            .iter()
            .find(|language| language.code.eq_ignore_ascii_case(code))
        {
            return Some(language);
        }
        let row = TABLE.lines().find(|row| {
            row.split_once('\t')
                .is_some_and(|(name, _)| name.eq_ignore_ascii_case(code))
        })?;
        known.push(Box::leak(Box::new(Self::parse(row))));
        known.last().copied()
    }

    /// The language that a comment such as `language: fr` names.
    pub(super) fn declared(comment: &str, at: At) -> Option<Result<&'static Self, Mistake>> {
        let (name, code) = comment.split_once(':')?;
        let code = code.trim();
        let is_code = !code.is_empty()
            && code
                .chars()
                .all(|c| c.is_ascii_alphabetic() || matches!(c, '-' | '_'));
        (is_code && name.trim().eq_ignore_ascii_case("language")).then(|| {
            Self::named(code).ok_or_else(|| Mistake {
                at,
                cause: Cause::UnknownLanguage(code.to_owned()),
            })
        })
    }

    pub(super) fn english() -> &'static Self {
        Self::named("en").expect("the table has English")
    }

    fn parse(row: &'static str) -> Self {
        let mut columns = row.split('\t');
        let mut language = Self {
            code: columns.next().unwrap_or_default(),
            headings: Vec::new(),
            steps: Vec::new(),
        };
        let mut words = || columns.next().unwrap_or_default().split_terminator('|');
        for kind in [
            Kind::Feature,
            Kind::Rule,
            Kind::Background,
            Kind::Scenario,
            Kind::Examples,
        ] {
            for word in words() {
                language.headings.push((word, kind));
            }
        }
        for meaning in [
            Meaning::Opens(Role::Given),
            Meaning::Opens(Role::When),
            Meaning::Opens(Role::Then),
            Meaning::Continues,
        ] {
            for word in words() {
                match language.steps.iter_mut().find(|known| known.0 == word) {
                    Some(known) => known.1 = Meaning::Unknown,
                    None => language.steps.push((word, meaning)),
                }
            }
        }
        sort(&mut language.steps, &|a, b| b.0.len().cmp(&a.0.len()));
        language
    }

    /// The step that `text` starts with: its keyword, what that means, and the rest.
    pub(super) fn step<'a>(&self, text: &'a str) -> Option<(&'static str, Meaning, &'a str)> {
        let first = *text.as_bytes().first()?;
        let mut steps = self.steps.as_slice();
        while let [(word, meaning), others @ ..] = steps {
            if word.as_bytes()[0] == first
                && let Some(rest) = text.strip_prefix(word)
            {
                return Some((word, *meaning, rest.trim()));
            }
            steps = others;
        }
        None
    }

    /// The heading that `text` starts with. A word for both a scenario and examples is the latter where it can be.
    pub(super) fn heading<'a>(
        &self,
        text: &'a str,
        examples_fit: bool,
    ) -> Option<(&'static str, Kind, &'a str)> {
        let (word, title) = text.split_once(':')?;
        let mut found = self.headings.iter().filter(|heading| heading.0 == word);
        let &(word, kind) = if examples_fit {
            found.next_back()
        } else {
            found.next()
        }?;
        Some((word, kind, title.trim()))
    }

    /// The keyword that `text` would start with, but for its letter case or the space after it.
    pub(super) fn near_miss(&self, text: &str) -> Option<NearMiss> {
        let text: String = text
            .chars()
            .take(80)
            .map(|c| if c.is_whitespace() { ' ' } else { c })
            .collect();
        let text = text.to_lowercase();
        let starts = |word: &str| {
            text.strip_prefix(&word.to_lowercase())
                .map(|rest| rest.trim_start().starts_with(':'))
        };
        let heading = self
            .headings
            .iter()
            .find(|(word, _)| starts(word) == Some(true))
            .map(|(word, _)| NearMiss::Heading(word));
        heading.or_else(|| {
            self.steps
                .iter()
                .find(|(word, _)| *word != "* " && starts(word).is_some())
                .map(|(word, _)| NearMiss::Step(word))
        })
    }
}

#[derive(Clone, Copy)]
pub(super) enum NearMiss {
    Heading(&'static str),
    Step(&'static str),
}
