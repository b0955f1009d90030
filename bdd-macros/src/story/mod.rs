//! `#[story]`, on a module, an `impl` block or a function.

mod narrative;
mod sequence;

use bdd_syntax::lean::Listed;
use heck::ToSnakeCase;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use self::narrative::Story;
use crate::errors::Errors;
use crate::item::{Attribute, Item, is_punct, is_word, mentions, unraw};
use crate::options::Options;
use crate::scenario::{self, Batch, Home, Settings};
use crate::shim::{enclose, register};

pub fn expand(mut item: Item, errors: &mut Errors) -> TokenStream {
    let attributes = item.take(|attribute| attribute.name == "story");
    for repeated in &attributes[1..] {
        errors.at(
            repeated.span,
            "`#[story]` is given twice\nhelp: keep one of them",
        );
    }
    let mut options = Options::of(&attributes[0], errors);
    let story = Story::parse(&mut options, item.description(), errors);
    let mut output = attributes[0].acknowledge();
    output.extend(
        if let Some(name) = item
            .outline("mod")
            .and_then(|module| module.name().cloned())
        {
            module(item, &name, &story, options, errors)
        } else if let Some(name) = item
            .outline("fn")
            .and_then(|function| function.name().cloned())
        {
            function(item, &name, &story, options, errors)
        } else if item.outline("impl").is_some() {
            block(item, &story, options, errors)
        } else {
            errors.at(
                attributes[0].span,
                "`#[story]` goes on a `mod { .. }`, an `impl` block or a function",
            );
            item.into_token_stream()
        },
    );
    output
}

fn plan_name(item: &str) -> Ident {
    format_ident!("__story_{item}", span = Span::call_site())
}

/// The options of a story that is its own scenario.
fn settings(mut options: Options, errors: &mut Errors) -> Settings {
    let settings = Settings::parse(&mut options, errors);
    options.finish("story", errors);
    settings
}

