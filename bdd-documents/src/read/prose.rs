//! The lexer of `.md` and `.adoc` files, where scenarios stand among prose.

use super::asciidoc::AsciiDoc;
use super::fences::Fences;
use super::language::Language;
use super::lines::{Line, Lines};
use super::slips::Slips;
use super::spelling::{self, STEP_KEYWORDS};
use super::token::{self, Context, Lexer, Token};
use super::{Error, ErrorKind, markdown};
use crate::{At, Kind, Tag};

const HEADINGS: [(&str, Kind); 8] = [
    ("Scenario Outline", Kind::Scenario),
    ("Scenario Template", Kind::Scenario),
    ("Scenario", Kind::Scenario),
    ("Example", Kind::Scenario),
    ("Examples", Kind::Examples),
    ("Feature", Kind::Feature),
    ("Background", Kind::Background),
    ("Rule", Kind::Rule),
];

#[derive(Default)]
pub(super) struct Prose {
    asciidoc: Option<AsciiDoc>,
    fences: Fences,
    slips: Slips,
    /// The last scenario is called an outline, or has what may be a placeholder.
    is_outline: bool,
    table: Table,
    /// The number of marks of the last heading, if it is a scenario's or a background's.
    scenario_level: Option<usize>,
}

/// What a table would be if it came here.
#[derive(Clone, Copy, Default)]
enum Table {
    #[default]
    Prose,
    OfStep {
        rows: usize,
    },
    OfExamples {
        rows: usize,
    },
    AfterExamples,
}

impl Lexer for Prose {
    fn token<'a>(
        &mut self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        context: Context,
    ) -> Result<Token, Error> {
        if line.text.is_empty() {
            return Ok(Token::Blank);
        }
        if let Some(token) = self.block(line, rest, context)? {
            return Ok(token);
        }
        let text = match self.asciidoc {
            Some(_) => line.text.into(),
            None => markdown::without_comments(line, rest)?,
        };
        if text.is_empty() {
            return Ok(Token::Nothing);
        }
        if text.starts_with('|') {
            return match self.count_row(line)? {
                Some(rows_above) => row(line, &text, rows_above),
                None => Ok(Token::Prose),
            };
        }
        self.end_table();
        if let Some(token) = self.heading(line, &text, context) {
            return Ok(token);
        }
        if let Some(token) = self.step(line, &text, context)? {
            return Ok(token);
        }
        self.slips.check_prose(line, &text, context)?;
        if let Some(tags) = tags(line.start(), &text) {
            return Ok(Token::Tags(tags));
        }
        self.slips.note_prose(line.start(), &text);
        Ok(Token::Prose)
    }

    fn language(&self) -> &'static Language {
        Language::english()
    }
}

impl Prose {
    pub(super) fn markdown(text: &str) -> Self {
        Self {
            fences: Fences::of_markdown(text),
            ..Self::default()
        }
    }

    pub(super) fn asciidoc() -> Self {
        Self {
            asciidoc: Some(AsciiDoc::default()),
            ..Self::default()
        }
    }

