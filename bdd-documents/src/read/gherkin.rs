//! The lexer of `.feature` files.

use bdd_runtime::lean::replaced;

use super::language::Language;
use super::lines::{Line, Lines};
use super::token::{self, Context, Lexer, Token};
use super::{Cause, Mistake};
use crate::{Step, Tag};

pub(super) struct Gherkin {
    language: &'static Language,
    language_is_set: bool,
}

impl Default for Gherkin {
    fn default() -> Self {
        Self {
            language: Language::english(),
            language_is_set: false,
        }
    }
}

impl Lexer for Gherkin {
    fn token<'a>(&mut self, line: Line<'a>, rest: &mut Lines<'a>, context: Context) -> Token {
        match line.text.as_bytes() {
            [] => Token::Blank,
            [b'#', ..] => self.comment(line, context).unwrap_or(Token::Comment),
            [b'@', ..] => tags(line),
            [b'|', ..] => Token::Row(token::row(line)),
            [b'"', b'"', b'"', ..] | [b'`', b'`', b'`', ..] if context.block_fits => {
                doc_string(line, rest)
            }
            _ => match self.language.step(line.text) {
                // In a language without spaces, a heading may start with a step's keyword.
                Some((keyword, meaning, text))
                    if context.step_fits || self.heading(line, context).is_none() =>
                {
                    let (at, keyword, text) = (line.start(), keyword.into(), text.to_owned());
                    Token::Step(Step {
                        at,
                        keyword,
                        meaning,
                        text,
                        arguments: Vec::new(),
                    })
                }
                _ => self.heading(line, context).unwrap_or(Token::Prose),
            },
        }
    }

    fn language(&self) -> &'static Language {
        self.language
    }
}

impl Gherkin {
    /// The token of a comment that sets the language.
    fn comment(&mut self, line: Line<'_>, context: Context) -> Option<Token> {
        let comment = (context.at_start && !self.language_is_set).then(|| &line.text[1..])?;
        Some(
            Language::declared(comment, line.start())?.map_or_else(Token::Mistake, |language| {
                (self.language, self.language_is_set) = (language, true);
                Token::Nothing
            }),
        )
    }

    fn heading(&self, line: Line<'_>, context: Context) -> Option<Token> {
        let (keyword, kind, title) = self.language.heading(line.text, context.examples_fit)?;
        Some(Token::Heading {
            kind,
            at: line.start(),
            keyword: keyword.into(),
            title: title.to_owned(),
        })
    }
}

fn tags(line: Line<'_>) -> Token {
    let comment = line
        .text
        .match_indices('#')
        .find(|&(index, _)| line.text[..index].ends_with(char::is_whitespace));
    let (mut tags, mut at) = (Vec::new(), line.start());
    for written in line.text[1..comment.map_or(line.text.len(), |(index, _)| index)].split('@') {
        let name = written.trim_end();
        if name.contains(char::is_whitespace) {
            return Token::Mistake(Mistake {
                at,
                cause: Cause::SpaceInTag,
            });
        }
        if !name.is_empty() {
            tags.push(Tag {
                at,
                name: format!("@{name}"),
            });
        }
        at.column += written.chars().count() as u32 + 1;
    }
    Token::Tags(tags)
}

fn doc_string<'a>(line: Line<'a>, rest: &mut Lines<'a>) -> Token {
    let delimiter = &line.text[..3];
    match token::block(line, delimiter, rest, &|line| {
        line.text.starts_with(delimiter)
    }) {
        Ok(mut block) => {
            block.content = replaced(
                &block.content,
                &[(&format!("\\{0}\\{0}\\{0}", &delimiter[..1]), delimiter)],
            );
            Token::Block(block)
        }
        Err(mistake) => Token::Mistake(mistake),
    }
}
