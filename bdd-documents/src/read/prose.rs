//! The lexer of `.md` and `.adoc` files, where scenarios stand among prose.

use super::bullets::{Bullets, Sentence};
use super::emphasis::without_emphasis;
use super::language::Language;
use super::lines::{Line, Lines};
use super::page::{Page, Setting, Shape};
use super::slips::Slips;
use super::token::{self, Context, Lexer, Token};
use super::{Error, ErrorKind, spelling, transcripts};
use crate::{At, Kind, Surroundings};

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

pub(super) struct Prose {
    page: Box<dyn Page>,
    bullets: Bullets,
    slips: Slips,
    /// The last scenario is called an outline, or has what may be a placeholder.
    is_outline: bool,
    table: Table,
    /// The number of marks of the last heading, if it is a scenario's or a background's.
    scenario_level: Option<usize>,
}

/// What a table would be if it came here.
#[derive(Clone, Copy)]
enum Table {
    Prose,
    OfStep { rows: usize },
    OfExamples { rows: usize },
    AfterExamples,
}

impl Lexer for Prose {
    fn token<'a>(
        &mut self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        context: Context,
    ) -> Result<Token, Error> {
        let part = self.page.part(line, rest)?;
        self.bullets.note_part(line, &part, rest.number());
        if matches!(
            part.shape,
            Shape::Heading { .. } | Shape::Item { .. } | Shape::Text(..)
        ) {
            self.end_table();
        }
        match part.shape {
            Shape::Blank => Ok(Token::Blank),
            Shape::Block(block) if context.block_fits => Ok(Token::Block(block)),
            Shape::Block(block) if transcripts::is_console(&block) => Ok(Token::Transcript(block)),
            Shape::OpenBlock(marks) if self.bullets.is_in_step() => {
                Err(ErrorKind::BlockEndsEarly(marks).at(part.at))
            }
            Shape::Directive if context.step_fits || context.examples_fit => {
                Err(ErrorKind::Directive.at(part.at))
            }
            Shape::Heading { level, text } => {
                self.slips.check_bullet(line, context)?;
                Ok(self.heading(part.at, level, &text, context))
            }
            Shape::Item {
                depth,
                is_numbered,
                text,
            } => {
                if !is_numbered
                    && let Some(step) = self.step(part.at, depth, &text, rest, context)?
                {
                    return Ok(step);
                }
                self.bullets
                    .other_item(line, part.at, &text, &mut self.slips, context)?;
                Ok(Token::Prose)
            }
            Shape::Text(setting, text) => self.text(line, setting, &text, context),
            Shape::Row(text) => {
                self.slips.check_bullet(line, context)?;
                match self.count_row(line)? {
                    Some(rows_above) => row(part.at, &text, rows_above),
                    None => self.text(line, Setting::Paragraph, &text, context),
                }
            }
            Shape::Table(rows) => {
                let is_data = self.count_row(line)?.is_some();
                self.end_table();
                Ok(if is_data {
                    Token::Table(rows)
                } else {
                    Token::Prose
                })
            }
            Shape::Hidden
            | Shape::Block(_)
            | Shape::OtherBlock
            | Shape::OpenBlock(_)
            | Shape::Directive => Ok(Token::Nothing),
        }
    }

    fn language(&self) -> &'static Language {
        Language::english()
    }

    fn surroundings(self: Box<Self>) -> Surroundings {
        self.bullets.found
    }
}

impl Prose {
    pub(super) fn new(page: impl Page + 'static) -> Self {
        Self {
            page: Box::new(page),
            bullets: Bullets::default(),
            slips: Slips::default(),
            is_outline: false,
            table: Table::Prose,
            scenario_level: None,
        }
    }

    fn text(
        &mut self,
        line: Line<'_>,
        setting: Setting,
        text: &str,
        context: Context,
    ) -> Result<Token, Error> {
        self.slips
            .check_text(line, setting, text, self.language(), context)?;
        if setting == Setting::Paragraph {
            if let Some(tags) = token::tags(line.start(), text) {
                return Ok(Token::Tags(tags));
            }
            if context.step_fits {
                self.bullets.note_prose(line.start(), text);
            }
        }
        self.slips.note_prose(line.start(), text);
        Ok(Token::Prose)
    }

    fn heading(&mut self, at: At, level: usize, text: &str, context: Context) -> Token {
        let heading = without_emphasis(text);
        let Some((keyword, kind, title)) = self.split_heading(&heading, context) else {
            self.slips.note_heading(at, &heading);
            self.table = Table::Prose;
            self.scenario_level = self.scenario_level.filter(|&outer| outer < level);
            return Token::OtherHeading {
                nested: self.scenario_level.is_some(),
            };
        };
        self.slips.note_keyword_heading();
        self.scenario_level = matches!(kind, Kind::Scenario | Kind::Background).then_some(level);
        self.is_outline =
            kind == Kind::Examples || names_outline(keyword) || has_placeholder(title);
        self.table = match kind {
            Kind::Examples => Table::OfExamples { rows: 0 },
            _ => Table::Prose,
        };
        Token::heading(at, keyword, kind, title)
    }

    /// The keyword of a heading, its kind and its title. Some keywords are prose without their colon.
    fn split_heading<'a>(
        &self,
        heading: &'a str,
        context: Context,
    ) -> Option<(&'static str, Kind, &'a str)> {
        HEADINGS.into_iter().find_map(|(keyword, kind)| {
            let rest = spelling::after_keyword(heading, keyword)?.trim_start();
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

    /// The step that a bullet is, if it starts with a keyword.
    fn step(
        &mut self,
        at: At,
        depth: usize,
        first_line: &str,
        rest: &mut Lines<'_>,
        context: Context,
    ) -> Result<Option<Token>, Error> {
        let sentence = Sentence::read(first_line, &*self.page, rest);
        let item = without_emphasis(&sentence.text);
        let Some((keyword, meaning, text)) = spelling::english_step(&item) else {
            return match spelling::english_step_keyword(&item) {
                Some(keyword) if context.step_fits => Err(ErrorKind::Misspelt(keyword).at(at)),
                _ => Ok(None),
            };
        };
        self.slips.check_heading_of_step()?;
        if context.step_fits {
            self.is_outline |= has_placeholder(text);
            self.table = Table::OfStep { rows: 0 };
            self.bullets.note_step(at, depth);
            *rest = sentence.rest.clone();
            self.slips
                .check_sentence(&sentence, self.language(), context)?;
        } else {
            self.bullets.note_remark(at, &text.replace('\n', " "));
        }
        Ok(Some(Token::step(at, keyword, meaning, text)))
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

fn names_outline(keyword: &str) -> bool {
    Language::english().outlines.contains(&keyword)
}

fn has_placeholder(text: &str) -> bool {
    text.split_once('<')
        .is_some_and(|(_, rest)| rest.contains('>'))
}

/// In Markdown, a row's first and last bars may be left out.
fn row(at: At, text: &str, rows_above: usize) -> Result<Token, Error> {
    if !text.contains('|') {
        return Err(ErrorKind::StrayRow.at(at));
    }
    let mut text = format!("|{}", text.strip_prefix('|').unwrap_or(text));
    let has_last_bar = text.strip_suffix('|').is_some_and(|rest| {
        let backslashes = rest.len() - rest.trim_end_matches('\\').len();
        backslashes.is_multiple_of(2)
    });
    if !has_last_bar {
        text.push_str(" |");
    }
    token::row_token(token::row(at, &text), rows_above)
}
