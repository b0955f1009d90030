//! Reads a body of ordinary Rust whose statements carry markers.

use bdd_syntax::order::Keyword;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::TokenStreamExt;

use super::calls::calls_a_step;
use crate::errors::Errors;
use crate::item::{Attribute, leading_attributes};
use crate::options::Options;
use crate::scenario::ast::{Inline, Marker};
use crate::text::Text;
use crate::tokens::{as_group, flatten, is_punct, refill};

fn marker_at(tokens: &[TokenTree]) -> Option<Attribute> {
    Attribute::starting(tokens).filter(|attribute| attribute.keyword().is_some())
}

pub fn has_markers(tokens: &[TokenTree]) -> bool {
    (0..tokens.len()).any(|at| marker_at(&tokens[at..]).is_some())
}

pub fn parse(mut tokens: &[TokenTree], braces: Span, errors: &mut Errors) -> Inline {
    let mut body = Inline {
        braces,
        opening: TokenStream::new(),
        markers: Vec::new(),
    };
    let mut starts_statement = true;
    while !tokens.is_empty() {
        let (attributes, rest) = leading_attributes(tokens);
        let (marker, others) = take_marker(attributes, starts_statement, errors);
        body.markers.extend(marker);
        let code = match body.markers.last_mut() {
            Some(marker) => &mut marker.code,
            None => &mut body.opening,
        };
        tokens = match rest {
            [] => break,
            [word, _, after @ ..]
                if starts_statement
                    && after.first().is_none_or(|end| is_punct(end, ';'))
                    && calls_a_step(&rest[..2]) =>
            {
                let help = format!(
                    "mark this statement too, as in `#[{word}(\"..\")]`, or move the marked code into steps"
                );
                errors.at(
                    word.span(),
                    format!("a scenario cannot mix calls of steps with markers\nhelp: {help}"),
                );
                after
            }
            [token, after @ ..] => {
                code.append_all(others);
                code.append(without_markers(token, errors));
                starts_statement =
                    is_punct(token, ';') || as_group(token, Delimiter::Brace).is_some();
                after
            }
        };
    }
    body
}

/// Splits attributes that stand together into their marker and the others.
fn take_marker(
    attributes: Vec<Attribute>,
    starts_statement: bool,
    errors: &mut Errors,
) -> (Option<Marker>, Vec<Attribute>) {
    let mut found = None;
    let mut others = Vec::new();
    for attribute in attributes {
        match attribute.keyword() {
            None => others.push(attribute),
            Some(keyword) if starts_statement && found.is_none() => {
                found = Some(marker(keyword, &attribute, errors));
            }
            Some(_) => errors.at(
                attribute.span,
                "a marker needs a statement of its own\nhelp: put it before a whole statement",
            ),
        }
    }
    if found.is_some()
        && let Some(cfg) = others.iter().find(|attribute| attribute.name == "cfg")
    {
        errors.at(
            cfg.span,
            "a step without its statement would still pass\nhelp: put `#[cfg]` on the scenario",
        );
    }
    (found, others)
}

fn marker(keyword: Keyword, attribute: &Attribute, errors: &mut Errors) -> Marker {
    let Attribute { name, span, .. } = attribute;
    if attribute.options.is_empty() {
        errors.at(
            *span,
            format!("an inline step needs a text\nhelp: write `#[{name}(\"..\")]`"),
        );
    }
    let mut options = Options::of(attribute, errors);
    let text = options.text().map(|text| Text::parse(&text, errors));
    options.finish(name, errors);
    Marker {
        keyword,
        span: *span,
        text,
        code: TokenStream::new(),
    }
}

/// Reports and removes the markers inside a token. One in a loop or a branch could be reached twice,
/// or never.
fn without_markers(token: &TokenTree, errors: &mut Errors) -> TokenTree {
    let group = match token {
        TokenTree::Group(group) if holds_markers(group) => group,
        _ => return token.clone(),
    };
    let inside = flatten(group.stream());
    let mut tokens = inside.as_slice();
    let mut kept = TokenStream::new();
    while let [first, rest @ ..] = tokens {
        if let Some(marker) = marker_at(tokens) {
            let help = "put it on a statement of the scenario's own body";
            errors.at(
                marker.span,
                format!("a marker cannot be nested\nhelp: {help}"),
            );
            tokens = &tokens[2..];
        } else {
            kept.append(without_markers(first, errors));
            tokens = rest;
        }
    }
    refill(group, kept).into()
}

fn holds_markers(group: &Group) -> bool {
    let tokens = flatten(group.stream());
    has_markers(&tokens)
        || tokens
            .iter()
            .any(|token| matches!(token, TokenTree::Group(inner) if holds_markers(inner)))
}
