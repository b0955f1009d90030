//! Reads a step.

use bdd_syntax::order::Keyword;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{LitStr, Token};

use super::ast::{Slot, Step, Syntax, Use, Wording, is_block, is_plain, is_string};
use super::composite;
use crate::errors::{Errors, Parsed};
use crate::item::{Attribute, Item};
use crate::options::{Bindings, Options};
use crate::signature::{Parameter, Signature};
use crate::text::{Part, Text};

/// Takes the step's attributes off `item`. `owner` is the type of the story that it is a method of.
pub fn parse(
    item: &mut Item,
    owner: Option<&TokenStream>,
    private: &TokenStream,
) -> syn::Result<Parsed<Step>> {
    let attributes = item.take(Attribute::is_step);
    let Some(function) = item.outline("fn") else {
        let Attribute { name, span, .. } = &attributes[0];
        let help = "to mark a statement, put `#[scenario]` on the function around it";
        return Err(syn::Error::new(
            *span,
            format!("`#[{name}]` goes on a function\nhelp: {help}"),
        ));
    };
    let mut signature = Signature::parse(&function, "step", owner)?;

    let mut errors = Errors::default();
    let mut private = private.clone();
    let mut uses = Vec::new();
    let mut after = Vec::new();
    for attribute in attributes {
        let role = attribute
            .keyword()
            .and_then(Keyword::role)
            .expect("it is a step's attribute");
        let mut options = Options::of(&attribute, &mut errors);
        let wording = wording(&mut options, &mut errors);
        let args = options
            .lists("args", "amount = 100", &mut errors)
            .into_iter()
            .filter_map(|(span, list)| Bindings::parse(span, list, owner, &mut errors))
            .collect();
        for (_, list) in options.lists("after", "signs_in", &mut errors) {
            let paths = Punctuated::<syn::Path, Token![,]>::parse_terminated.parse2(list);
            after.extend(errors.keep(paths).unwrap_or_default());
        }
        let tags = options.tag_expression(&mut errors);
        private = options.private(&mut errors).unwrap_or(private);
        options.finish(&attribute.name, &mut errors);
        uses.push(Use {
            attribute,
            role,
            wording,
            tags,
            args,
        });
    }

    // A parameter is an argument if any of the texts names it, so that is settled first.
    for wording in uses.iter().filter_map(|used| used.wording.as_ref()) {
        for name in wording
            .text
            .placeholders()
            .filter(|name| wording.may_be_name(name))
        {
            signature.make_argument(name);
        }
    }
    for wording in uses.iter_mut().filter_map(|used| used.wording.as_mut()) {
        wording.slots = slots(wording, &signature.arguments());
    }

    let inner = composite::parse(item, &mut errors);
    signature.is_async &= inner.is_none();
    let ast = Step {
        signature,
        uses,
        after_functions: after.iter().map(ToTokens::to_token_stream).collect(),
        after,
        inner,
        #[cfg(feature = "documents")]
        doc: item.description(),
        visibility: function.visibility.iter().cloned().collect(),
        body: function.body.span(),
        conditions: item.conditions(),
        is_in_sequence: false,
        private,
    };
    Ok(Parsed { ast, errors })
}

fn wording(options: &mut Options, errors: &mut Errors) -> Option<Wording> {
    let candidates = [
        (options.text(), Syntax::Plain),
        (
            options.value("expr", "\"I have {int} cuke(s)\"", errors),
            Syntax::Expression,
        ),
        (
            options.value("regex", r#"r"^I have (\d+) cukes$""#, errors),
            Syntax::Regex,
        ),
    ];
    let mut given = candidates
        .into_iter()
        .filter_map(|(literal, syntax)| Some((literal?, syntax)));
    let (literal, syntax) = given.next()?;
    for (extra, _) in given {
        errors.at(
            extra.span(),
            "there is already a text\nhelp: keep one of them",
        );
    }
    let text = if syntax == Syntax::Plain {
        Text::parse(&literal, errors)
    } else {
        let parts = errors.keep(pattern_parts(&literal, syntax));
        Text {
            span: literal.span(),
            is_complete: parts.is_some(),
            parts: parts.unwrap_or_default(),
        }
    };
    Some(Wording {
        source: literal.value(),
        syntax,
        text,
        slots: Vec::new(),
    })
}

fn pattern_parts(literal: &LitStr, syntax: Syntax) -> syn::Result<Vec<Part>> {
    match syntax {
        #[cfg(feature = "documents")]
        Syntax::Expression => crate::pattern::expression_parts(literal),
        #[cfg(feature = "documents")]
        Syntax::Regex => crate::pattern::regex_parts(literal),
        _ => Err(syn::Error::new(
            literal.span(),
            "a pattern is for documents\nhelp: turn on the `documents` feature of `bdd-story`",
        )),
    }
}

/// Gives each placeholder the argument that it names, or else the next one that none names.
fn slots(wording: &Wording, arguments: &[&Parameter]) -> Vec<Slot> {
    let by_name = |name| {
        let index = arguments
            .iter()
            .position(|argument| argument.is_called(name));
        index.filter(|_| wording.may_be_name(name))
    };
    let named: Vec<_> = wording.text.placeholders().filter_map(by_name).collect();
    let unnamed = (0..arguments.len()).filter(|index| !named.contains(index));
    let placeholders = wording.text.placeholders().count() - named.len();
    let mut unnamed = without_blocks(unnamed.collect(), placeholders, arguments).into_iter();
    let slot = |name| match by_name(name) {
        Some(argument) => Slot {
            argument,
            kind: None,
        },
        None => Slot {
            argument: unnamed.next().unwrap_or(arguments.len()),
            // A group takes anything, as `{}` does.
            kind: Some(
                if wording.syntax == Syntax::Regex {
                    ""
                } else {
                    name
                }
                .to_owned(),
            ),
        },
    };
    wording.text.placeholders().map(slot).collect()
}

/// Takes out of `indices` the arguments that come from below the step, wherever they stand, as long
/// as enough are left for the `placeholders`.
fn without_blocks(
    mut indices: Vec<usize>,
    placeholders: usize,
    arguments: &[&Parameter],
) -> Vec<usize> {
    while indices.len() > placeholders {
        let types: Vec<_> = indices.iter().map(|&index| &arguments[index].ty).collect();
        // A number cannot come from below the step. If one is left over, a block has another name.
        let is_number_left = types[placeholders..]
            .iter()
            .any(|ty| is_plain(ty) && !is_string(ty));
        let renamed = types.iter().position(|ty| is_number_left && !is_plain(ty));
        let Some(block) = types.iter().rposition(|ty| is_block(ty)).or(renamed) else {
            break;
        };
        indices.remove(block);
    }
    indices
}
