//! Finds the plain tests beside `bdd::main!`. Without the standard harness rustc drops them, and says nothing.

use std::fs;

use proc_macro2::{TokenStream, TokenTree};

use crate::errors::Errors;
use crate::item::{Item, flatten, is_punct, is_word};

/// `arguments` are those of `bdd::main!`, and tell which file it is in. Other files may serve other binaries too.
pub fn expand(arguments: TokenStream) -> TokenStream {
    let (mut errors, mut tests) = (Errors::default(), Vec::new());
    let Some(span) = flatten(arguments).first().map(TokenTree::span) else {
        return TokenStream::new();
    };
    let file = span
        .unwrap()
        .local_file()
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"));
    let source = file
        .and_then(|file| fs::read_to_string(file).ok())
        .filter(|source| source.contains("test"));
    let tokens = source
        .and_then(|source| source.parse::<proc_macro::TokenStream>().ok())
        .unwrap_or_default();
    let items = Item::split(tokens.into());
    // In a doctest, the file is that of the comment.
    let is_main = |item: &Item| {
        item.tokens
            .windows(2)
            .any(|pair| is_word(&pair[0], "main") && is_punct(&pair[1], '!'))
    };
    if items.iter().any(is_main) {
        find(&items, &mut tests);
    }
    for test in tests {
        let help =
            "move it to a test file that has the standard harness, or make it a `#[scenario]`";
        errors.at(
            span,
            format!(
                "the test `{test}` would never run: `bdd::main!` runs only scenarios\nhelp: {help}"
            ),
        );
    }
    errors.take()
}

fn find(items: &[Item], tests: &mut Vec<String>) {
    for item in items {
        if let Some(module) = item.outline("mod") {
            find(&Item::split(module.body.stream()), tests);
        } else if item.has("test") && !item.has("scenario") && !item.has("story") {
            tests.extend(
                item.outline("fn")
                    .and_then(|function| Some(function.name()?.to_string())),
            );
        }
    }
}
