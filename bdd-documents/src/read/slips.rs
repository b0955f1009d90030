//! A slip of the pen can turn steps or rows into prose, and the scenario would pass without them.
//! These checks find such slips.

use std::mem;

use bdd_runtime::Role;

use super::bullets::{self, Sentence};
use super::emphasis::without_emphasis;
use super::language::{Language, NearMiss};
use super::lines::Line;
use super::page::{self, Setting};
use super::spelling::{self, STEP_KEYWORDS};
use super::token::Context;
use super::{Error, ErrorKind};
use crate::{At, Kind, Meaning, Section};

/// What a lexer of Markdown or AsciiDoc remembers, to judge the lines that follow.
#[derive(Default)]
pub(super) struct Slips {
    last_step_line: Option<u32>,
    last_row_line: Option<u32>,
    possible_heading: Option<PossibleHeading>,
    /// Text since the last heading that looks like one with a keyword.
    shown_heading: Option<(At, Setting)>,
    /// Some text since the last heading has been refused for what it looks like. One error says it all.
    has_refused_text: bool,
}

/// A line that was read as prose. If steps or a table follow, it may be a misspelt heading.
struct PossibleHeading {
    at: At,
    first_word: String,
    /// It starts with `#` or `=`.
    has_marks: bool,
}

impl Slips {
    pub(super) fn note_row(&mut self, line: Line<'_>) {
        self.last_row_line = Some(line.number);
    }

    pub(super) fn note_keyword_heading(&mut self) {
        self.possible_heading = None;
        self.shown_heading = None;
        self.has_refused_text = false;
    }

    /// Notes a heading without a keyword.
    pub(super) fn note_heading(&mut self, at: At, text: &str) {
        self.note_keyword_heading();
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

    /// Refuses text that looks like a scenario or a part of one, which the page shows as something else.
    pub(super) fn check_text(
        &mut self,
        line: Line<'_>,
        setting: Setting,
        text: &str,
        language: &Language,
        context: Context,
    ) -> Result<(), Error> {
        let plain = match setting {
            Setting::Html => bullets::as_markdown(text),
            _ => without_emphasis(text).into_owned(),
        };
        for text in plain.lines() {
            let text = text.trim_start_matches(['>', ' ', '\t']);
            // Its marks may be an underline.
            if setting != Setting::Paragraph
                && matches!(language.heading(text, false), Some((_, Kind::Scenario, _)))
            {
                self.shown_heading.get_or_insert((line.start(), setting));
            }
            let is_refused = if let Some(title) = keyword_heading(text, language) {
                self.shown_heading.get_or_insert((line.start(), setting));
                // In code, `# Example: …` may be a comment. There only the steps below it tell.
                let is_sure = matches!(setting, Setting::Paragraph | Setting::Condition)
                    || title.starts_with("Scenario");
                is_sure && title.contains(':')
            } else if is_bulleted_step(text, language) {
                context.step_fits || self.shown_heading.is_some()
            } else {
                page::fence(text).is_some() && context.block_fits
            };
            if is_refused {
                return self.refuse_text(line.start(), setting);
            }
        }
        if self.has_refused_text {
            return Ok(());
        }
        self.check_prose(line, text, context)
    }

    /// The error is at the heading above, if that is only text too.
    fn refuse_text(&mut self, at: At, setting: Setting) -> Result<(), Error> {
        let (at, setting) = self.shown_heading.take().unwrap_or((at, setting));
        self.possible_heading = None;
        if mem::replace(&mut self.has_refused_text, true) {
            return Ok(());
        }
        Err(ErrorKind::OnlyText(setting).at(at))
    }

    /// Refuses a line that continues a step's sentence, and looks like something of its own.
    pub(super) fn check_sentence(
        &mut self,
        sentence: &Sentence<'_>,
        language: &Language,
        context: Context,
    ) -> Result<(), Error> {
        self.last_step_line = Some(sentence.rest.number());
        for (line, text) in &sentence.further_lines {
            let is_title = line.whole.starts_with(['#', '='])
                && line.whole.trim_start_matches(['#', '=']).starts_with(' ');
            if is_title
                || keyword_heading(text, language).is_some()
                || is_bulleted_step(&without_emphasis(text), language)
                || page::fence(text).is_some()
            {
                return self.refuse_text(line.start(), Setting::Paragraph);
            }
            self.check_item(*line, text, context)?;
            self.note_prose(line.start(), text);
        }
        Ok(())
    }

    /// Refuses a line of a list item that reads like a step, and is not one.
    pub(super) fn check_item(
        &self,
        line: Line<'_>,
        text: &str,
        context: Context,
    ) -> Result<(), Error> {
        if context.step_fits && lacks_bullet(text, true) {
            return Err(ErrorKind::NoBullet.at(line.start()));
        }
        self.check_prose(line, text, context)
    }

    /// Refuses a step's bullet that the line below it has made a heading, or a table's header.
    pub(super) fn check_bullet(&self, line: Line<'_>, context: Context) -> Result<(), Error> {
        if context.step_fits && is_bulleted_step(line.text, Language::english()) {
            return Err(ErrorKind::Underlined.at(line.start()));
        }
        Ok(())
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
        if let Some((at, setting)) = self.shown_heading {
            return self.refuse_text(at, setting);
        }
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
        if let Some((at, setting)) = self.shown_heading {
            return self.refuse_text(at, setting);
        }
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

/// What follows the marks of a line that looks like a heading with a keyword.
fn keyword_heading<'a>(text: &'a str, language: &Language) -> Option<&'a str> {
    let title = text.strip_prefix(['#', '='])?;
    let title = title.trim_start_matches(['#', '=']).trim_start();
    let mut keywords = language.headings.iter();
    keywords
        .any(|(keyword, _)| spelling::after_keyword(title, keyword).is_some())
        .then_some(title)
}

fn is_bulleted_step(text: &str, language: &Language) -> bool {
    let Some(item) = text.strip_prefix(['-', '*', '+']) else {
        return false;
    };
    let item = without_emphasis(item.trim_start_matches('*').trim_start());
    spelling::english_step(&item).is_some()
        || language
            .step(&item)
            .is_some_and(|(keyword, ..)| keyword != "* ")
}

/// It may follow a number or a symbol.
fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphabetic())
        .find(|word| !word.is_empty())
        .unwrap_or_default()
}

