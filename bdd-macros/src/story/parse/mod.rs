//! Reads a story, and decides which form it has.

mod heading;
mod sequence;

use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;

use super::ast::{Form, Heading, Member, Module, Story, private_alias};
use super::context;
use crate::context::Context;
use crate::errors::{Errors, Parsed};
use crate::item::{Attribute, Item};
use crate::options::{Options, default_private};
use crate::scenario;
use crate::scenario::ast::{Settings, Title};
use crate::tokens::{is_in_path, is_word, mentions, unraw};

/// `None` if the item cannot be a story. Otherwise the attributes that belong to the story are taken
/// off it.
pub fn story(
    attribute: &Attribute,
    item: &mut Item,
    mut outer: Option<Context>,
    errors: &mut Errors,
) -> Option<Story> {
    let mut options = Options::of(attribute, errors);
    let mut heading = heading::parse(&mut options, item.description(), errors);
    let private = options.private(errors).unwrap_or_else(default_private);
    let each = context::parse_each(&mut options, errors);
    heading.narrative = heading::narrative(&mut options, errors);

    let mut members = item.members().unwrap_or_default();
    let mut background = None;
    let scenario_import = members
        .iter()
        .chain([&*item])
        .find_map(|item| item.attribute("scenario"))
        .map(Attribute::use_import);

    let (name, form) = if let Some(name) = item.name("fn") {
        let form = function(item, options, &heading, &private, errors)?;
        (name, form)
    } else if let Some(name) = item.name("mod") {
        let clashes = steps_named_as_modules(&members);
        for step in &clashes {
            let help = "rename one of them; a step also declares a type with its name";
            errors.at(
                step.span(),
                format!("the step `{step}` has the name of a module\nhelp: {help}"),
            );
        }
        if !clashes.is_empty() {
            return None;
        }
        outer = outer.as_ref().map(Context::one_module_down);
        let has_scenarios = members.iter().any(holds_scenarios);
        let form = if !has_scenarios && members.iter().any(is_step_function) {
            let settings = own_settings(options, &heading, errors);
            sequence::parse(item, members, None, &name, settings, &private)
        } else {
            options.finish("story", errors);
            background = context::parse_background(&mut members, &private_alias(), errors);
            module(item, members, has_scenarios, errors)
        };
        (name, form)
    } else if let Some(block) = item.outline("impl") {
        let name = errors.keep(name_of_impl(block.rest))?;
        let owner: TokenStream = block.rest.iter().cloned().collect();
        let settings = own_settings(options, &heading, errors);
        let form = sequence::parse(item, members, Some(&owner), &name, settings, &private);
        (name, form)
    } else {
        errors.at(
            attribute.span,
            "`#[story]` goes on a `mod { .. }`, an `impl` block or a function",
        );
        return None;
    };
    let mut story = Story {
        name,
        heading,
        form,
        each,
        background,
        outer,
        scenario_import,
        private,
    };
    if let Some(context) = context::inside(&story) {
        hand_down(&context, &mut story.form);
    }
    Some(story)
}

fn hand_down(context: &Context, form: &mut Form) {
    match form {
        Form::Function(scenario) => scenario.ast.context = Some(context.clone()),
        Form::Sequence(sequence) => sequence.scenario.ast.context = Some(context.clone()),
        Form::Module(module) => {
            for Member { item, scenario } in &mut module.members {
                match scenario {
                    Some(scenario) => scenario.ast.context = Some(context.clone()),
                    None => context.hand_to(item),
                }
            }
        }
    }
}

/// The last options of a story that is its own scenario.
fn own_settings(mut options: Options, heading: &Heading, errors: &mut Errors) -> Settings {
    let settings = Settings {
        title: heading.title.clone().map(Title::OfStory),
        ..scenario::parse::settings(&mut options, errors)
    };
    options.finish("story", errors);
    settings
}

fn function(
    item: &mut Item,
    options: Options,
    heading: &Heading,
    private: &TokenStream,
    errors: &mut Errors,
) -> Option<Form> {
    // The doc comment describes the story, and not its scenario too.
    item.take(|attribute| attribute.name == "doc");
    let conditions: Vec<_> = item
        .attributes
        .iter()
        .filter(|attribute| attribute.name == "cfg")
        .cloned()
        .collect();
    let scenario = if item.has("scenario") {
        options.finish("story", errors);
        errors.keep(scenario::parse::scenario(item, private))?
    } else {
        let settings = own_settings(options, heading, errors);
        let mut errors = Errors::default();
        let ast = scenario::parse::function(item, settings, private.clone(), &mut errors);
        Parsed { ast, errors }
    };
    item.attributes = conditions;
    Some(Form::Function(Box::new(scenario)))
}

/// The scenarios are read here, which saves rustc a macro call for each.
fn module(item: &mut Item, items: Vec<Item>, has_scenarios: bool, errors: &mut Errors) -> Form {
    let is_stray = |attribute: &Attribute| {
        matches!(
            attribute.name.as_str(),
            "example" | "ignore" | "should_panic"
        )
    };
    for Attribute { name, span, .. } in item.take(is_stray) {
        errors.at(
            span,
            format!("`#[{name}]` cannot go on a story with scenarios\nhelp: put it on a scenario"),
        );
    }
    let calls_macros = items.iter().any(Item::is_macro_call);
    let private = private_alias();
    let mut members = Vec::new();
    for mut item in items {
        let scenario = if item.has("scenario") && !item.has("story") {
            errors.keep(scenario::parse::scenario(&mut item, &private))
        } else {
            None
        };
        members.push(Member { item, scenario });
    }
    Form::Module(Module {
        members,
        has_scenarios,
        calls_macros,
    })
}

/// The name of the type after `impl`, in snake case.
fn name_of_impl(ty: &[TokenTree]) -> syn::Result<Ident> {
    let is_path = ty
        .iter()
        .all(|token| is_in_path(token) && !is_word(token, "for"));
    let last = match ty.last() {
        Some(TokenTree::Ident(last)) if is_path => last,
        _ => {
            let message =
                "a story is an `impl` block of a plain type\nhelp: use no trait and no generics";
            return Err(syn::Error::new_spanned(quote!(#(#ty)*), message));
        }
    };
    let name = unraw(last).to_snake_case();
    let is_keyword = syn::parse_str::<Ident>(&name).is_err();
    Ok(if is_keyword {
        Ident::new_raw(&name, last.span())
    } else {
        Ident::new(&name, last.span())
    })
}

/// Such a step would clash with the module in rustc too, so nothing of the story can be expanded.
fn steps_named_as_modules(items: &[Item]) -> Vec<Ident> {
    // A scenario with examples becomes a module.
    let module_name = |item: &Item| {
        if item.has("example") {
            item.name("fn")
        } else {
            item.name("mod")
        }
    };
    let modules: Vec<_> = items.iter().filter_map(module_name).collect();
    let steps = items
        .iter()
        .filter(|item| item.is_step())
        .filter_map(|item| item.name("fn"));
    steps.filter(|step| modules.contains(step)).collect()
}

fn is_step_function(item: &Item) -> bool {
    item.is_step() && item.outline("fn").is_some()
}

/// Whether it is a scenario or a story, or is a module or a macro that mentions one.
fn holds_scenarios(item: &Item) -> bool {
    if item.has("scenario") || item.has("story") {
        return true;
    }
    let has_inside = item
        .tokens
        .iter()
        .any(|token| matches!(token, TokenTree::Group(_)));
    has_inside
        && item.outline("fn").is_none()
        && !is_word(&item.tokens[0], "use")
        && (mentions(item, "scenario") || mentions(item, "story"))
}
