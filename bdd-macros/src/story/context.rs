//! A story's `each(..)` and its `#[background]`.

use bdd_syntax::order::Role;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::ast::{Background, Story};
use crate::context::Context;
use crate::editor;
use crate::errors::{Errors, Parsed};
use crate::item::Item;
use crate::options::{Bindings, Options};
use crate::scenario::ast::{Body, Settings};
use crate::scenario::{self, expand};
use crate::tokens::{optional, respan, unraw};

pub fn parse_each(options: &mut Options, errors: &mut Errors) -> Option<Bindings> {
    let sample = "memory = Store::Memory, disk = Store::Disk";
    let mut lists = options.lists("each", sample, errors).into_iter();
    let (span, list) = lists.next()?;
    for (span, _) in lists {
        let help = "for every combination, put a story with the second `each` inside this one";
        errors.at(span, format!("`each` is given twice\nhelp: {help}"));
    }
    let each = Bindings::parse(span, list, None, errors)?;
    if each.values.is_empty() {
        errors.at(
            span,
            format!("with no values, no scenario would run\nhelp: write `each({sample})`"),
        );
        return None;
    }
    Some(each)
}

/// Takes the background out of the items of a story.
pub fn parse_background(
    items: &mut Vec<Item>,
    private: &TokenStream,
    errors: &mut Errors,
) -> Option<Background> {
    let is_background = |item: &mut Item| item.has("background") && item.name("fn").is_some();
    let mut background = None;
    for mut item in items.extract_if(.., is_background) {
        for attribute in item.take(|attribute| attribute.name == "background") {
            if background.is_some() {
                errors.at(
                    attribute.span,
                    "this story already has a background\nhelp: move these steps into the first",
                );
                continue;
            }
            let mut errors = Errors::default();
            if !attribute.options.is_empty() {
                errors.over(
                    &attribute.options,
                    "`#[background]` has no options\nhelp: remove this",
                );
            }
            let ast = scenario::parse::function(
                &mut item,
                Settings::default(),
                private.clone(),
                &mut errors,
            );
            background = Some(Background {
                steps: Parsed { ast, errors },
                import: attribute.use_import(),
                item: item.clone(),
            });
        }
    }
    background
}

pub fn check_background(background: &mut Background) {
    let Parsed { ast, errors } = &mut background.steps;
    let has_parameters = ast
        .head
        .as_ref()
        .is_some_and(|head| !head.inputs.is_empty());
    if has_parameters || ast.examples.are_declared {
        errors.at(
            ast.parentheses,
            "a background takes nothing\nhelp: let its steps take the state, and give them their arguments",
        );
    }
    for attribute in ast
        .attributes
        .iter()
        .filter(|attribute| !attribute.is_lint())
    {
        errors.over(
            attribute,
            "a background cannot have this attribute\nhelp: put it on the story or on its scenarios",
        );
    }
    let calls = match &ast.body {
        Body::Calls(body) if !body.calls.is_empty() || !ast.has_all_steps => &body.calls,
        _ => {
            return errors.at(
                ast.name.span(),
                "a background is calls of steps\nhelp: write each as in `given(a_step())`",
            );
        }
    };
    for (index, call) in calls.iter().enumerate() {
        let name = call.keyword.name();
        let help = match call.keyword.role() {
            None if index == 0 => "start it with `given`",
            None | Some(Role::Given) => continue,
            Some(_) => "move this step into the scenarios, or into a `given` that calls it",
        };
        errors.at(
            call.word.span(),
            format!(
                "a background only sets the scene, so `{name}` cannot stand here\nhelp: {help}"
            ),
        );
    }
    scenario::check::closure_steps(calls, &[], "known to a background", errors);
}

/// The context of the scenarios of a story.
pub fn inside(story: &Story) -> Option<Context> {
    if story.each.is_none() && story.background.is_none() {
        return story.outer.clone();
    }
    let outer = story.outer.as_ref();
    let mut copies = outer.map(|outer| outer.copies.clone()).unwrap_or_default();
    let names = |each: &Bindings| each.values.iter().map(|(name, _)| name.clone()).collect();
    copies.extend(story.each.as_ref().map(names));
    let name = constant(story);
    Some(Context {
        path: quote!(#name),
        has_background: story.background.is_some()
            || outer.is_some_and(|outer| outer.has_background),
        copies,
    })
}

fn constant(story: &Story) -> Ident {
    format_ident!("__context_{}", unraw(&story.name), span = Span::call_site())
}

/// The constant with the runtime's `Context`, if the story adds to that of the stories around it.
pub fn expand(story: &Story) -> Option<TokenStream> {
    if story.each.is_none() && story.background.is_none() {
        return None;
    }
    let name = constant(story);
    let private = &story.private;
    let import = story
        .background
        .as_ref()
        .map(|background| &background.import);
    let steps = story
        .background
        .as_ref()
        .map(|background| &background.steps);
    // The errors stand in for the value, so that the scenarios add none.
    if let Some(Parsed { ast, errors }) = steps.filter(|steps| !steps.errors.is_empty()) {
        let to_complete = (editor::is_asking() && matches!(ast.body, Body::Calls(_)))
            .then(|| expand::background(ast))
            .map(|background| quote!(let _ = #background;));
        return Some(quote!(#import const #name: &#private::Context = { #to_complete #errors };));
    }
    let outer = optional(story.outer.as_ref().map(|outer| &outer.path));
    let each = optional(story.each.as_ref().map(|each| expand_each(each, private)));
    let background = optional(steps.map(|steps| expand::background(&steps.ast)));
    let span = steps.map_or(story.name.span(), |steps| steps.ast.name.span());
    let spanned = respan(private, span);
    let context = quote_spanned! {span=>
        #spanned::Context::checked(#spanned::Context { outer: #outer, each: #each, background: #background })
    };
    Some(quote!(#import const #name: &#private::Context = &#context;))
}

fn expand_each(each: &Bindings, private: &TokenStream) -> TokenStream {
    let names = each.values.iter().map(|(name, _)| name.to_string());
    let values = each.values.iter().map(|(_, value)| value);
    let indices = 0..each.values.len();
    let span = each.values[0].1.span();
    let private = respan(private, span);
    let index = Ident::new("index", Span::mixed_site());
    let value = quote!(match #index { #(#indices => #values,)* _ => ::core::unreachable!() });
    quote_spanned!(span=> #private::each(&[#(#names),*], &((|#index| #value) as fn(usize) -> _)))
}

/// `#[background]` runs as a macro only where no story has taken it.
pub fn stray_background(_: Item, errors: &mut Errors) -> TokenStream {
    errors.at(
        Span::call_site(),
        "`#[background]` goes on a function in a `#[story]` module of scenarios\n\
         help: move it there; in a story that runs its steps top to bottom, put its steps first",
    );
    TokenStream::new()
}
