//! Reads a body of `let`s and then `given(..)`, `when(..)`, `then(..)`, `and(..)`, `but(..)`.

use bdd_syntax::order::Keyword;
use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use quote::quote;
use syn::{Lit, LitStr};

use super::{closure, duration};
use crate::editor;
use crate::errors::Errors;
use crate::item::Item;
use crate::scenario::ast::{Call, Calls, Target};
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
            let call = call(keyword, word, inside, errors);
            if call.is_err() && editor::is_asking() {
                body.declarations.extend(editor::half_typed(inside));
            }
            body.calls.extend(errors.keep(call));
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
    keyword(word).is_some_and(|keyword| call(keyword, word, inside, &mut Errors::default()).is_ok())
}

/// The keyword of the first statement of a function that calls a step.
pub fn first_in(item: &Item) -> Option<TokenTree> {
    let tokens = flatten(item.outline("fn")?.body.stream());
    let mut statements = tokens.split(|token| is_punct(token, ';'));
    statements
        .find(|statement| calls_a_step(statement))
        .map(|statement| statement[0].clone())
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
fn call(keyword: Keyword, word: &Ident, inside: &Group, errors: &mut Errors) -> syn::Result<Call> {
    let mut fails = false;
    let mut within = None;
    let mut tokens = contents(inside);
    let target = loop {
        if let Some((text, rest)) = after_string(&tokens)
            && closure::starts(rest)
        {
            break Target::Closure(Box::new(closure::parse(&text, rest, errors)?));
        }
        let (path, arguments) =
            split_call(&tokens).ok_or_else(|| not_a_call(&tokens, word, inside))?;
        let name = &path[path.len() - 1];
        if is_word(name, "fails") && !fails {
            fails = true;
            tokens = contents(&arguments);
        } else if is_word(name, "within")
            && within.is_none()
            && let Some((limit, rest)) = after_string(&contents(&arguments))
        {
            within = Some(duration(&limit)?);
            tokens = rest.to_vec();
        } else {
            let written = written::entries(arguments.stream());
            break Target::Function {
                path,
                arguments,
                written,
            };
        }
    };
    Ok(Call {
        keyword,
        word: word.clone(),
        parentheses: inside.span(),
        target,
        is_written: true,
        fails,
        within,
    })
}

/// What is between parentheses, without a last comma.
fn contents(group: &Group) -> Vec<TokenTree> {
    let mut tokens = flatten(group.stream());
    tokens.pop_if(|last| is_punct(last, ','));
    tokens
}

/// Splits `"text", rest`.
fn after_string(tokens: &[TokenTree]) -> Option<(LitStr, &[TokenTree])> {
    match tokens {
        [TokenTree::Literal(text), comma, rest @ ..] if is_punct(comma, ',') => {
            match Lit::new(text.clone()) {
                Lit::Str(text) => Some((text, rest)),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Splits `a::b(1, 2)` into its path and its arguments.
fn split_call(tokens: &[TokenTree]) -> Option<(Vec<TokenTree>, Group)> {
    let (last, path) = tokens.split_last()?;
    let is_path = matches!(path.last(), Some(TokenTree::Ident(_))) && path.iter().all(is_in_path);
    let arguments = as_group(last, Delimiter::Parenthesis).filter(|_| is_path)?;
    Some((path.to_vec(), arguments.clone()))
}

/// The error for `tokens`, which stand `inside` the parentheses after `word`.
fn not_a_call(tokens: &[TokenTree], word: &Ident, inside: &Group) -> syn::Error {
    let more = match tokens {
        [.., last] if is_word(last, "await") => {
            let message = "a step is not awaited\nhelp: remove `.await`; the scenario waits for an async step";
            return syn::Error::new(last.span(), message);
        }
        [TokenTree::Literal(_), ..] => {
            format!(", or give the text a closure, as in `{word}(\"..\", |state: &T| ..)`")
        }
        [.., TokenTree::Group(_), _] | [.., TokenTree::Group(_), _, _] => {
            ", with no `?` or anything else after the call".to_owned()
        }
        _ => String::new(),
    };
    let help = format!("write it as in `{word}(a_step(..))`{more}");
    syn::Error::new(
        inside.span(),
        format!("expected a call of a step\nhelp: {help}"),
    )
}
