//! The text of a step or a title, with its `{placeholders}`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;

use crate::errors::{Errors, either};
use crate::options::same_name;

#[derive(Clone)]
pub enum Part {
    Words(String),
    /// A character that no Cucumber Expression may give a meaning.
    Escaped(String),
    Placeholder(String),
}

/// The runtime's `Piece`.
pub enum Piece {
    Text(String),
    Name(String),
    Value(usize),
    Trailing(usize),
}

pub fn parse(text: &LitStr, errors: &mut Errors) -> Vec<Part> {
    let value = text.value();
    let (mut parts, mut words, mut rest) = (Vec::new(), String::new(), value.as_str());
    while let Some(at) = next_mark(rest) {
        words.push_str(&rest[..at]);
        rest = &rest[at..];
        let length = match rest.as_bytes() {
            [b'{', b'{', ..]
            | [b'}', b'}', ..]
            | [b'\\', b'{' | b'}' | b'(' | b')' | b'/' | b'\\', ..] => {
                parts.extend([
                    Part::Words(std::mem::take(&mut words)),
                    Part::Escaped(rest[1..2].to_owned()),
                ]);
                2
            }
            [b'\\', ..] => {
                words.push('\\');
                1
            }
            _ => {
                let Some(end) = rest.find('}').filter(|&end| end > 0) else {
                    let brace = &rest[..1];
                    errors.at(
                        text.span(),
                        format!("this text has an unmatched `{brace}`\nhelp: write `{brace}{brace}` for a brace"),
                    );
                    break;
                };
                parts.extend([
                    Part::Words(std::mem::take(&mut words)),
                    Part::Placeholder(rest[1..end].to_owned()),
                ]);
                end + 1
            }
        };
        rest = &rest[length..];
    }
    parts.push(Part::Words(words + rest));
    parts.retain(|part| !matches!(part, Part::Words(words) if words.is_empty()));
    if value.trim().is_empty() {
        errors.at(text.span(), "this text is empty");
    }
    parts
}

/// Where the first brace or backslash is. `str::find` is many times slower without optimisation.
fn next_mark(text: &str) -> Option<usize> {
    let mut rest = text.as_bytes();
    while let [byte, tail @ ..] = rest {
        if let b'{' | b'}' | b'\\' = byte {
            return Some(text.len() - rest.len());
        }
        rest = tail;
    }
    None
}

/// `value` gives the index that a placeholder stands for, if it has one.
pub fn pieces(parts: &[Part], value: &mut dyn FnMut(&str) -> Option<usize>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for part in parts {
        match (part, pieces.last_mut()) {
            (Part::Placeholder(name), _) => pieces.extend(value(name).map(Piece::Value)),
            (Part::Words(words) | Part::Escaped(words), Some(Piece::Text(text))) => {
                text.push_str(words)
            }
            (Part::Words(words) | Part::Escaped(words), _) => {
                pieces.push(Piece::Text(words.clone()))
            }
        }
    }
    pieces
}

/// A title or an inline step, whose placeholders are the columns of examples.
pub fn over_columns(text: &LitStr, columns: &[String], errors: &mut Errors) -> Vec<Piece> {
    pieces(&parse(text, errors), &mut |name| {
        let index = columns.iter().position(|column| same_name(column, name));
        if index.is_none() {
            unknown_placeholder(
                text,
                name,
                "a column of this scenario's examples",
                columns,
                errors,
            );
        }
        index
    })
}

pub fn unknown_placeholder(
    text: &LitStr,
    name: &str,
    expected: &str,
    known: &[String],
    errors: &mut Errors,
) {
    let help = match known {
        [] => "write `{{` and `}}` for braces".to_owned(),
        _ => format!(
            "write {}",
            either(
                known
                    .iter()
                    .map(|name| format!("{{{}}}", name.trim_start_matches('_')))
            )
        ),
    };
    errors.at(
        text.span(),
        format!("`{{{name}}}` is not {expected}\nhelp: {help}"),
    );
}

impl Piece {
    pub fn expand(&self, private: &TokenStream) -> TokenStream {
        match self {
            Self::Text(words) => quote!(#private::Piece::Text(#words)),
            Self::Name(name) => quote!(#private::Piece::Name(#name)),
            Self::Value(index) => quote!(#private::Piece::Value(#index)),
            Self::Trailing(index) => quote!(#private::Piece::Trailing(#index)),
        }
    }
}

pub fn expand(pieces: &[Piece], private: &TokenStream) -> TokenStream {
    let pieces = pieces.iter().map(|piece| piece.expand(private));
    quote!(&[#(#pieces),*])
}
