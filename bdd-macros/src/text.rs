//! The text of a step or a title, with its `{placeholders}`.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::LitStr;

use crate::errors::{Errors, either};

#[derive(Clone)]
pub struct Text {
    pub span: Span,
    pub parts: Vec<Part>,
    /// False if an error kept some of it from being read.
    pub is_complete: bool,
}

#[derive(Clone)]
pub enum Part {
    Words(String),
    /// A character that stands for itself, even in a Cucumber Expression.
    Escaped(char),
    Placeholder(String),
}

/// A part of a text as the runtime has it. See the runtime's `Piece`.
pub enum Piece {
    Text(String),
    Name(String),
    Value(usize),
    Trailing(usize),
    Counted {
        one: String,
        many: String,
        uncounted: String,
    },
}

impl Text {
    pub fn parse(literal: &LitStr, errors: &mut Errors) -> Self {
        let value = literal.value();
        let mut text = Self {
            span: literal.span(),
            parts: Vec::new(),
            is_complete: true,
        };
        if value.trim().is_empty() {
            errors.at(text.span, "this text is empty");
            text.is_complete = false;
        }
        let mut rest = value.as_str();
        while !rest.is_empty() {
            let Some((part, after)) = first_part(rest) else {
                let brace = &rest[..1];
                let help = format!("write `{brace}{brace}` for a brace");
                errors.at(
                    text.span,
                    format!("this text has an unmatched `{brace}`\nhelp: {help}"),
                );
                text.is_complete = false;
                break;
            };
            text.parts.push(part);
            rest = after;
        }
        text
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Placeholder(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// `index` gives the index of the value that a placeholder stands for.
    pub fn pieces(&self, mut index: impl FnMut(&str) -> Option<usize>) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for part in &self.parts {
            let words = match part {
                Part::Words(words) => words.clone(),
                Part::Escaped(character) => character.to_string(),
                Part::Placeholder(name) => {
                    pieces.extend(index(name).map(Piece::Value));
                    continue;
                }
            };
            match pieces.last_mut() {
                Some(Piece::Text(text)) => text.push_str(&words),
                _ => pieces.push(Piece::Text(words)),
            }
        }
        pieces
    }

    /// The text with its placeholders in braces.
    pub fn spelt(&self) -> String {
        let spell = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Escaped(character) => character.to_string(),
            Part::Placeholder(name) => format!("{{{name}}}"),
        };
        self.parts.iter().map(spell).collect()
    }

    /// Reports that the placeholder `name` is not what was `expected`: one of the `known` names.
    pub fn report_unknown(
        &self,
        name: &str,
        expected: &str,
        known: &[String],
        errors: &mut Errors,
    ) {
        let placeholder = |name: &String| format!("{{{}}}", name.trim_start_matches('_'));
        let help = match known {
            [] => "write `{{` and `}}` for braces".to_owned(),
            _ => format!("write {}", either(known.iter().map(placeholder))),
        };
        errors.at(
            self.span,
            format!("`{{{name}}}` is not {expected}\nhelp: {help}"),
        );
    }
}

/// The part that a text starts with, and the rest. `None` if it starts with an unmatched brace.
fn first_part(text: &str) -> Option<(Part, &str)> {
    let mut characters = text.chars();
    let first = characters.next()?;
    match (first, characters.next()) {
        ('{', Some(escaped @ '{'))
        | ('}', Some(escaped @ '}'))
        | ('\\', Some(escaped @ ('{' | '}' | '(' | ')' | '/' | '\\'))) => {
            Some((Part::Escaped(escaped), characters.as_str()))
        }
        ('{', _) => {
            let (name, rest) = text[1..].split_once('}')?;
            Some((Part::Placeholder(name.to_owned()), rest))
        }
        ('}', _) => None,
        ('\\', _) => Some((Part::Words("\\".to_owned()), &text[1..])),
        _ => {
            let end = text.find(['{', '}', '\\']).unwrap_or(text.len());
            Some((Part::Words(text[..end].to_owned()), &text[end..]))
        }
    }
}

impl Piece {
    pub fn expand(&self, private: &TokenStream) -> TokenStream {
        match self {
            Self::Text(words) => quote!(#private::Piece::Text(#words)),
            Self::Name(name) => quote!(#private::Piece::Name(#name)),
            Self::Value(index) => quote!(#private::Piece::Value(#index)),
            Self::Trailing(index) => quote!(#private::Piece::Trailing(#index)),
            Self::Counted {
                one,
                many,
                uncounted,
            } => {
                quote!(#private::Piece::Counted { one: #one, many: #many, uncounted: #uncounted })
            }
        }
    }

    pub fn expand_all(pieces: &[Self], private: &TokenStream) -> TokenStream {
        let pieces = pieces.iter().map(|piece| piece.expand(private));
        quote!(&[#(#pieces),*])
    }
}
