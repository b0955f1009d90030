//! The lexer of `.feature.md` files: Cucumber's Markdown with Gherkin.

use super::language::Language;
use super::lines::{Line, Lines};
use super::spelling::{self, Last, Suspect};
use super::token::{self, Context, Lexer, Token};
use super::{Cause, Mistake, markdown};
use crate::{At, Kind, Step, Tag};

pub(super) struct GherkinMarkdown {
    language: &'static Language,
    has_started: bool,
    rows: usize,
    suspect: Suspect,
    last: Last,
}

impl Default for GherkinMarkdown {
    fn default() -> Self {
        let (language, suspect) = (Language::english(), Suspect::default());
        Self {
            language,
            has_started: false,
            rows: 0,
            suspect,
            last: Last::Nothing,
        }
    }
}

impl Lexer for GherkinMarkdown {
    fn token<'a>(&mut self, line: Line<'a>, rest: &mut Lines<'a>, context: Context) -> Token {
        if context.at_start
            && let Some((comment, _)) = line
                .text
                .strip_prefix("<!--")
                .and_then(|text| text.split_once("-->"))
            && let Some(declared) = Language::declared(comment, line.start())
        {
            match declared {
                Ok(language) => self.language = language,
                Err(mistake) => return Token::Mistake(mistake),
            }
        }
        if let Some(block) = markdown::fence(line, rest) {
            return match block {
                Ok(_) if context.describing || context.at_start => Token::Nothing,
                block => block.map_or_else(Token::Mistake, Token::Block),
            };
        }
        if line.text.starts_with('|') {
            return self.row(line, context);
        }
        let text = match markdown::uncommented(line, rest) {
            Ok(text) if text.is_empty() => {
                return if line.text.is_empty() {
                    Token::Blank
                } else {
                    Token::Nothing
                };
            }
            Ok(text) => text,
            Err(mistake) => return Token::Mistake(mistake),
        };
        if let Some(token) = self
            .heading(line, &text, context)
            .or_else(|| self.step(line, &text, context))
        {
            (self.has_started, self.rows) = (true, 0);
            return token;
        }
        if let Some(mistake) = self.last.slip(line, &text, context) {
            return Token::Mistake(mistake);
        }
        let tags = tags(line.start(), &text);
        if !tags.is_empty() {
            return Token::Tags(tags);
        }
        if text.starts_with('#') {
            self.suspect.heading(line.start(), &text);
        } else {
            self.suspect.prose(line.start(), &text);
        }
        if !std::mem::replace(&mut self.has_started, true)
            && !rest.clone().any(|line| self.is_feature(line))
        {
            let title = text.trim_start_matches('#').trim().to_owned();
            return Token::Heading {
                kind: Kind::Feature,
                at: line.start(),
                keyword: "".into(),
                title,
            };
        }
        Token::Prose
    }

    fn language(&self) -> &'static Language {
        self.language
    }
}

impl GherkinMarkdown {
    fn is_feature(&self, line: Line<'_>) -> bool {
        matches!(
            heading_text(line.text).and_then(|text| self.language.heading(text, false)),
            Some((_, Kind::Feature, _))
        )
    }

    fn heading(&mut self, line: Line<'_>, text: &str, context: Context) -> Option<Token> {
        let heading = heading_text(text)?;
        let (keyword, kind, title) = self.language.heading(heading, context.examples_fit)?;
        self.suspect.clear();
        Some(Token::Heading {
            kind,
            at: line.within(text, heading),
            keyword: keyword.into(),
            title: title.to_owned(),
        })
    }

    fn step(&mut self, line: Line<'_>, text: &str, context: Context) -> Option<Token> {
        let item = text.strip_prefix(['-', '*', '+'])?.trim_start();
        let at = line.within(text, item);
        let Some((keyword, meaning, text)) = self.language.step(item).filter(|step| step.0 != "* ")
        else {
            markdown::bullet(text).filter(|_| context.step_fits)?;
            let keyword = spelling::step_in(self.language, &markdown::unemphasized(item))?;
            return Some(Token::Mistake(Mistake {
                at,
                cause: Cause::Misspelt(keyword),
            }));
        };
        self.last = Last::Step(line.number);
        let step = Step {
            at,
            keyword: keyword.into(),
            meaning,
            text: text.to_owned(),
            arguments: Vec::new(),
        };
        Some(
            self.suspect
                .before_step()
                .map_or(Token::Step(step), Token::Mistake),
        )
    }

    /// Only a table that is indented by two to five is Gherkin's.
    fn row(&mut self, line: Line<'_>, context: Context) -> Token {
        let row = token::row(line);
        let is_indented = (3..=6).contains(&row.at.column);
        if markdown::is_separator(&row) && !(is_indented && context.table_fits) {
            return Token::Comment;
        } else if !is_indented || context.at_start {
            return self
                .last
                .slip(line, line.text, context)
                .map_or(Token::Prose, Token::Mistake);
        } else if !context.table_fits {
            return Token::Row(row);
        }
        if let Some(mistake) = self.suspect.before_table() {
            return Token::Mistake(mistake);
        }
        (self.rows, self.last) = (self.rows + 1, Last::Row(line.number));
        markdown::row_token(row, self.rows - 1)
    }
}

fn heading_text(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches('#');
    ((1..=6).contains(&(text.len() - rest.len())) && rest.starts_with(char::is_whitespace))
        .then(|| rest.trim_start())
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
