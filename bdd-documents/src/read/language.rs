//! The keywords of each language.

use std::cmp::Reverse;
use std::sync::{LazyLock, OnceLock};

use bdd_runtime::Role;

use super::{Error, ErrorKind};
use crate::{At, Kind, Meaning};

/// A row has a language's code, then these columns and one of outlines, with `|` between the keywords of each.
const TABLE: &str = include_str!("languages.tsv");
const HEADING_COLUMNS: [Kind; 5] = [
    Kind::Feature,
    Kind::Rule,
    Kind::Background,
    Kind::Scenario,
    Kind::Examples,
];
const STEP_COLUMNS: [Meaning; 4] = [
    Meaning::Opens(Role::Given),
    Meaning::Opens(Role::When),
    Meaning::Opens(Role::Then),
    Meaning::Continues,
];

pub(super) struct Language {
    pub(super) code: &'static str,
    pub(super) headings: Vec<(&'static str, Kind)>,
    /// The keywords of scenarios that are only for outlines.
    pub(super) outlines: Vec<&'static str>,
    /// The longest first, since one may start with another.
    pub(super) steps: Vec<(&'static str, Meaning)>,
}

/// A keyword that is written in the wrong letter case, or with the wrong space after it.
#[derive(Clone, Copy)]
pub(super) enum NearMiss {
    Heading(&'static str),
    Step(&'static str),
}

impl Language {
    pub(super) fn english() -> &'static Self {
        static ENGLISH: LazyLock<&Language> =
            LazyLock::new(|| Language::named("en").expect("the table has English"));
        &ENGLISH
    }

    /// The language that a comment such as `language: fr` names, or `None` for any other comment.
    pub(super) fn declared(comment: &str, at: At) -> Result<Option<&'static Self>, Error> {
        let Some((name, code)) = comment.split_once(':') else {
            return Ok(None);
        };
        let code = code.trim();
        let is_code = !code.is_empty()
            && code
                .chars()
                .all(|c| c.is_ascii_alphabetic() || matches!(c, '-' | '_'));
        if !is_code || !name.trim().eq_ignore_ascii_case("language") {
            return Ok(None);
        }
        match Self::named(code) {
            None => Err(ErrorKind::UnknownLanguage(code.to_owned()).at(at)),
            language => Ok(language),
        }
    }

    /// A row is parsed when its language is first used.
    fn named(wanted: &str) -> Option<&'static Self> {
        static ROWS: LazyLock<Vec<(&str, OnceLock<Language>)>> =
            LazyLock::new(|| TABLE.lines().map(|row| (row, OnceLock::new())).collect());
        ROWS.iter().find_map(|(row, language)| {
            let (code, columns) = row.split_once('\t')?;
            code.eq_ignore_ascii_case(wanted)
                .then(|| language.get_or_init(|| Self::parse(code, columns)))
        })
    }

    fn parse(code: &'static str, columns: &'static str) -> Self {
        let mut columns = columns
            .split('\t')
            .map(|column| column.split_terminator('|'));
        let mut headings = Vec::new();
        for (kind, keywords) in HEADING_COLUMNS.into_iter().zip(&mut columns) {
            headings.extend(keywords.map(|keyword| (keyword, kind)));
        }
        let mut steps = Vec::new();
        for (meaning, keywords) in STEP_COLUMNS.into_iter().zip(&mut columns) {
            for keyword in keywords {
                match steps.iter_mut().find(|(known, _)| *known == keyword) {
                    Some((_, meaning)) => *meaning = Meaning::Unknown,
                    None => steps.push((keyword, meaning)),
                }
            }
        }
        steps.sort_by_key(|(keyword, _)| Reverse(keyword.len()));
        Self {
            code,
            headings,
            outlines: columns.flatten().collect(),
            steps,
        }
    }

    /// The step that `text` starts with: its keyword, what that means, and the rest.
    pub(super) fn step<'a>(&self, text: &'a str) -> Option<(&'static str, Meaning, &'a str)> {
        self.steps.iter().find_map(|&(keyword, meaning)| {
            Some((keyword, meaning, text.strip_prefix(keyword)?.trim()))
        })
    }

    /// The heading that `text` starts with: its keyword, its kind and its title.
    /// Some languages have one word for a scenario and for examples. It means examples where they fit.
    pub(super) fn heading<'a>(
        &self,
        text: &'a str,
        examples_fit: bool,
    ) -> Option<(&'static str, Kind, &'a str)> {
        let (label, title) = text.split_once(':')?;
        let mut found = self
            .headings
            .iter()
            .filter(|(keyword, _)| *keyword == label);
        let &(keyword, kind) = if examples_fit {
            found.next_back()?
        } else {
            found.next()?
        };
        Some((keyword, kind, title.trim()))
    }

    /// The keyword that `text` would start with, but for its letter case or the space after it.
    pub(super) fn near_miss(&self, text: &str) -> Option<NearMiss> {
        let start: String = text.chars().take(80).collect();
        let start = start.replace(char::is_whitespace, " ").to_lowercase();
        let after = |keyword: &str| start.strip_prefix(&keyword.to_lowercase());
        for &(keyword, _) in &self.headings {
            if after(keyword).is_some_and(|rest| rest.trim_start().starts_with(':')) {
                return Some(NearMiss::Heading(keyword));
            }
        }
        self.steps
            .iter()
            .find(|&&(keyword, _)| keyword != "* " && after(keyword).is_some())
            .map(|&(keyword, _)| NearMiss::Step(keyword))
    }
}
