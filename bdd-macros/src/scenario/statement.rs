//! Splits the code of an inline step into statements, without parsing them.

use proc_macro2::{Delimiter, TokenTree};

use crate::item::{Attribute, item_length, leading_attributes};
use crate::tokens::{as_group, is_in_path, is_punct, is_word};

pub struct Statement<'a> {
    pub attributes: Vec<Attribute>,
    /// With its `;`, if it has one.
    pub tokens: &'a [TokenTree],
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Item,
    /// An expression and a `;`, which drops its value.
    Dropped,
    /// Anything else, and whatever the tokens leave in doubt.
    Other,
}

pub fn split(mut tokens: &[TokenTree]) -> Vec<Statement<'_>> {
    let mut statements = Vec::new();
    while !tokens.is_empty() {
        let (attributes, rest) = leading_attributes(tokens);
        let (length, kind) = first(rest);
        statements.push(Statement {
            attributes,
            tokens: &rest[..length],
            kind,
        });
        tokens = &rest[length..];
    }
    statements
}

fn is_one_of(token: &TokenTree, words: &[&str]) -> bool {
    matches!(token, TokenTree::Ident(ident) if words.contains(&ident.to_string().as_str()))
}

fn is_braces(token: &TokenTree) -> bool {
    as_group(token, Delimiter::Brace).is_some()
}

/// The length and the kind of the first statement.
fn first(tokens: &[TokenTree]) -> (usize, Kind) {
    const ITEMS: [&str; 11] = [
        "enum",
        "extern",
        "fn",
        "impl",
        "macro_rules",
        "mod",
        "pub",
        "struct",
        "trait",
        "type",
        "use",
    ];
    const QUALIFIERS: [&str; 5] = ["async", "const", "static", "union", "unsafe"];
    const BLOCKS: [&str; 7] = ["const", "for", "if", "loop", "match", "unsafe", "while"];

    let semicolon = tokens.iter().position(|token| is_punct(token, ';'));
    let whole = semicolon.map_or(tokens.len(), |at| at + 1);
    let path_length = tokens.iter().take_while(|token| is_in_path(token)).count();
    match (tokens, &tokens[path_length..]) {
        ([], _) => (0, Kind::Other),
        ([word, ..], _) if is_one_of(word, &ITEMS) => (item_length(tokens), Kind::Item),
        ([word, TokenTree::Ident(next), ..], _)
            if is_one_of(word, &QUALIFIERS) && next != "move" && next != "as" =>
        {
            // The value of a constant or a static may hold braces.
            let has_value = tokens[..item_length(tokens)]
                .iter()
                .any(|token| is_punct(token, '='));
            let is_function = tokens.iter().take(3).any(|token| is_word(token, "fn"));
            let length = if has_value && !is_function {
                whole
            } else {
                item_length(tokens)
            };
            (length, Kind::Item)
        }
        // The `#` of an inner attribute, or an empty statement.
        ([mark, ..], _) if is_punct(mark, '#') || is_punct(mark, ';') => {
            (item_length(tokens), Kind::Other)
        }
        ([word, ..], _) if is_one_of(word, &["let", "return", "break", "continue"]) => {
            (whole, Kind::Other)
        }
        ([word, ..], _) if is_one_of(word, &BLOCKS) || is_braces(word) || is_punct(word, '\'') => {
            block_like(&tokens[..whole])
        }
        (_, [bang, input, ..]) if path_length > 0 && is_punct(bang, '!') && is_braces(input) => {
            (block_like(&tokens[..whole]).0, Kind::Other)
        }
        // A macro may stand for statements, unless it is known to give a value.
        (_, [bang, _, end, ..]) if path_length > 0 && is_punct(bang, '!') && is_punct(end, ';') => {
            let gives_a_value = is_one_of(&tokens[path_length - 1], &["matches", "cfg"]);
            (
                whole,
                if gives_a_value {
                    Kind::Dropped
                } else {
                    Kind::Other
                },
            )
        }
        _ if semicolon.is_some() => (whole, Kind::Dropped),
        _ => (whole, Kind::Other),
    }
}

/// An `if`, a loop or the like needs no `;`. `tokens` end at the next `;`, if there is one.
fn block_like(tokens: &[TokenTree]) -> (usize, Kind) {
    // Marks or brackets after braces may go on with this statement, or start the next.
    let mut kind = Kind::Dropped;
    for (at, pair) in tokens.windows(2).enumerate() {
        match &pair[1] {
            _ if !is_braces(&pair[0]) => {}
            next if is_punct(next, ';') => return (at + 2, kind),
            next if is_one_of(next, &["else", "in"]) => {}
            TokenTree::Ident(next) if next != "as" => return (at + 1, Kind::Other),
            _ => kind = Kind::Other,
        }
    }
    (tokens.len(), Kind::Other)
}
