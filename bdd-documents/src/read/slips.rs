//! A slip of the pen can turn steps or rows into prose, and the scenario would pass without them.
//! These checks find such slips.

use bdd_runtime::Role;

use super::language::{Language, NearMiss};
use super::lines::Line;
use super::spelling::{self, STEP_KEYWORDS};
use super::token::Context;
use super::{Error, ErrorKind, markdown};
use crate::{At, Kind, Meaning, Section};

/// What a lexer of Markdown or AsciiDoc remembers, to judge the lines that follow.
#[derive(Default)]
pub(super) struct Slips {
    last_step_line: Option<u32>,
    last_row_line: Option<u32>,
    possible_heading: Option<PossibleHeading>,
}

/// A line that was read as prose. If steps or a table follow, it may be a misspelt heading.
struct PossibleHeading {
    at: At,
    first_word: String,
    /// It starts with `#` or `=`.
    has_marks: bool,
}

impl Slips {
    pub(super) fn note_step(&mut self, line: Line<'_>) {
        self.last_step_line = Some(line.number);
    }

    pub(super) fn note_row(&mut self, line: Line<'_>) {
        self.last_row_line = Some(line.number);
    }

    pub(super) fn note_keyword_heading(&mut self) {
        self.possible_heading = None;
    }

    /// Notes a heading without a keyword.
    pub(super) fn note_heading(&mut self, at: At, text: &str) {
        self.possible_heading = Some(PossibleHeading {
            at,
            first_word: first_word(text).to_owned(),
            has_marks: true,
        });
    }

    /// Notes a line of prose, if it is like `Scenario: a title`.
    pub(super) fn note_prose(&mut self, at: At, text: &str) {
        let word = first_word(text);
        if !word.eq_ignore_ascii_case("scenario") && !word.eq_ignore_ascii_case("examples") {
            return;
        }
        let Some((label, _)) = text.split_once(':') else {
            return;
        };
        let words = label
            .split_whitespace()
            .filter(|word| word.contains(char::is_alphabetic));
        if words.count() <= 2 {
            self.possible_heading = Some(PossibleHeading {
                at,
                first_word: word.to_owned(),
                has_marks: false,
            });
        }
    }

    /// Refuses a line of prose that may have been meant as one more step or row.
    pub(super) fn check_prose(
        &self,
        line: Line<'_>,
        text: &str,
        context: Context,
    ) -> Result<(), Error> {
        let above = Some(line.number - 1);
        let kind = if context.step_fits && lacks_bullet(text, self.last_step_line == above) {
            ErrorKind::NoBullet
        } else if self.last_row_line == above && text.contains('|') {
            ErrorKind::StrayRow
        } else if text.contains('\0') || text.contains('\u{1b}') {
            ErrorKind::ControlCharacter
        } else {
            return Ok(());
        };
        Err(kind.at(line.start()))
    }

    /// Refuses a misspelt heading, now that a step has followed it.
    pub(super) fn check_heading_of_step(&mut self) -> Result<(), Error> {
        match self.possible_heading.take() {
            Some(heading) if heading.has_marks => {
                heading.check(&["Scenario", "Background", "Example"])
            }
            Some(heading) => heading.check(&["Scenario"]),
            None => Ok(()),
        }
    }

    /// Refuses a misspelt heading, now that a table has followed it.
    pub(super) fn check_heading_of_table(&mut self) -> Result<(), Error> {
        match self.possible_heading.take() {
            Some(heading) => heading.check(&["Examples"]),
            None => Ok(()),
        }
    }
}

impl PossibleHeading {
    fn check(&self, keywords: &[&'static str]) -> Result<(), Error> {
        match keywords
            .iter()
            .find(|keyword| spelling::is_near(&self.first_word, keyword))
        {
            Some(keyword) => Err(ErrorKind::NotAHeading(keyword).at(self.at)),
            None => Ok(()),
        }
    }
}

/// It may follow a number or a symbol.
fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphabetic())
        .find(|word| !word.is_empty())
        .unwrap_or_default()
}

/// Whether this is a step with another kind of list's mark, or with no mark where a step is expected.
fn lacks_bullet(text: &str, step_is_expected: bool) -> bool {
    let text = markdown::without_emphasis(text.trim_start_matches(['>', ' ']));
    let is_mark = |c: char| {
        c.is_ascii_digit() || c.is_whitespace() || "-+*_.)\\–—•\u{200b}\u{feff}".contains(c)
    };
    let rest = text.trim_start_matches(is_mark);
    let rest = ["[ ] ", "[x] ", "[X] "]
        .into_iter()
        .find_map(|checkbox| rest.strip_prefix(checkbox))
        .unwrap_or(rest);
    let has_mark = rest.len() < text.len();
    (step_is_expected || has_mark)
        && STEP_KEYWORDS
            .iter()
            .any(|(keyword, _)| rest.starts_with(keyword))
}

/// Refuses a section of Markdown or AsciiDoc that is empty only because its content is in the wrong form.
pub(super) fn check_section(section: &Section) -> Result<(), Error> {
    let describes_steps = || {
        let steps = section
            .description
            .lines()
            .filter(|line| lacks_bullet(line.trim(), true));
        steps.skip(1).any(|line| line.contains("Then"))
    };
    let kind = match section.kind {
        Kind::Feature if section.keyword.is_empty() && section.children.is_empty() => {
            ErrorKind::NoKeyword
        }
        Kind::Examples if section.rows.len() < 2 => ErrorKind::NoTable,
        Kind::Scenario | Kind::Background if section.steps.is_empty() && describes_steps() => {
            ErrorKind::NoBullet
        }
        _ => return Ok(()),
    };
    Err(kind.at(section.at))
}

/// Gherkin reads any line after a heading as description, so a misspelt keyword there would drop
/// steps without a word. This refuses the descriptions that can hardly be anything else.
pub(super) fn check_description(
    kind: Kind,
    lines: &[(At, String)],
    language: &Language,
) -> Result<(), Error> {
    let (places, texts): (Vec<At>, Vec<&str>) = lines
        .iter()
        .map(|(at, text)| (*at, text.trim()))
        .filter(|(_, text)| !text.is_empty())
        .unzip();
    if matches!(kind, Kind::Scenario | Kind::Background) {
        let keywords: Option<Vec<_>> = texts
            .iter()
            .map(|text| spelling::step_keyword(language, text))
            .collect();
        if let Some([first, ..]) = keywords.as_deref() {
            return Err(ErrorKind::Misspelt(first).at(places[0]));
        }
    } else {
        let meanings: Option<Vec<_>> = texts
            .iter()
            .map(|text| language.step(text).map(|(_, meaning, _)| meaning))
            .collect();
        if meanings.is_some_and(|meanings| meanings.contains(&Meaning::Opens(Role::Then))) {
            return Err(ErrorKind::MisplacedStep.at(places[0]));
        }
    }
    for (at, pair) in places.into_iter().zip(texts.windows(2)) {
        if matches!(language.near_miss(pair[1]), Some(NearMiss::Step(_)))
            && let Some(keyword) = spelling::heading_keyword(language, pair[0])
        {
            return Err(ErrorKind::Misspelt(keyword).at(at));
        }
    }
    Ok(())
}
