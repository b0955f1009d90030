//! Reads a body of `let`s and then `given(..)`, `when(..)`, `then(..)`, `and(..)`, `but(..)`.

use bdd_syntax::order::Keyword;
use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use quote::quote;

use crate::errors::Errors;
use crate::scenario::ast::{Call, Calls};
use crate::tokens::{as_group, flatten, is_in_path, is_punct, is_word};
use crate::written;

/// A body may end in `Ok(..)` if the scenario `has_output`.
pub fn parse(tokens: &[TokenTree], has_output: bool, errors: &mut Errors) -> Calls {
    let mut body = Calls::default();
    for whole in tokens.split_inclusive(|token| is_punct(token, ';')) {
        let (statement, has_semicolon) = match whole {
            [statement @ .., last] if is_punct(last, ';') => (statement, true),
            _ => (whole, false),
        };
        if let [TokenTree::Ident(word), TokenTree::Group(inside)] = statement
            && let Some(keyword) = keyword(word)
        {
            body.calls.extend(errors.keep(call(keyword, word, inside)));
            continue;
        }
        match statement {
            [] => {}
            [first, ..] if binds_a_step(statement) => errors.at(
                first.span(),
                "a step has no value to bind\n\
                 help: remove the `let`; later steps get what this one returns by taking it as `&T` or `&mut T`",
            ),
            [first, ..] if is_declaration(statement) => {
                if !body.calls.is_empty() {
                    let help = "move it above the first step";
                    errors.at(first.span(), format!("a declaration cannot come after a step\nhelp: {help}"));
                }
                body.declarations.extend(whole.iter().cloned());
            }
            [ok, _] if has_output && is_word(ok, "Ok") && !has_semicolon => {
                body.result.extend(whole.iter().cloned());
            }
            _ => errors.over(quote!(#(#statement)*), not_a_step(statement)),
        }
    }
    body
}

fn keyword(word: &Ident) -> Option<Keyword> {
    Keyword::parse(&word.to_string())
}

/// Whether the tokens are like `when(a_step())`. `when(3)` may call a function of the user's.
pub fn calls_a_step(tokens: &[TokenTree]) -> bool {
    let [TokenTree::Ident(word), TokenTree::Group(inside)] = tokens else {
        return false;
    };
    keyword(word).is_some_and(|keyword| call(keyword, word, inside).is_ok())
}

/// Whether the statement is like `let x = when(a_step())`.
fn binds_a_step(statement: &[TokenTree]) -> bool {
    let [first, .., equals, _keyword, _inside] = statement else {
        return false;
    };
    is_word(first, "let")
        && is_punct(equals, '=')
        && calls_a_step(&statement[statement.len() - 2..])
}

fn is_declaration(statement: &[TokenTree]) -> bool {
    match statement {
        [pound, _, rest @ ..] if is_punct(pound, '#') => is_declaration(rest),
        [word, ..] => ["let", "use", "const"]
            .iter()
            .any(|opening| is_word(word, opening)),
        [] => false,
    }
}

fn not_a_step(statement: &[TokenTree]) -> &'static str {
    match statement {
        [pound, ..] if is_punct(pound, '#') => {
            "a step cannot have attributes\nhelp: put them on the scenario"
        }
        [TokenTree::Ident(word), _, dot, ..] if keyword(word).is_some() && is_punct(dot, '.') => {
            "a step is a whole statement\nhelp: remove what follows it; an async step needs no `.await`"
        }
        [TokenTree::Ident(word), _, mark] if keyword(word).is_some() && is_punct(mark, '?') => {
            "a step is a whole statement\nhelp: remove the `?`; an `Err` fails the scenario without it"
        }
        _ => {
            "expected `given(..)`, `when(..)`, `then(..)`, `and(..)` or `but(..)`\n\
             help: move other code into a step or a leading `let`, or mark it inline, as in `#[when(\"..\")]`"
        }
    }
}

/// Reads what is `inside` the parentheses after a keyword.
fn call(keyword: Keyword, word: &Ident, inside: &Group) -> syn::Result<Call> {
    let (mut path, mut arguments) = split_call(inside, word, inside)?;
    let fails = path.last().is_some_and(|name| is_word(name, "fails"));
    if fails {
        (path, arguments) = split_call(&arguments, word, inside)?;
    }
    Ok(Call {
        keyword,
        word: word.clone(),
        parentheses: inside.span(),
        path,
        written: written::entries(arguments.stream()),
        arguments,
        fails,
    })
}

/// Splits the `a::b(1, 2)` in `group` into its path and its arguments. The error is about the whole
/// statement, which is `word` and `inside`.
fn split_call(group: &Group, word: &Ident, inside: &Group) -> syn::Result<(Vec<TokenTree>, Group)> {
    let mut tokens = flatten(group.stream());
    tokens.pop_if(|last| is_punct(last, ','));
    if let [path @ .., last] = tokens.as_slice()
        && matches!(path.last(), Some(TokenTree::Ident(_)))
        && path.iter().all(is_in_path)
        && let Some(arguments) = as_group(last, Delimiter::Parenthesis)
    {
        return Ok((path.to_vec(), arguments.clone()));
    }
    let more = match tokens.as_slice() {
        [TokenTree::Literal(_), ..] => format!(", or put `#[{word}(\"..\")]` on a statement"),
        [.., TokenTree::Group(_), _] | [.., TokenTree::Group(_), _, _] => {
            ", with no `.await`, `?` or anything else after the call".to_owned()
        }
        _ => String::new(),
    };
    let help = format!("write it as in `{word}(a_step(..))`{more}");
    Err(syn::Error::new(
        inside.span(),
        format!("expected a call of a step\nhelp: {help}"),
    ))
}
