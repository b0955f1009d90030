//! Reads a scenario.

pub mod calls;
mod closure;
mod inline;

use std::time::Duration;

use proc_macro2::{TokenStream, TokenTree};
use syn::{LitInt, LitStr};

use super::ast::{Body, Calls, Examples, Scenario, Settings, Title};
use super::rewritten;
use crate::errors::{Errors, Parsed};
use crate::head::Head;
use crate::item::{Attribute, Item, Outline};
use crate::options::{Bindings, Options};
use crate::signature::Signature;
use crate::text::Text;
use crate::tokens::{flatten, is_word, unraw};

/// Reads an item with `#[scenario]`, and takes its attributes off it.
pub fn scenario(item: &mut Item, private: &TokenStream) -> syn::Result<Parsed<Scenario>> {
    let attributes = item.take(|attribute| attribute.name == "scenario");
    if item.name("fn").is_none() {
        return Err(syn::Error::new(
            attributes[0].span,
            "`#[scenario]` goes on a function",
        ));
    }
    let mut errors = Errors::default();
    for repeated in &attributes[1..] {
        errors.given_twice(repeated.span, "#[scenario]");
    }
    let mut options = Options::of(&attributes[0], &mut errors);
    let title = options
        .value("title", "\"..\"", &mut errors)
        .or_else(|| options.text());
    let settings = Settings {
        title: title.map(|title| Title::Own(Text::parse(&title, &mut errors))),
        tags: options.tags(&mut errors),
        ..settings(&mut options, &mut errors)
    };
    let private = options
        .private(&mut errors)
        .unwrap_or_else(|| private.clone());
    options.finish("scenario", &mut errors);
    let ast = function(item, settings, private, &mut errors);
    Ok(Parsed { ast, errors })
}

/// Reads a function whose options have been read.
pub fn function(
    item: &mut Item,
    settings: Settings,
    private: TokenStream,
    errors: &mut Errors,
) -> Scenario {
    let mut examples = examples(item, errors);
    let mut attributes = test_attributes(item);
    let function = item.outline("fn").expect("the caller has found a function");
    let name = function
        .name()
        .expect("the caller has found its name")
        .clone();
    let mut head = head(&function, errors);
    let tokens = flatten(function.body.stream());
    let is_inline = inline::has_markers(&tokens);
    let inputs = head.as_ref().map_or(&[][..], |head| &head.inputs);
    let with_state = (is_inline && !inputs.is_empty())
        .then(|| with_state(&function, &examples))
        .flatten();
    examples.columns = match &with_state {
        Some(signature) => signature.argument_names(),
        None => inputs
            .iter()
            .map(|input| input.name().map(unraw).unwrap_or_default())
            .collect(),
    };
    let mut body_errors = Errors::default();
    let body = if is_inline {
        Body::Inline(inline::parse(
            &tokens,
            function.body.span(),
            &mut body_errors,
        ))
    } else {
        let has_output = head.as_ref().is_some_and(|head| head.output.is_some());
        Body::Calls(calls::parse(&tokens, has_output, &mut body_errors))
    };
    let has_all_steps = body_errors.is_empty();
    let rewriting = (!has_all_steps).then(|| rewritten::error(item)).flatten();
    let body = match rewriting {
        // What else is wrong follows from that, so none of the function is looked at.
        Some(error) => {
            errors.push(error);
            attributes.clear();
            head = None;
            examples.rows.clear();
            Body::Calls(Calls::default())
        }
        None => {
            errors.append(&body_errors);
            body
        }
    };

    Scenario {
        parentheses: function.rest.get(1).map_or(name.span(), TokenTree::span),
        name,
        head,
        with_state,
        context: None,
        settings,
        description: item.description(),
        examples,
        attributes,
        body,
        has_all_steps,
        private,
    }
}

/// The signature of an inline scenario, if it takes state: a reference that no example gives.
fn with_state(function: &Outline<'_>, examples: &Examples) -> Option<Signature> {
    let mut signature = Signature::parse(function, "scenario", None).ok()?;
    for (name, _) in examples.rows.iter().flat_map(|row| &row.values) {
        signature.make_argument(&unraw(name));
    }
    let takes_state = signature.states().next().is_some();
    takes_state.then_some(signature)
}

/// The names of the options that [`settings`] reads.
pub const SETTINGS: [&str; 7] = [
    "keep_going",
    "any_order",
    "retry",
    "retry_after",
    "timeout",
    "serial",
    "start_paused",
];

/// Reads the options that say how a scenario runs.
pub fn settings(options: &mut Options, errors: &mut Errors) -> Settings {
    Settings {
        keep_going: options.flag("keep_going", errors),
        any_order: options.flag("any_order", errors),
        retry: options
            .value::<LitInt>("retry", "2", errors)
            .and_then(|count| errors.keep(count.base10_parse())),
        retry_after: options
            .value("retry_after", "\"1s\"", errors)
            .and_then(|text| errors.keep(duration(&text))),
        timeout: options
            .value("timeout", "\"5s\"", errors)
            .and_then(|text| errors.keep(duration(&text))),
        serial: options.flag("serial", errors),
        start_paused: options.flag("start_paused", errors),
        ..Settings::default()
    }
}

/// Takes the `#[example(..)]`s off an item. The caller adds the columns.
pub fn examples(item: &mut Item, errors: &mut Errors) -> Examples {
    let attributes = item.take(|attribute| attribute.name == "example");
    let row = |row: Attribute| Bindings::parse(row.span, row.options, None, errors);
    Examples {
        columns: Vec::new(),
        are_declared: !attributes.is_empty(),
        rows: attributes.into_iter().filter_map(row).collect(),
    }
}

/// Takes off an item the attributes that pass on to its test, which gets a `#[test]` anyway.
pub fn test_attributes(item: &mut Item) -> Vec<Attribute> {
    let mut attributes = item.take(|attribute| attribute.name != "doc");
    attributes.retain(|attribute| attribute.name != "test" || attribute.path.len() > 1);
    attributes
}

fn head(function: &Outline<'_>, errors: &mut Errors) -> Option<Head> {
    if let [word, _name, TokenTree::Group(inputs)] = function.head
        && is_word(word, "fn")
        && inputs.stream().is_empty()
    {
        return None;
    }
    errors.keep(syn::parse2(function.head.iter().cloned().collect()))
}

fn duration(text: &LitStr) -> syn::Result<Duration> {
    bdd_syntax::duration::parse(&text.value()).map_err(|error| syn::Error::new(text.span(), error))
}
