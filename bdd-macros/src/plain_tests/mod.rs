//! Finds the plain tests under `bdd::main!`. Without the standard harness rustc drops them, and says nothing.

mod modules;

use std::collections::HashSet;
use std::path::PathBuf;
use std::{env, fs};

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;

use self::modules::{Found, items_of_crate};
use crate::errors::error_if;
use crate::item::{Attribute, Item};
use crate::serial;
use crate::tokens::{flatten, is_punct, is_word, mentions};

/// Something that only the standard harness would act on.
struct Lost {
    message: String,
    /// When it is there, as in `#[cfg(..)]`.
    condition: TokenStream,
}

/// `arguments` are those of `bdd::main!`, and tell which file it is in.
pub fn refuse(arguments: TokenStream) -> TokenStream {
    let mut errors = TokenStream::new();
    let first_span = flatten(arguments).first().map(TokenTree::span);
    let span = first_span.unwrap_or_else(Span::call_site);
    let items = root(first_span)
        .map(|root| items_of_crate(&root))
        .unwrap_or_default();
    // In a doctest the file is that of the comment, and its tests are not beside `main!`.
    if !calls_main(&items) {
        return errors;
    }
    let macros: Vec<_> = items
        .iter()
        .filter_map(|found| local_macro(&found.item))
        .collect();
    let mut shared_files = None;
    for Found {
        item,
        file,
        condition: module,
    } in &items
    {
        for Lost { message, condition } in lost_in(item, &macros) {
            if !shared_files
                .get_or_insert_with(files_under_libtest)
                .contains(file)
            {
                errors.extend(error_if(
                    &quote!(all(test, #module, #condition)),
                    span,
                    message,
                ));
            }
        }
    }
    errors
}

/// The file of an argument of `bdd::main!`. If it has none, the file that rustc was given.
fn root(argument: Option<Span>) -> Option<PathBuf> {
    match argument {
        Some(span) => span.unwrap().local_file(),
        None => env::args_os()
            .map(PathBuf::from)
            .find(|path| path.extension().is_some_and(|extension| extension == "rs")),
    }
}

fn calls_main(items: &[Found]) -> bool {
    let is_main = |pair: &[TokenTree]| is_word(&pair[0], "main") && is_punct(&pair[1], '!');
    items
        .iter()
        .any(|found| found.item.tokens.windows(2).any(is_main))
}

/// The files of the package's other test binaries. A test in one of them runs there.
fn files_under_libtest() -> HashSet<PathBuf> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let manifest = fs::read_to_string(package.join("Cargo.toml")).unwrap_or_default();
    let mut roots = vec![package.join("src/lib.rs"), package.join("src/main.rs")];
    if !manifest.replace(' ', "").contains("\nautotests=false") {
        for entry in fs::read_dir(package.join("tests"))
            .into_iter()
            .flatten()
            .flatten()
        {
            roots.extend([entry.path(), entry.path().join("main.rs")]);
        }
    }
    let crates = roots.iter().map(|root| items_of_crate(root));
    let under_libtest = crates.filter(|items| !calls_main(items));
    under_libtest.flatten().map(|found| found.file).collect()
}

fn lost_in(item: &Item, macros: &[LocalMacro]) -> Vec<Lost> {
    let is_compiled = item.condition();
    let lost = |message, condition| Lost {
        message,
        condition: quote!(all(#is_compiled, #condition)),
    };
    let never_runs = |test: String| {
        format!(
            "{test} would never run: `bdd::main!` runs only scenarios\n\
             help: move it to a test file that has the standard harness, or make it a `#[scenario]`"
        )
    };

    if item.has("scenario") || item.has("story") {
        let Some((condition, Attribute { name, .. })) = item.find_nested(serial::is_attribute)
        else {
            return Vec::new();
        };
        let message = format!(
            "`#[{name}]` has no effect under `bdd::main!`\nhelp: write `#[scenario(serial)]` in its place"
        );
        vec![lost(message, condition)]
    } else if let Some((condition, _)) = item.find_nested(Attribute::makes_tests)
        && let Some(name) = item.name("fn")
    {
        vec![lost(never_runs(format!("the test `{name}`")), condition)]
    } else if let Some((name, input)) = macro_call(item) {
        match macros.iter().find(|local| local.name == name) {
            Some(local) if local.is_unclear => Vec::new(),
            Some(local) if local.makes_tests => {
                vec![lost(
                    never_runs(format!("a test made by `{name}!`")),
                    quote!(all()),
                )]
            }
            // As in `proptest! { #[test] fn .. }`.
            _ => Item::split(input)
                .iter()
                .flat_map(|inner| lost_in(inner, macros))
                .map(|inner| lost(inner.message, inner.condition))
                .collect(),
        }
    } else {
        Vec::new()
    }
}

/// The name and the input of the macro that an item calls.
fn macro_call(item: &Item) -> Option<(String, TokenStream)> {
    let bang = item.tokens.iter().position(|token| is_punct(token, '!'))?;
    match &item.tokens[bang.checked_sub(1)?..] {
        [name, _, TokenTree::Group(input), ..] if item.is_macro_call() => {
            Some((name.to_string(), input.stream()))
        }
        _ => None,
    }
}

/// A `macro_rules!` of the crate.
struct LocalMacro {
    name: String,
    makes_tests: bool,
    /// Whether it may leave its tests out, or make scenarios of them.
    is_unclear: bool,
}

fn local_macro(item: &Item) -> Option<LocalMacro> {
    let [word, _bang, name, TokenTree::Group(rules), ..] = item.tokens.as_slice() else {
        return None;
    };
    is_word(word, "macro_rules").then(|| LocalMacro {
        name: name.to_string(),
        makes_tests: has_test_attribute(rules.stream()),
        is_unclear: ["cfg", "scenario", "story"]
            .iter()
            .any(|word| mentions(rules, word)),
    })
}

fn has_test_attribute(stream: TokenStream) -> bool {
    let tokens = flatten(stream);
    (0..tokens.len()).any(|at| match &tokens[at] {
        TokenTree::Group(group) => has_test_attribute(group.stream()),
        _ => Attribute::starting(&tokens[at..]).is_some_and(|attribute| attribute.makes_tests()),
    })
}
