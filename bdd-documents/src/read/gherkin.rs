//! The lexer of `.feature` files.

use super::language::Language;
use super::lines::{Line, Lines};
use super::token::{self, Context, Lexer, Token};
use super::{Error, ErrorKind};
use crate::Tag;

pub(super) struct Gherkin {
    language: &'static Language,
    language_is_set: bool,
}

impl Lexer for Gherkin {
    fn token<'a>(
        &mut self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        context: Context,
    ) -> Result<Token, Error> {
        match line.text.chars().next() {
            None => Ok(Token::Blank),
            Some('#') => self.comment(line, context),
            Some('@') => tags(line),
            Some('|') => Ok(Token::Row(token::row(line.start(), line.text))),
            Some('"') if context.block_fits && line.text.starts_with(r#"""""#) => {
                self.doc_string(line, rest, r#"""""#, r#"\"\"\""#)
            }
            Some('`') if context.block_fits && line.text.starts_with("```") => {
                self.doc_string(line, rest, "```", r"\`\`\`")
            }
            Some(_) => {
                // In a language without spaces, a heading may start with a step's keyword.
                let token = if context.step_fits {
                    self.step(line).or_else(|| self.heading(line, context))
                } else {
                    self.heading(line, context).or_else(|| self.step(line))
                };
                Ok(token.unwrap_or(Token::Prose))
            }
        }
    }

    fn language(&self) -> &'static Language {
        self.language
    }
}

impl Gherkin {
    pub(super) fn new() -> Self {
        Self {
            language: Language::english(),
            language_is_set: false,
        }
    }

    /// A comment at the start of the document may set its language.
    fn comment(&mut self, line: Line<'_>, context: Context) -> Result<Token, Error> {
        if context.at_start
            && !self.language_is_set
            && let Some(language) = Language::declared(&line.text[1..], line.start())?
        {
            self.language = language;
            self.language_is_set = true;
            return Ok(Token::Nothing);
        }
        Ok(Token::Comment)
    }

    /// Inside the doc string, `escaped` stands for its delimiter.
    fn doc_string<'a>(
        &self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        delimiter: &str,
        escaped: &str,
    ) -> Result<Token, Error> {
        // A delimiter after text closes nothing, so the doc string would swallow the steps that follow.
        let misplaced = ErrorKind::DelimiterAfterText(delimiter.to_owned());
        if line.text[delimiter.len()..].contains(delimiter) {
            return Err(misplaced.at(line.start()));
        }
        let closes = |line: Line<'_>| line.text.starts_with(delimiter);
        let mut inside = rest.clone().take_while(|&line| !closes(line));
        let first_inside = inside.find(|line| line.text.contains(delimiter));
        if let Some(first) = first_inside
            && first
                .text
                .trim_end()
                .strip_suffix(delimiter)
                .is_some_and(|text| !text.contains(delimiter))
            && let Some(next) = inside.find(|line| !line.text.is_empty())
            && (self.language.step(next.text).is_some()
                || self.language.heading(next.text, false).is_some())
        {
            while rest.next_before(first.end()).is_some() {}
            return Err(misplaced.at(first.start()));
        }
        let mut block = token::block(line, delimiter, rest, closes)?;
        block.content = block.content.replace(escaped, delimiter);
        Ok(Token::Block(block))
    }

    fn step(&self, line: Line<'_>) -> Option<Token> {
        let (keyword, meaning, text) = self.language.step(line.text)?;
        Some(Token::step(line.start(), keyword, meaning, text))
    }

    fn heading(&self, line: Line<'_>, context: Context) -> Option<Token> {
        let (keyword, kind, title) = self.language.heading(line.text, context.examples_fit)?;
        Some(Token::heading(line.start(), keyword, kind, title))
    }
}

/// Reads a line that starts with `@`. A `#` after white space starts a comment.
fn tags(line: Line<'_>) -> Result<Token, Error> {
    let end = line
        .text
        .match_indices('#')
        .map(|(index, _)| index)
        .find(|&index| line.text[..index].ends_with(char::is_whitespace))
        .unwrap_or(line.text.len());
    let mut tags = Vec::new();
    let mut at = line.start();
    for written in line.text[1..end].split('@') {
        let name = written.trim_end();
        if name.contains(char::is_whitespace) {
            return Err(ErrorKind::SpaceInTag.at(at));
        }
        if !name.is_empty() {
            tags.push(Tag {
                at,
                name: format!("@{name}"),
            });
        }
        at.column += written.chars().count() as u32 + 1;
    }
    Ok(Token::Tags(tags))
}