fn function(
    mut item: Item,
    name: &Ident,
    story: &Story,
    options: Options,
    errors: &mut Errors,
) -> TokenStream {
    let (plan, conditions) = (plan_name(&unraw(name)), item.conditions());
    let definition = story.expand(&plan, name, &unraw(name));
    item.take(|attribute| attribute.name == "doc");
    let home = &mut Home::story(plan);
    let scenario = match item
        .attributes
        .iter()
        .find(|attribute| attribute.name == "scenario")
        .map(Attribute::acknowledge)
    {
        Some(acknowledged) => {
            options.finish("story", errors);
            TokenStream::from_iter(vec![
                acknowledged,
                scenario::expand_in(item, home, &story.private, errors),
            ])
        }
        None => {
            let settings = Settings {
                title: story.own_title(),
                ..settings(options, errors)
            };
            scenario::expand_function(
                item,
                None,
                settings,
                home,
                &story.private,
                errors,
                errors.count(),
            )
        }
    };
    quote!(#conditions #definition #scenario)
}

fn block(item: Item, story: &Story, options: Options, errors: &mut Errors) -> TokenStream {
    let owner: Vec<_> = item
        .outline("impl")
        .map(|block| block.rest.to_vec())
        .unwrap_or_default();
    let is_path = owner.iter().all(|token| {
        is_punct(token, ':') || (matches!(token, TokenTree::Ident(_)) && !is_word(token, "for"))
    });
    let (Some(TokenTree::Ident(name)), true) = (owner.last(), is_path) else {
        errors.over(
            quote!(#(#owner)*),
            "a story is an `impl` block of a plain type\nhelp: use no trait and no generics",
        );
        return refused(item, "impl");
    };
    let test = unraw(name).to_snake_case();
    let name = if syn::parse_str::<Ident>(&test).is_ok() {
        Ident::new(&test, name.span())
    } else {
        Ident::new_raw(&test, name.span())
    };
    sequence::block(
        item,
        &quote!(#(#owner)*),
        name,
        story,
        settings(options, errors),
        errors,
    )
}

/// A `mod` or an `impl` block that cannot be a story, without what would fail in turn.
fn refused(mut item: Item, kind: &str) -> TokenStream {
    let mut items = item
        .outline(kind)
        .map(|story| Item::split(story.body.stream()))
        .unwrap_or_default();
    items.retain(|inner| !inner.has("scenario") && !inner.has("story"));
    for inner in &mut items {
        inner.take(Attribute::is_step);
    }
    item.take(|attribute| matches!(attribute.name.as_str(), "example" | "ignore"));
    item.set_body(quote!(#(#items)*));
    quote!(#[allow(unused)] #item)
}

/// Attributes that cannot turn a function into a scenario or a hook.
fn is_inert(attribute: &Attribute) -> bool {
    let known = [
        "doc",
        "cfg",
        "inline",
        "track_caller",
        "must_use",
        "test",
        "derive",
        "state",
    ];
    attribute.is_step() || attribute.is_lint() || known.contains(&attribute.name.as_str())
}

fn is_macro_call(item: &Item) -> bool {
    let after_path = item
        .tokens
        .iter()
        .find(|token| !matches!(token, TokenTree::Ident(_)) && !is_punct(token, ':'));
    after_path.is_some_and(|bang| is_punct(bang, '!'))
        && !item
            .tokens
            .iter()
            .any(|token| is_word(token, "macro_rules") || is_word(token, "thread_local"))
}

fn module(
    mut item: Item,
    name: &Ident,
    story: &Story,
    options: Options,
    errors: &mut Errors,
) -> TokenStream {
    let items = item
        .outline("mod")
        .map(|module| Item::split(module.body.stream()))
        .unwrap_or_default();
    let others = items.iter().filter(|item| !item.has("scenario")).listed();
    let steps = others
        .iter()
        .filter(|item| item.attributes.iter().any(Attribute::is_step));
    let steps = steps.filter_map(|step| step.outline("fn")).listed();
    let holds_scenarios = |item: &Item| {
        item.has("scenario")
            || item.has("story")
            || (item.outline("fn").is_none()
                && item
                    .tokens
                    .iter()
                    .any(|token| matches!(token, TokenTree::Group(_)))
                && !is_word(&item.tokens[0], "use")
                && mentions(item.to_token_stream(), &|word| {
                    word == "scenario" || word == "story"
                }))
    };
    let has_scenarios = items.iter().any(holds_scenarios);
    let calls_macros = others.iter().any(|item| is_macro_call(item));

    // What another macro will expand finds its story at run time, by module path.
    let expands_later =
        |item: &&Item| item.outline("mod").is_some() || !item.attributes.iter().all(is_inert);
    let (plan, private) = (plan_name(""), &story.private);
    let mut generated = story.expand(&plan, name, "");
    if calls_macros || others.iter().any(expands_later) {
        generated.extend(enclose(
            &register(quote!(STORIES), quote!(StoryPlan), quote!(&#plan), private),
            private,
        ));
    }
    let before = errors.count();
    let makes_module = |inner: &&Item| {
        !steps.is_empty() && (inner.outline("mod").is_some() || inner.has("example"))
    };
    for inner in items.iter().filter(makes_module) {
        let taken = inner
            .outline("mod")
            .or_else(|| inner.outline("fn"))
            .and_then(|inner| inner.name().cloned());
        if let Some(step) = steps
            .iter()
            .filter_map(|step| step.name())
            .find(|&step| Some(step) == taken.as_ref())
        {
            let help = "rename one of them; a step also declares a type with its name";
            errors.at(
                step.span(),
                format!("the step `{step}` has the name of a module\nhelp: {help}"),
            );
        }
    }
    if errors.count() > before {
        return refused(item, "mod");
    }
    if !has_scenarios && !steps.is_empty() {
        return sequence::module(
            item,
            items,
            name.clone(),
            generated,
            story,
            settings(options, errors),
            errors,
        );
    }

    options.finish("story", errors);
    for stray in item.take(|attribute| {
        matches!(
            attribute.name.as_str(),
            "example" | "ignore" | "should_panic"
        )
    }) {
        errors.at(
            stray.span,
            format!(
                "`#[{}]` cannot go on a story with scenarios\nhelp: put it on a scenario",
                stray.name
            ),
        );
    }
    if !has_scenarios && !calls_macros {
        errors
            .at(name.span(), "this story has nothing to run\nhelp: add a `#[scenario]`, or steps to run top to bottom");
    }
    for step in steps
        .iter()
        .filter(|step| step.visibility.is_empty() && !calls_macros)
        .filter_map(|step| step.name())
    {
        let mut callers = items.iter().filter(|item| {
            item.has("scenario") || item.has("story") || item.outline("fn").is_none()
        });
        if !callers.any(|caller| {
            mentions(TokenStream::from_iter(caller.tokens.clone()), &|word| {
                word == step
            })
        }) {
            let help = "call it from a scenario, remove it, or make it `pub`";
            errors.at(
                step.span(),
                format!("no scenario of this story calls `{step}`\nhelp: {help}"),
            );
        }
    }

    // Expanding the scenarios here saves rustc a macro call for each.
    let home = &mut Home {
        story: Some(plan),
        batch: Some(Batch::new("scenarios")),
    };
    let (mut parts, mut acknowledged) = (Vec::new(), false);
    generated.extend(quote!(#[allow(unused_imports)] use #private as __bdd;));
    let private = &quote!(__bdd);
    for inner in items {
        match inner
            .attributes
            .iter()
            .find(|attribute| attribute.name == "scenario")
            .filter(|_| !inner.has("story"))
        {
            Some(attribute) => {
                if !std::mem::replace(&mut acknowledged, true) {
                    generated.extend(attribute.acknowledge());
                }
                parts.push(scenario::expand_in(inner, home, private, errors));
            }
            None => parts.push(inner.into_token_stream()),
        }
    }
    parts.extend(
        home.batch
            .as_mut()
            .map(|batch| batch.take(&TokenStream::new(), private)),
    );
    parts.push(generated);
    item.set_body(TokenStream::from_iter(parts));
    item.into_token_stream()
}
