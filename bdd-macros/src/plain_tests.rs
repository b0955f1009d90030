//! Finds the plain tests beside `bdd::main!`. Without the standard harness rustc drops them, and says nothing.

use std::fs;

use proc_macro2::{Span, TokenStream, TokenTree};

use crate::errors::Errors;
use crate::item::Item;
use crate::tokens::{flatten, is_punct, is_word};

/// `arguments` are those of `bdd::main!`, and tell which file it is in. Only that file is read,
/// because others may serve other binaries too.
pub fn refuse(arguments: TokenStream) -> Errors {
    let mut errors = Errors::default();
    let Some(span) = flatten(arguments).first().map(TokenTree::span) else {
        return errors;
    };
    let items = items_of_file(span).unwrap_or_default();
    // In a doctest the file is that of the comment, and its tests are not beside `main!`.
    if items.iter().any(calls_main) {
        check(&items, span, &mut errors);
    }
    errors
}

fn items_of_file(span: Span) -> Option<Vec<Item>> {
    let file = span.unwrap().local_file()?;
    if file.extension()? != "rs" {
        return None;
    }
    let source = fs::read_to_string(file).ok()?;
    // Most files have no test, and need not be split into tokens on every edit.
    if !source.contains("test") {
        return None;
    }
    let tokens: proc_macro::TokenStream = source.parse().ok()?;
    Some(Item::split(tokens.into()))
}

fn calls_main(item: &Item) -> bool {
    let is_main = |pair: &[TokenTree]| is_word(&pair[0], "main") && is_punct(&pair[1], '!');
    item.tokens.windows(2).any(is_main)
}

fn check(items: &[Item], span: Span, errors: &mut Errors) {
    for item in items {
        if let Some(module) = item.outline("mod") {
            check(&Item::split(module.body.stream()), span, errors);
        } else if item.has("test")
            && !item.has("scenario")
            && !item.has("story")
            && let Some(test) = item.name("fn")
        {
            let help =
                "move it to a test file that has the standard harness, or make it a `#[scenario]`";
            errors.at(span, format!("the test `{test}` would never run: `bdd::main!` runs only scenarios\nhelp: {help}"));
        }
    }
}
