//! A story that is its own scenario: its steps run top to bottom.

use bdd_syntax::lean::{Listed, sort};
use bdd_syntax::order::Keyword;
use proc_macro2::{Delimiter, Group, Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::narrative::Story;
use super::plan_name;
use crate::errors::{Errors, either};
use crate::item::{Attribute, Item, unraw};
use crate::options::{Bindings, same_name};
use crate::scenario::{self, Body, Call, Examples, Home, Scenario, Settings};
use crate::step::{Step, Use};
use crate::text::Piece;

/// The story's items with its steps expanded, and the scenario that calls them.
struct Sequence {
    items: TokenStream,
    /// What cannot stand inside an `impl` block.
    beside: TokenStream,
    scenario: Scenario,
    sound: bool,
}

pub fn module(
    mut item: Item,
    items: Vec<Item>,
    name: Ident,
    generated: TokenStream,
    story: &Story,
    settings: Settings,
    errors: &mut Errors,
) -> TokenStream {
    let Sequence {
        items,
        beside,
        scenario,
        sound,
    } = Sequence::read(&mut item, items, None, name, story, settings, errors);
    let (name, private) = (&scenario.name, &story.private);
    let (plan, definition) = scenario.plan("", &mut Home::story(plan_name("")), private, sound);
    // Without examples the test stands beside the module, and so has its name.
    let (inside, outside) = match (sound, scenario.examples.rows.is_empty()) {
        (false, _) => (quote!(), quote!()),
        (true, true) => (
            // Before Rust 1.90 a constant cannot refer to a static that has interior mutability.
            quote!(pub(super) static __PLAN: &#private::Plan = &#plan;),
            scenario.tests(&quote!(*#name::__PLAN), private),
        ),
        (true, false) => (scenario.example_tests(&quote!(#plan), private), quote!()),
    };
    item.set_body(quote!(#items #beside #generated #definition #inside));
    quote!(#item #outside)
}

pub fn block(
    mut item: Item,
    owner: &TokenStream,
    name: Ident,
    story: &Story,
    settings: Settings,
    errors: &mut Errors,
) -> TokenStream {
    let (plan, conditions) = (plan_name(&unraw(&name)), item.conditions());
    let definition = story.expand(&plan, &name, &unraw(&name));
    let items = item
        .outline("impl")
        .map(|block| Item::split(block.body.stream()))
        .unwrap_or_default();
    let Sequence {
        items,
        beside,
        scenario,
        sound,
    } = Sequence::read(&mut item, items, Some(owner), name, story, settings, errors);
    let scenario = scenario.expand(&mut Home::story(plan), &story.private, sound);
    item.set_body(items);
    quote!(#item #beside #conditions #definition #scenario)
}

impl Sequence {
    fn read(
        item: &mut Item,
        inner: Vec<Item>,
        owner: Option<&TokenStream>,
        name: Ident,
        story: &Story,
        settings: Settings,
        errors: &mut Errors,
    ) -> Self {
        let before = errors.count();
        let mut examples = Examples::take(item, errors);
        let attributes = scenario::test_attributes(item, errors);
        item.attributes.extend(
            attributes
                .iter()
                .filter(|kept| kept.is_lint() || kept.name == "cfg")
                .cloned(),
        );

        let (mut items, mut beside, mut calls) =
            (TokenStream::new(), TokenStream::new(), Vec::new());
        let (mut previous, mut whole) = (None, true);
        for mut function in inner {
            let attributes = function.take(Attribute::is_step);
            function.to_tokens(&mut items);
            if attributes.is_empty() {
                continue;
            }
            if let Some(cfg) = function
                .attributes
                .iter()
                .find(|attribute| attribute.name == "cfg")
            {
                errors.at(
                    cfg.span,
                    "the order cannot be checked if a step may be missing\nhelp: put `#[cfg]` on the story",
                );
            }
            let Some(step) = Step::parse(&function, &attributes, owner, &story.private, errors)
            else {
                whole = false;
                continue;
            };
            let method = &step.signature.name;
            let marker = if owner.is_some() {
                format_ident!("__{name}_{method}", span = method.span())
            } else {
                method.clone()
            };
            beside.extend(step.expand(&marker));
            beside.extend(Attribute::acknowledge_all(&attributes));
            for (index, used) in step.uses.iter().enumerate() {
                if step.uses[..index]
                    .iter()
                    .any(|earlier| earlier.role == used.role && used.has_text)
                {
                    let help = "to run the step again, repeat `args(..)` in one attribute";
                    errors.at(
                        used.span,
                        format!("`#[{}]` is given twice\nhelp: {help}", used.role.name()),
                    );
                }
                let none = [Bindings::none(used.span)];
                for args in if used.args.is_empty() {
                    &none[..]
                } else {
                    &used.args
                } {
                    let keyword = if previous.replace(used.role) == Some(used.role) {
                        Keyword::And
                    } else {
                        used.role.keyword()
                    };
                    calls.push(call(
                        keyword,
                        &step,
                        used,
                        &marker,
                        args,
                        &mut examples,
                        errors,
                    ));
                }
            }
        }
        // In the order that the first row gives them.
        if let Some(row) = examples.rows.first() {
            let position = |column: &str| {
                row.values
                    .iter()
                    .position(|(name, _)| same_name(&unraw(name), column))
            };
            sort(&mut examples.columns, &|a, b| position(a).cmp(&position(b)));
        }
        examples.check("an argument that a step of this story lacks", errors);

        let title = match story.own_title() {
            title if title.is_empty() => vec![Piece::Name(unraw(&name))],
            title => title,
        };
        let no_steps = calls.is_empty();
        let body = Body::Calls {
            header: None,
            prelude: TokenStream::new(),
            calls,
            tail: TokenStream::new(),
        };
        let settings = Settings { title, ..settings };
        let (parentheses, description) = (name.span(), String::new());
        let scenario = Scenario {
            name,
            parentheses,
            settings,
            description,
            examples,
            attributes,
            body,
        };
        if whole && no_steps {
            errors.at(
                scenario.name.span(),
                "this story has nothing to run\nhelp: mark its methods as steps",
            );
        } else if whole {
            scenario.check_order(errors);
        }
        Self {
            items,
            beside,
            scenario,
            sound: errors.count() == before,
        }
    }
}

/// One run of a step, with each argument from `args` or else from the examples.
fn call(
    keyword: Keyword,
    step: &Step,
    used: &Use,
    marker: &Ident,
    args: &Bindings,
    examples: &mut Examples,
    errors: &mut Errors,
) -> Call {
    let names = step
        .signature
        .arguments()
        .map(|argument| argument.name.as_str())
        .listed();
    let unbound = names
        .iter()
        .filter(|name| args.get(name).is_none())
        .listed();
    let before = errors.count();
    for (name, _) in args
        .values
        .iter()
        .filter(|(name, _)| !names.iter().any(|known| same_name(known, &unraw(name))))
    {
        let help = if unbound.is_empty() {
            "remove it".to_owned()
        } else {
            format!("write {}", either(&unbound))
        };
        errors.at(
            name.span(),
            format!(
                "`{name}` is not an argument of `{}`\nhelp: {help}",
                step.signature.name
            ),
        );
    }
    let misspelt = errors.count() > before;
    let (mut values, mut written) = (Vec::new(), Vec::new());
    for name in names {
        let column = name.trim_start_matches('_');
        if let Some(value) = args.get(name) {
            values.push(value.to_token_stream());
            written.push(args.written(name).to_owned());
            continue;
        }
        if examples.rows.is_empty() && !misspelt {
            let help = format!(
                "add `args({column} = ..)` here, or `#[example({column} = ..)]` below `#[story]`"
            );
            errors.at(
                args.span,
                format!("nothing gives `{name}` a value\nhelp: {help}"),
            );
        }
        if !examples.columns.iter().any(|known| known == column) {
            examples.columns.push(column.to_owned());
        }
        values.push(examples.value(name));
        written.push(column.to_owned());
    }
    let mut arguments = Group::new(Delimiter::Parenthesis, quote!(#(#values),*));
    arguments.set_span(args.span);
    let (word, path) = (
        Ident::new(keyword.name(), used.span),
        vec![marker.clone().into()],
    );
    Call {
        keyword,
        word,
        parentheses: used.span,
        path,
        arguments,
        written: written.iter().joined("\0"),
        fails: false,
    }
}