/// Whether this is a step with another kind of list's mark, or with no mark where a step is expected.
fn lacks_bullet(text: &str, step_is_expected: bool) -> bool {
    let text = without_emphasis(text.trim_start_matches(['>', ' ']));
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
        Kind::Examples if section.rows.is_empty() => ErrorKind::NoTable,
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
        if let Some((index, keyword)) = misspelt_step(&texts, language) {
            return Err(ErrorKind::Misspelt(keyword).at(places[index]));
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

/// The line of a description that was meant as a step, and the keyword that it misspells.
fn misspelt_step(texts: &[&str], language: &Language) -> Option<(usize, &'static str)> {
    let keywords: Vec<_> = texts
        .iter()
        .map(|text| spelling::step_keyword(language, text))
        .collect();
    // Only lines like steps stand between this one and the real steps.
    let last_run = keywords
        .iter()
        .rposition(Option::is_none)
        .map_or(0, |index| index + 1);
    keywords
        .into_iter()
        .enumerate()
        .find_map(|(index, keyword)| {
            let keyword = keyword?;
            let word = spelling::first_token(texts[index]);
            let has_wrong_letter = language.near_miss(texts[index]).is_none()
                && !word.eq_ignore_ascii_case(keyword.trim_end());
            // Wrapped prose may start a line with `when` or `than`, but not a sentence.
            let starts_sentence = index == 0 || texts[index - 1].ends_with(['.', '!', '?', ':']);
            let is_no_prose = word.starts_with(char::is_uppercase) || keyword == "Given ";
            ((has_wrong_letter && is_no_prose) || (index >= last_run && starts_sentence))
                .then_some((index, keyword))
        })
}
