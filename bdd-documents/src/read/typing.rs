//! What an author is in the middle of typing.
//!
//! A half-typed line is seldom a step yet. So it is finished with a letter, and the format's own lexer says whether
//! that makes it one. Mistakes elsewhere in the document do not matter.

use bdd_runtime::Role;

use super::builder::Builder;
use super::language::Language;
use super::token::Token;
use super::{MAX_BYTES, limits, start_reading};
use crate::Format;

/// Each `start` is an offset in bytes, on the last line.
#[derive(Debug, PartialEq, Eq)]
pub enum Typing {
    /// A step's keyword, which could still become any of these. Each has the space that follows it.
    Keyword {
        start: usize,
        keywords: Vec<&'static str>,
    },
    /// A step's text. The role is its own, or the one that it continues.
    Text { start: usize, role: Option<Role> },
}

/// What is being typed at the end of `text`, if it is a part of a step.
pub fn typing(format: Format, text: &str) -> Option<Typing> {
    if text.len() > MAX_BYTES || limits::has_too_many_cells(text) {
        return None;
    }
    let line_start = text.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let line = &text[line_start..];
    let (language, step) = last_step(format, &format!("{text}x"));
    if let Some((keyword, role)) = step {
        let start = text.len() - after_keyword(line, keyword)?.len();
        return Some(Typing::Text { start, role });
    }
    let word = line.trim_start_matches(|c: char| c.is_whitespace() || "-*+".contains(c));
    let start = text.len() - word.len();
    let word = word.to_lowercase();
    let keywords: Vec<_> = (language.steps.iter())
        .map(|&(keyword, _)| keyword)
        .filter(|keyword| *keyword != "* " && keyword.to_lowercase().starts_with(&word))
        .collect();
    let (_, step) = last_step(format, &format!("{}{}x", &text[..start], keywords.first()?));
    step.map(|_| Typing::Keyword { start, keywords })
}

/// The keyword may be in another letter case, and in emphasis.
fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let keyword = keyword.trim_end().to_ascii_lowercase();
    let end = line.to_ascii_lowercase().find(&keyword)? + keyword.len();
    Some(line[end..].trim_start_matches(['*', '_']).trim_start())
}

/// The document's language, and the keyword and role of the step that starts on its last line.
fn last_step(
    format: Format,
    text: &str,
) -> (&'static Language, Option<(&'static str, Option<Role>)>) {
    let (mut lines, mut lexer) = start_reading(format, text);
    let mut builder = Builder::new(format);
    let mut role = None;
    while !builder.has_given_up()
        && let Some(line) = lines.next()
    {
        let context = builder.context();
        let token = match lexer.token(line, &mut lines, context) {
            Ok(token) => token,
            Err(error) => {
                builder.add_error(error);
                continue;
            }
        };
        if let Token::Heading { .. } = token {
            role = None;
        } else if let Token::Step(step) = &token {
            role = step.meaning.role_after(role);
            if line.end() == text.len() && context.step_fits {
                let mut keywords = lexer.language().steps.iter().map(|&(keyword, _)| keyword);
                let keyword = keywords.find(|keyword| keyword.trim() == step.keyword.trim());
                return (lexer.language(), keyword.map(|keyword| (keyword, role)));
            }
        }
        builder.add(line, token, lexer.language());
    }
    (lexer.language(), None)
}
