//! A story expands to a static with its heading, and to its scenarios, which point at that.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::ast::{Form, Heading, Module, Sequence, Story, private_alias};
use super::context;
use crate::item::{Attribute, Item};
use crate::registry::{enclose, place, register};
use crate::scenario::expand::Batch;
use crate::text::Piece;
use crate::tokens::{optional, unraw};
use crate::{scenario, step};

pub fn story(story: &Story, mut item: Item) -> TokenStream {
    let import = &story.scenario_import;
    match &story.form {
        Form::Function(scenario) => {
            let (name, definition) = static_beside(story, &item);
            let scenario = scenario::expand::alone(scenario, Some(&name));
            quote!(#definition #import #scenario)
        }
        Form::Module(form) => {
            item.set_body(module(story, form));
            item.into_token_stream()
        }
        Form::Sequence(sequence) if sequence.is_impl => {
            let (name, definition) = static_beside(story, &item);
            let steps = steps(sequence);
            let scenario = scenario::expand::alone(&sequence.scenario, Some(&name));
            let items = &sequence.items;
            item.set_body(quote!(#(#items)*));
            quote!(#item #steps #definition #scenario)
        }
        Form::Sequence(sequence) => sequence_module(story, sequence, item),
    }
}

/// An item that cannot be a story, without the parts that would give more errors.
pub fn without_story(mut item: Item) -> TokenStream {
    let Some(mut members) = item.members() else {
        return item.into_token_stream();
    };
    members.retain(|member| {
        !member.has("scenario") && !member.has("story") && !member.has("background")
    });
    for member in &mut members {
        member.take(Attribute::is_step);
    }
    item.take(|attribute| matches!(attribute.name.as_str(), "example" | "ignore"));
    item.set_body(quote!(#(#members)*));
    quote!(#[allow(unused)] #item)
}

/// The inside of a module of scenarios.
fn module(story: &Story, module: &Module) -> TokenStream {
    let others = module
        .members
        .iter()
        .filter(|member| member.scenario.is_none());
    let is_open = module.calls_macros || others.map(|member| &member.item).any(may_expand_later);
    let (name, definition) = static_inside(story, is_open);

    let alias = private_alias();
    let mut parts = Vec::new();
    let mut batch = Batch::new("scenarios");
    for (index, member) in module.members.iter().enumerate() {
        parts.push(match &member.scenario {
            Some(scenario) => scenario::expand::in_batch(scenario, &name, &mut batch),
            None => member.item.to_token_stream(),
        });
        if batch.is_full() {
            parts.push(batch.expand(&quote!(), &alias));
            batch = Batch::new(&index.to_string());
        }
    }
    parts.push(batch.expand(&quote!(), &alias));

    let Story {
        private,
        scenario_import,
        ..
    } = story;
    parts.push(quote! {
        #definition
        #[allow(unused_imports)]
        use #private as #alias;
        #scenario_import
    });
    TokenStream::from_iter(parts)
}

fn sequence_module(story: &Story, sequence: &Sequence, mut item: Item) -> TokenStream {
    let Story {
        name: module,
        private,
        ..
    } = story;
    let items = &sequence.items;
    let (name, definition) = static_inside(
        story,
        items
            .iter()
            .any(|item| item.is_macro_call() || may_expand_later(item)),
    );
    let steps = steps(sequence);
    let (plan_definition, plan) = scenario::expand::own_static(&sequence.scenario, "", Some(&name));
    let scenario = &sequence.scenario.ast;
    let names = scenario.test_names();
    let (inside, outside) = match plan {
        None => (quote!(), quote!()),
        // Without examples or copies the test stands beside the module, and so has its name.
        Some(plan) if names.is_empty() => (
            // Before Rust 1.90 a constant cannot refer to a static that has interior mutability.
            quote!(pub(super) static __PLAN: &#private::Plan = &#plan;),
            scenario::expand::tests(scenario, &quote!(*#module::__PLAN)),
        ),
        Some(plan) => (
            scenario::expand::inner_tests(scenario, &names, &plan, 0),
            quote!(),
        ),
    };
    let items = refusing_unseen_steps(items, private);
    item.set_body(quote!(#items #steps #definition #plan_definition #inside));
    quote!(#item #outside)
}

/// The items, with the import that makes a step which expands later fail to compile.
fn refusing_unseen_steps(items: &[Item], private: &TokenStream) -> TokenStream {
    let mut output = TokenStream::new();
    for item in items {
        let mut item = item.clone();
        if item.outline("mod").is_some()
            && let Some(members) = item.members()
        {
            item.set_body(refusing_unseen_steps(&members, private));
        }
        item.to_tokens(&mut output);
    }
    quote!(#output #[allow(unused_imports)] use #private::Unseen as _;)
}

fn steps(sequence: &Sequence) -> TokenStream {
    sequence
        .steps
        .iter()
        .map(|declared| step::expand(&declared.step, &declared.marker))
        .collect()
}

/// Whether a macro that runs after this one may find or make a scenario or a hook in the item.
pub fn may_expand_later(item: &Item) -> bool {
    let inert = [
        "doc",
        "cfg",
        "inline",
        "track_caller",
        "must_use",
        "test",
        "derive",
        "state",
    ];
    let is_inert = |attribute: &Attribute| {
        attribute.is_step() || attribute.is_lint() || inert.contains(&attribute.name.as_str())
    };
    item.outline("mod").is_some() || !item.attributes.iter().all(is_inert)
}

/// The name and the definition of the static of a story that is a module.
///
/// If it `is_open` to scenarios that are expanded later, it is registered, and they find it at run
/// time by their module path.
fn static_inside(story: &Story, is_open: bool) -> (Ident, TokenStream) {
    let (name, mut definition) = story_static(story, "");
    definition.extend(context::expand(story));
    if is_open {
        let entry = register(
            quote!(STORIES),
            quote!(StoryPlan),
            quote!(&#name),
            &story.private,
        );
        definition.extend(enclose(&entry, &story.private));
    }
    (name, definition)
}

/// The name and the definition of the static of a story that is a function or an `impl` block.
fn static_beside(story: &Story, item: &Item) -> (Ident, TokenStream) {
    let (name, definition) = story_static(story, &unraw(&story.name));
    let conditions = item.conditions();
    let context = context::expand(story).map(|context| quote!(#conditions #context));
    (name, quote!(#conditions #definition #context))
}

fn story_static(story: &Story, item: &str) -> (Ident, TokenStream) {
    let private = &story.private;
    let Heading {
        title,
        title_prefix,
        narrative,
        description,
        url,
        image,
        tags,
    } = &story.heading;
    let title = match title {
        Some(title) => Piece::Text(title.clone()),
        None => Piece::Name(unraw(&story.name)),
    };
    let title = title.expand(private);
    let url = optional(url.as_ref());
    let image = optional(image.as_ref());
    let context = optional(context::inside(story).map(|context| context.path));
    let place = place(story.name.span(), private);
    let name = format_ident!("__story_{item}", span = Span::call_site());
    let definition = quote! {
        static #name: #private::StoryPlan = #private::StoryPlan {
            module: ::core::module_path!(),
            item: #item,
            title: #title,
            title_prefix: #title_prefix,
            narrative: &[#(#narrative),*],
            description: #description,
            url: #url,
            image: #image,
            tags: &[#(#tags),*],
            place: #place,
            context: #context,
            lowered: ::std::sync::OnceLock::new(),
        };
    };
    (name, definition)
}
