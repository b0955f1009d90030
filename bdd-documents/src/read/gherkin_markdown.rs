//! The lexer of `.feature.md` files: Cucumber's Markdown with Gherkin.

use std::mem;

use super::bullets::{Bullets, Sentence};
use super::emphasis::without_emphasis;
use super::language::Language;
use super::lines::{Line, Lines};
use super::markdown::Markdown;
use super::page::{Page, Setting, Shape};
use super::slips::Slips;
use super::token::{self, Context, Lexer, Token};
use super::{Error, ErrorKind, spelling};
use crate::{At, Kind, Surroundings, Tag};

pub(super) struct GherkinMarkdown<'d> {
    document: &'d str,
    page: Markdown,
    language: &'static Language,
    bullets: Bullets,
    slips: Slips,
    /// A heading, a step or prose has come.
    has_started: bool,
    /// How many rows have come since the last heading or step.
    rows: usize,
}

impl Lexer for GherkinMarkdown<'_> {
    fn token<'a>(
        &mut self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        context: Context,
    ) -> Result<Token, Error> {
        let part = self.page.part(line, rest)?;
        self.bullets.note_part(line, &part, rest.number());
        if context.at_start
            && let Some((_, opened)) = line.text.split_once("<!--")
            && let Some((comment, _)) = opened.split_once("-->")
            && let Some(language) = Language::declared(comment, line.start())?
        {
            self.language = language;
        }
        let is_for_step = !context.in_description && !context.at_start;
        match part.shape {
            Shape::Blank => Ok(Token::Blank),
            Shape::Block(block) if is_for_step => Ok(Token::Block(block)),
            Shape::OpenBlock(marks) if self.bullets.is_in_step() => {
                Err(ErrorKind::BlockEndsEarly(marks).at(part.at))
            }
            Shape::Heading { text, .. } => {
                self.slips.check_bullet(line, context)?;
                Ok(self.heading(line, part.at, &text, context))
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
                Ok(self.prose(line, part.at, &text))
            }
            Shape::Row(_) if line.text.starts_with('|') => self.row(line, context),
            Shape::Row(text) => {
                self.slips.check_bullet(line, context)?;
                self.text(line, Setting::Paragraph, &text, context)
            }
            Shape::Text(setting, text) => self.text(line, setting, &text, context),
            Shape::Hidden
            | Shape::Block(_)
            | Shape::OtherBlock
            | Shape::OpenBlock(_)
            | Shape::Table(_)
            | Shape::Directive => Ok(Token::Nothing),
        }
    }

    fn language(&self) -> &'static Language {
        self.language
    }

    fn surroundings(self: Box<Self>) -> Surroundings {
        self.bullets.found
    }
}

impl<'d> GherkinMarkdown<'d> {
    pub(super) fn new(document: &'d str, page: Markdown) -> Self {
        Self {
            document,
            page,
            language: Language::english(),
            bullets: Bullets::default(),
            slips: Slips::default(),
            has_started: false,
            rows: 0,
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
            .check_text(line, setting, text, self.language, context)?;
        self.slips.note_prose(line.start(), text);
        if context.step_fits && setting == Setting::Paragraph {
            self.bullets.note_prose(line.start(), text);
        }
        Ok(self.prose(line, line.start(), text))
    }

    /// Any prose may hold tags. In a document with no `Feature:` heading, the first is the feature's title.
    fn prose(&mut self, line: Line<'_>, at: At, text: &str) -> Token {
        let tags = tags(at, text);
        if !tags.is_empty() {
            return Token::Tags(tags);
        }
        let is_first = !mem::replace(&mut self.has_started, true);
        if is_first && !self.has_feature() {
            return Token::heading(line.start(), "", Kind::Feature, text);
        }
        Token::Prose
    }

    fn has_feature(&self) -> bool {
        self.page
            .headings()
            .filter_map(|range| self.language.heading(&self.document[range], false))
            .any(|(_, kind, _)| kind == Kind::Feature)
    }

    fn heading(&mut self, line: Line<'_>, at: At, text: &str, context: Context) -> Token {
        let Some((keyword, kind, title)) = self.language.heading(text, context.examples_fit) else {
            self.slips.note_heading(line.start(), text);
            return self.prose(line, at, text);
        };
        self.slips.note_keyword_heading();
        self.has_started = true;
        self.rows = 0;
        Token::heading(at, keyword, kind, title)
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
        let sentence = Sentence::read(first_line, &self.page, rest);
        let Some((keyword, meaning, text)) = self.language.step(&sentence.text) else {
            return match spelling::step_keyword(self.language, &without_emphasis(&sentence.text)) {
                Some(keyword) if context.step_fits => Err(ErrorKind::Misspelt(keyword).at(at)),
                _ => Ok(None),
            };
        };
        self.has_started = true;
        self.rows = 0;
        self.slips.check_heading_of_step()?;
        if context.step_fits {
            self.bullets.note_step(at, depth);
            *rest = sentence.rest.clone();
            self.slips
                .check_sentence(&sentence, self.language, context)?;
        }
        Ok(Some(Token::step(at, keyword, meaning, text)))
    }

    /// Only a table that is indented by two to five is Gherkin's.
    fn row(&mut self, line: Line<'_>, context: Context) -> Result<Token, Error> {
        let row = token::row(line.start(), line.text);
        let is_indented = (3..=6).contains(&row.at.column);
        if token::is_separator(&row) && !(is_indented && context.table_fits) {
            return Ok(Token::Comment);
        }
        if !is_indented || context.at_start {
            self.slips.check_prose(line, line.text, context)?;
            return Ok(Token::Prose);
        }
        if !context.table_fits {
            return Ok(Token::Row(row));
        }
        self.slips.check_heading_of_table()?;
        self.slips.note_row(line);
        self.rows += 1;
        token::row_token(row, self.rows - 1)
    }
}

/// Each `` `@tag` `` of a line.
fn tags(mut at: At, mut text: &str) -> Vec<Tag> {
    let mut tags = Vec::new();
    while let Some((before, after)) = text.split_once("`@")
        && let Some((name, rest)) = after.split_once('`')
    {
        at.column += before.chars().count() as u32 + 1;
        if !name.is_empty() {
            tags.push(Tag {
                at,
                name: format!("@{name}"),
            });
        }
        at.column += name.chars().count() as u32 + 2;
        text = rest;
    }
    tags
}