    /// Reads a fenced block, or any syntax that only AsciiDoc has.
    fn block<'a>(
        &mut self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        context: Context,
    ) -> Result<Option<Token>, Error> {
        let token = match &mut self.asciidoc {
            Some(asciidoc) => asciidoc.token(line, rest)?,
            None => None,
        };
        match token {
            None => self.fences.token(line, rest, context.block_fits),
            Some(Token::Block(_)) if !context.block_fits => Ok(Some(Token::Nothing)),
            Some(table @ Token::Table(_)) => {
                let is_data = self.count_row(line)?.is_some();
                self.end_table();
                Ok(Some(if is_data { table } else { Token::Prose }))
            }
            token => Ok(token),
        }
    }

    fn heading(&mut self, line: Line<'_>, text: &str, context: Context) -> Option<Token> {
        let mark = match text.chars().next()? {
            '#' => '#',
            '=' if self.asciidoc.is_some() => '=',
            _ => return None,
        };
        let after_marks = text.trim_start_matches(mark);
        let level = text.len() - after_marks.len();
        let at = line.within(text, after_marks.trim_start());
        let heading = markdown::without_emphasis(without_closing_marks(after_marks, mark));
        let Some((keyword, kind, title)) = self.split_heading(&heading, context) else {
            self.slips.note_heading(at, &heading);
            // `#12` and `====` are no headings.
            if !after_marks.starts_with(char::is_whitespace) {
                return None;
            }
            self.table = Table::Prose;
            self.scenario_level = self.scenario_level.filter(|&outer| outer < level);
            return Some(Token::OtherHeading {
                nested: self.scenario_level.is_some(),
            });
        };
        self.slips.note_keyword_heading();
        self.scenario_level = matches!(kind, Kind::Scenario | Kind::Background).then_some(level);
        self.is_outline =
            kind == Kind::Examples || names_outline(keyword) || has_placeholder(title);
        self.table = match kind {
            Kind::Examples => Table::OfExamples { rows: 0 },
            _ => Table::Prose,
        };
        Some(Token::heading(at, keyword, kind, title))
    }

    /// The keyword of a heading, its kind and its title. Some keywords are prose without their colon.
    fn split_heading<'a>(
        &self,
        heading: &'a str,
        context: Context,
    ) -> Option<(&'static str, Kind, &'a str)> {
        HEADINGS.into_iter().find_map(|(keyword, kind)| {
            let rest = after_keyword(heading, keyword)?.trim_start();
            let after_colon = rest.strip_prefix(':');
            let counts = match kind {
                Kind::Examples => {
                    context.examples_fit && (self.is_outline || after_colon.is_some())
                }
                _ if kind == Kind::Rule || names_outline(keyword) => after_colon.is_some(),
                _ => true,
            };
            counts.then(|| (keyword, kind, after_colon.unwrap_or(rest).trim()))
        })
    }

    fn step(
        &mut self,
        line: Line<'_>,
        text: &str,
        context: Context,
    ) -> Result<Option<Token>, Error> {
        let Some(item) = self.list_item(text) else {
            return Ok(None);
        };
        let at = line.within(text, item);
        let item = markdown::without_emphasis(item);
        let found = STEP_KEYWORDS.into_iter().find_map(|(keyword, meaning)| {
            let text = after_keyword(&item, keyword.trim_end())?;
            (!text.starts_with(':')).then_some((keyword, meaning, text))
        });
        let Some((keyword, meaning, text)) = found else {
            return match spelling::english_step_keyword(&item) {
                Some(keyword) if context.step_fits => Err(ErrorKind::Misspelt(keyword).at(at)),
                _ => Ok(None),
            };
        };
        self.slips.check_heading_of_step()?;
        if context.step_fits {
            self.is_outline |= has_placeholder(text);
            self.table = Table::OfStep { rows: 0 };
            self.slips.note_step(line);
        }
        Ok(Some(Token::step(at, keyword, meaning, text.trim())))
    }

    /// What follows a bullet. A `-` needs no space after it.
    fn list_item<'a>(&self, mut text: &'a str) -> Option<&'a str> {
        // AsciiDoc nests a list by repeating its mark.
        while self.asciidoc.is_some() && text.starts_with("**") {
            text = &text[1..];
        }
        markdown::after_bullet(text).or_else(|| text.strip_prefix('-'))
    }

    /// Notes a row, or a whole AsciiDoc table. Returns how many came before it, or `None` if it is prose.
    fn count_row(&mut self, line: Line<'_>) -> Result<Option<usize>, Error> {
        match &mut self.table {
            Table::OfStep { rows } | Table::OfExamples { rows } => {
                *rows += 1;
                self.slips.note_row(line);
                Ok(Some(*rows - 1))
            }
            Table::AfterExamples => {
                self.table = Table::Prose;
                Err(ErrorKind::SecondTable.at(line.start()))
            }
            Table::Prose => {
                if self.is_outline {
                    self.slips.check_heading_of_table()?;
                }
                Ok(None)
            }
        }
    }

    fn end_table(&mut self) {
        self.table = match self.table {
            Table::OfStep { .. } => Table::Prose,
            Table::OfExamples { rows: 1.. } => Table::AfterExamples,
            table => table,
        };
    }
}

/// A heading's marks may be repeated after its title.
fn without_closing_marks(title: &str, mark: char) -> &str {
    let bare = title.trim_end().trim_end_matches(mark);
    if bare.ends_with(char::is_whitespace) {
        bare.trim()
    } else {
        title.trim()
    }
}

/// What follows `keyword`, if that is how `text` starts, in any letter case.
fn after_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    let ends = |c: char| c.is_whitespace() || matches!(c, ':' | '`');
    (start.eq_ignore_ascii_case(keyword) && rest.chars().next().is_none_or(ends)).then_some(rest)
}

fn names_outline(keyword: &str) -> bool {
    matches!(keyword, "Scenario Outline" | "Scenario Template")
}

fn has_placeholder(text: &str) -> bool {
    text.split_once('<')
        .is_some_and(|(_, rest)| rest.contains('>'))
}

/// In Markdown, a row's last bar may be left out.
fn row(line: Line<'_>, text: &str, rows_above: usize) -> Result<Token, Error> {
    let mut text = text.trim_end().to_owned();
    let has_last_bar = text.strip_suffix('|').is_some_and(|rest| {
        let backslashes = rest.len() - rest.trim_end_matches('\\').len();
        backslashes.is_multiple_of(2)
    });
    if !has_last_bar {
        text.push_str(" |");
    }
    markdown::row_token(token::row(line.start(), &text), rows_above)
}

/// The tags of a line that has nothing else, with or without backticks.
fn tags(mut at: At, text: &str) -> Option<Vec<Tag>> {
    let mut tags = Vec::new();
    for word in text.split(char::is_whitespace) {
        let name = word.trim_matches('`');
        if name.len() > 1 && name.starts_with('@') {
            let column = at.column + u32::from(word.starts_with('`'));
            tags.push(Tag {
                at: At { column, ..at },
                name: name.to_owned(),
            });
        } else if !word.is_empty() {
            return None;
        }
        at.column += word.chars().count() as u32 + 1;
    }
    Some(tags)
}
