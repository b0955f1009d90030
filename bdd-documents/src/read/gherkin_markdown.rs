//! The lexer of `.feature.md` files: Cucumber's Markdown with Gherkin.

use std::mem;

use super::fences::Fences;
use super::language::Language;
use super::lines::{Line, Lines};
use super::slips::Slips;
use super::token::{self, Context, Lexer, Token};
use super::{Error, ErrorKind, markdown, spelling};
use crate::{At, Kind, Tag};

pub(super) struct GherkinMarkdown {
    language: &'static Language,
    fences: Fences,
    slips: Slips,
    /// A heading, a step or prose has come.
    has_started: bool,
    /// How many rows have come since the last heading or step.
    rows: usize,
}

impl Lexer for GherkinMarkdown {
    fn token<'a>(
        &mut self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        context: Context,
    ) -> Result<Token, Error> {
        if line.text.is_empty() {
            return Ok(Token::Blank);
        }
        if context.at_start
            && let Some(opened) = line.text.strip_prefix("<!--")
            && let Some((comment, _)) = opened.split_once("-->")
            && let Some(language) = Language::declared(comment, line.start())?
        {
            self.language = language;
        }
        let is_for_step = !context.in_description && !context.at_start;
        if let Some(token) = self.fences.token(line, rest, is_for_step)? {
            return Ok(token);
        }
        if line.text.starts_with('|') {
            return self.row(line, context);
        }
        let text = markdown::without_comments(line, rest)?;
        if text.is_empty() {
            return Ok(Token::Nothing);
        }
        let heading_or_step = match self.heading(line, &text, context) {
            Some(heading) => Some(Ok(heading)),
            None => self.step(line, &text, context).transpose(),
        };
        if let Some(token) = heading_or_step {
            self.has_started = true;
            self.rows = 0;
            return token;
        }
        self.slips.check_prose(line, &text, context)?;
        let tags = tags(line.start(), &text);
        if !tags.is_empty() {
            return Ok(Token::Tags(tags));
        }
        Ok(self.prose(line, &text, rest))
    }

    fn language(&self) -> &'static Language {
        self.language
    }
}

impl GherkinMarkdown {
    pub(super) fn new(text: &str) -> Self {
        Self {
            language: Language::english(),
            fences: Fences::of_markdown(text),
            slips: Slips::default(),
            has_started: false,
            rows: 0,
        }
    }

    /// In a document with no `Feature:` heading, the first line of prose is the feature's title.
    fn prose(&mut self, line: Line<'_>, text: &str, rest: &Lines<'_>) -> Token {
        if text.starts_with('#') {
            self.slips.note_heading(line.start(), text);
        } else {
            self.slips.note_prose(line.start(), text);
        }
        let is_first = !mem::replace(&mut self.has_started, true);
        if is_first && !rest.clone().any(|line| self.is_feature(line)) {
            let title = text.trim_start_matches('#').trim();
            return Token::heading(line.start(), "", Kind::Feature, title);
        }
        Token::Prose
    }

    fn is_feature(&self, line: Line<'_>) -> bool {
        heading_text(line.text)
            .and_then(|text| self.language.heading(text, false))
            .is_some_and(|(_, kind, _)| kind == Kind::Feature)
    }

    fn heading(&mut self, line: Line<'_>, text: &str, context: Context) -> Option<Token> {
        let heading = heading_text(text)?;
        let (keyword, kind, title) = self.language.heading(heading, context.examples_fit)?;
        self.slips.note_keyword_heading();
        Some(Token::heading(
            line.within(text, heading),
            keyword,
            kind,
            title,
        ))
    }

    fn step(
        &mut self,
        line: Line<'_>,
        text: &str,
        context: Context,
    ) -> Result<Option<Token>, Error> {
        let Some(item) = text.strip_prefix(['-', '*', '+']).map(str::trim_start) else {
            return Ok(None);
        };
        let at = line.within(text, item);
        if let Some((keyword, meaning, text)) = self.language.step(item)
            && keyword != "* "
        {
            self.slips.note_step(line);
            self.slips.check_heading_of_step()?;
            return Ok(Some(Token::step(at, keyword, meaning, text)));
        }
        if context.step_fits
            && markdown::after_bullet(text).is_some()
            && let Some(keyword) =
                spelling::step_keyword(self.language, &markdown::without_emphasis(item))
        {
            return Err(ErrorKind::Misspelt(keyword).at(at));
        }
        Ok(None)
    }

    /// Only a table that is indented by two to five is Gherkin's.
    fn row(&mut self, line: Line<'_>, context: Context) -> Result<Token, Error> {
        let row = token::row(line.start(), line.text);
        let is_indented = (3..=6).contains(&row.at.column);
        if markdown::is_separator(&row) && !(is_indented && context.table_fits) {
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
        markdown::row_token(row, self.rows - 1)
    }
}

/// What follows one to six `#` and a space.
fn heading_text(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches('#');
    let level = text.len() - rest.len();
    ((1..=6).contains(&level) && rest.starts_with(char::is_whitespace)).then(|| rest.trim_start())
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
