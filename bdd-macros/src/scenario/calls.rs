//! Reads a body of `let`s and then `given(..)`, `when(..)`, `then(..)`, `and(..)`, `but(..)`.

use bdd_syntax::lean::Listed;
use bdd_syntax::order::Keyword;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::{Body, Call, Header};
use crate::errors::Errors;
use crate::item::{as_group, flatten, is_punct, is_word, refill};
use crate::written;

pub fn parse(
    mut tokens: Vec<TokenTree>,
    header: Option<Header>,
    private: &TokenStream,
    errors: &mut Errors,
) -> Body {
    let (mut prelude, mut calls, mut tail) = (TokenStream::new(), Vec::new(), TokenStream::new());
    if header.as_ref().is_some_and(|header| header.is_async) {
        tokens = without_await(tokens);
        prelude = quote!(#[allow(unused_imports)] use #private::Wait as _;);
    }
    let returns = header
        .as_ref()
        .is_some_and(|header| header.output.is_some());
    for whole in tokens.split_inclusive(|token| is_punct(token, ';')) {
        let statement = match whole {
            [statement @ .., last] if is_punct(last, ';') => statement,
            _ => whole,
        };
        match statement {
            [] => {}
            [TokenTree::Ident(word), TokenTree::Group(inside)] if keyword(word).is_some() => {
                calls.extend(call(word, inside, errors));
            }
            [
                first,
                ..,
                equals,
                TokenTree::Ident(word),
                TokenTree::Group(inside),
            ] if is_word(first, "let") && is_punct(equals, '=') && calls_a_step(word, inside) => {
                let help = "remove the `let`; later steps get what this one returns by taking it as `&T` or `&mut T`";
                errors.at(
                    first.span(),
                    format!("a step has no value to bind\nhelp: {help}"),
                );
            }
            _ if is_declaration(statement) => {
                if !calls.is_empty() {
                    let help = "move it above the first step";
                    errors.at(
                        statement[0].span(),
                        format!("a declaration cannot come after a step\nhelp: {help}"),
                    );
                }
                prelude.extend(whole.iter().cloned());
            }
            [ok, _] if returns && is_word(ok, "Ok") && statement.len() == whole.len() => {
                tail.extend(whole.iter().cloned())
            }
            _ => errors.over(quote!(#(#statement)*), not_a_step(statement)),
        }
    }
    Body::Calls {
        header,
        prelude,
        calls,
        tail,
    }
}

fn keyword(word: &Ident) -> Option<Keyword> {
    Keyword::parse(&word.to_string())
}

/// Unlike `when(3)`, which may call a function of the user's.
pub fn calls_a_step(word: &Ident, inside: &Group) -> bool {
    keyword(word).is_some() && call(word, inside, &mut Errors::default()).is_some()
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

fn call(word: &Ident, inside: &Group, errors: &mut Errors) -> Option<Call> {
    let (mut tokens, mut fails) = (flatten(inside.stream()), false);
    loop {
        tokens.pop_if(|last| is_punct(last, ','));
        let is_path = |path: &[TokenTree]| {
            path.iter()
                .all(|token| matches!(token, TokenTree::Ident(_)) || is_punct(token, ':'))
        };
        let arguments = match tokens.as_slice() {
            [path @ .., TokenTree::Ident(_), last] if is_path(path) => {
                as_group(last, Delimiter::Parenthesis).cloned()
            }
            _ => None,
        };
        let Some(arguments) = arguments else {
            let or = match tokens.as_slice() {
                [TokenTree::Literal(_), ..] => {
                    format!(", or put `#[{word}(\"..\")]` on a statement")
                }
                [.., TokenTree::Group(_), _] | [.., TokenTree::Group(_), _, _] => {
                    ", with no `.await`, `?` or anything else after the call".to_owned()
                }
                _ => String::new(),
            };
            let help = format!("write it as in `{word}(a_step(..))`{or}");
            errors.at(
                inside.span(),
                format!("expected a call of a step\nhelp: {help}"),
            );
            return None;
        };
        tokens.pop();
        if !fails && is_word(&tokens[tokens.len() - 1], "fails") {
            (tokens, fails) = (flatten(arguments.stream()), true);
            continue;
        }
        let (keyword, written) = (
            keyword(word)?,
            written::entries(arguments.stream()).iter().joined("\0"),
        );
        return Some(Call {
            keyword,
            word: word.clone(),
            parentheses: inside.span(),
            path: tokens,
            arguments,
            written,
            fails,
        });
    }
}

/// Turns each `.await` outside an async block or closure into a blocking wait.
fn without_await(tokens: Vec<TokenTree>) -> Vec<TokenTree> {
    let (mut output, mut in_async) = (Vec::<TokenTree>::new(), false);
    for token in tokens {
        match &token {
            _ if is_word(&token, "async") => in_async = true,
            TokenTree::Group(group) if in_async => in_async = group.delimiter() != Delimiter::Brace,
            _ if is_punct(&token, ';') => in_async = false,
            TokenTree::Group(group) => {
                output.push(
                    refill(
                        group,
                        TokenStream::from_iter(without_await(flatten(group.stream()))),
                    )
                    .into(),
                );
                continue;
            }
            _ if !in_async && is_word(&token, "await") => {
                output.extend(quote_spanned!(token.span()=> __wait()));
                continue;
            }
            _ => {}
        }
        output.push(token);
    }
    output
}
