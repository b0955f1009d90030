//! What a step expands to for documents: its patterns, and a way to read its arguments from text.

use bdd_syntax::pattern::expression::{self, Node, escape};
use bdd_syntax::pattern::keys;
use bdd_syntax::pattern::regex::Outline;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{LitByteStr, LitStr, Token, Type, TypeReference};

use super::ast::{Slot, Step, Syntax, Use, Wording, is_plain};

use super::prose;
use crate::signature::{Parameter, peel};
use crate::tokens::{respan, variant};

/// The items that the step's `Binding` needs, and a reference to it.
pub fn binding(step: &Step) -> (TokenStream, TokenStream) {
    let span = step.signature.name.span();
    let private = respan(&step.private, span);
    let text = quote_spanned!(span=> #private::text);
    let mut patterns = Vec::new();
    for used in &step.uses {
        let role = variant(used.role.keyword(), span);
        let tags = used.tags.as_ref().map(LitStr::value).unwrap_or_default();
        let tags = LitStr::new(&tags, span);
        for (source, keys) in sources(step, used) {
            let source = respan(&source, span);
            let keys = LitByteStr::new(&keys, span);
            patterns.push(quote_spanned! {span=>
                #text::Pattern(#private::Role::#role, #text::Source::#source, #keys, #tags)
            });
        }
    }

    let arguments = step.signature.arguments();
    let mut items = TokenStream::new();
    let call = if arguments.is_empty() {
        quote_spanned!(span=> Bare(__call))
    } else if has_shared_reader(&arguments) {
        let types = arguments.iter().map(|_| Token![_](span));
        let names = arguments
            .iter()
            .map(|argument| LitStr::new(&argument.name, span));
        // `as` would do, but a lint on casts would have rustc check this again whenever the step moves.
        quote_spanned! {span=>
            Plain(&::core::convert::identity::<fn(#(#types),*)>(__call), &[#(#names),*])
        }
    } else {
        items.extend([reader(step, &text), custom_type_checks(step, &text)]);
        quote_spanned!(span=> Reads(__read))
    };
    let doc = LitStr::new(&step.doc, span);
    let binding = quote_spanned! {span=>
        &#text::Binding { patterns: &[#(#patterns),*], call: #text::Call::#call, doc: #doc }
    };
    (items, binding)
}

/// Each `Source` that an attribute matches by, with its keys for the word index.
fn sources(step: &Step, used: &Use) -> Vec<(TokenStream, Vec<u8>)> {
    let Some(wording) = step.wording_of(used) else {
        let name = bdd_syntax::humanize(&step.bare_name());
        return vec![(
            quote!(Name(#name)),
            keys::of_expression(&[Node::Text(name)]),
        )];
    };
    if wording.syntax == Syntax::Regex {
        let source = &wording.source;
        let arguments = wording.slots.iter().map(|slot| slot.argument);
        return vec![(
            quote!(Regex(#source, &[#(#arguments),*])),
            Outline::of(source).keys(),
        )];
    }
    let source = |nodes: Vec<Node>| {
        let source = with_indices(&nodes, &wording.slots);
        (quote!(Expression(#source)), keys::of_expression(&nodes))
    };
    expressions(wording).into_iter().map(source).collect()
}

/// A plain text matches as it is written, and also as a Cucumber Expression if it is one.
fn expressions(wording: &Wording) -> Vec<Vec<Node>> {
    let mut sources: Vec<String> = match wording.syntax {
        Syntax::Plain => vec![prose::spell(wording, escape), prose::as_expression(wording)],
        _ => vec![wording.source.clone()],
    };
    sources.dedup();
    let mut expressions: Vec<_> = sources
        .iter()
        .filter_map(|source| expression::parse(source).ok())
        .collect();
    expressions.dedup();
    expressions
}

/// Writes an expression with the index of its argument in each parameter: `{0}` or `{1:int}`.
fn with_indices(nodes: &[Node], slots: &[Slot]) -> String {
    let mut slots = slots.iter();
    let node = |node: &Node| match node {
        Node::Text(words) => escape(words),
        Node::Optional(words) => format!("({})", escape(words)),
        Node::Alternation(all) => {
            let alternatives: Vec<_> = all.iter().map(|nodes| alternative(nodes)).collect();
            alternatives.join("/")
        }
        Node::Parameter(_) => {
            let Slot { argument, kind } = slots.next().expect("each placeholder has a slot");
            match kind {
                None => format!("{{{argument}}}"),
                Some(kind) => format!("{{{argument}:{}}}", escape(kind)),
            }
        }
    };
    nodes.iter().map(node).collect()
}

/// White space would end an alternative, so it is escaped too.
fn alternative(nodes: &[Node]) -> String {
    let mut escaped = String::new();
    for character in with_indices(nodes, &[]).chars() {
        if character.is_whitespace() {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Whether the runtime's `Plain` can read these: up to three primitives, `String`s or `&str`s.
fn has_shared_reader(arguments: &[&Parameter]) -> bool {
    let is_readable = |argument: &&Parameter| match peel(&argument.ty) {
        Type::Reference(to) => {
            to.mutability.is_none()
                && matches!(peel(&to.elem), Type::Path(to) if to.path.is_ident("str"))
        }
        ty => is_plain(ty),
    };
    arguments.len() <= 3 && arguments.iter().all(is_readable)
}

/// The function `__read`, which reads each argument and calls the step.
fn reader(step: &Step, text: &TokenStream) -> TokenStream {
    let span = step.signature.name.span();
    let mut patterns = Vec::new();
    let mut reads = Vec::new();
    let mut values = Vec::new();
    for (
        index,
        Parameter {
            name, local, ty, ..
        },
    ) in step.signature.arguments().into_iter().enumerate()
    {
        let owned = owned_type(ty);
        let custom = if is_plain(owned) {
            quote_spanned!(span=> ::core::option::Option::None)
        } else {
            quote_spanned!(span=> #text::Probe::<#owned>::CUSTOM)
        };
        let slot = respan(&quote!(index: #index, name: #name), span);
        reads.push(quote_spanned! {span=>
            (&&&&&#text::Probe::<#owned>::NEW).read(__reading, #text::Slot { #slot, custom: #custom })
        });
        let mutable = as_borrow(ty).and_then(|borrow| borrow.mutability);
        patterns.push(quote_spanned!(span=> ::core::option::Option::Some(#mutable #local)));
        values.push(match as_borrow(ty) {
            Some(_) => quote_spanned!(span=> &#mutable *#local),
            None => quote_spanned!(span=> *#local),
        });
    }
    let generics = &step.signature.generics;
    let call =
        quote_spanned!(span=> if let (#(#patterns,)*) = (#(#reads,)*) { __call(#(#values),*) });
    let body = quote_spanned!(step.body=> { #call });
    quote_spanned! {span=>
        #[allow(unused_imports)]
        use #text::answers::*;
        fn __read #generics(__reading: &mut #text::Reading<'_>) #body
    }
}

/// Only rustc can tell whether `{colour}` is the name of its argument's type.
fn custom_type_checks(step: &Step, text: &TokenStream) -> TokenStream {
    let function = &step.signature.name;
    let arguments = step.signature.arguments();
    let mut wordings: Vec<_> = step.wordings().collect();
    wordings.dedup_by(|a, b| a.source == b.source);
    let mut checks = TokenStream::new();
    for wording in wordings {
        for slot in &wording.slots {
            let Some(name) = slot.custom_type() else {
                continue;
            };
            let Parameter {
                name: parameter,
                ty,
                ..
            } = arguments[slot.argument];
            let message = format!(
                "`{{{name}}}` is neither a parameter of `{function}` nor the name of the type of `{parameter}`\n\
                 help: name the parameter, or give its type `#[derive(bdd::Parameter)]` and `#[param(name = \"{name}\", regex = \"..\")]`",
            );
            let span = wording.text.span;
            let ty = owned_type(ty);
            let text = respan(text, span);
            let expected = respan(&quote!(#name, #message), span);
            checks.extend(quote_spanned! {span=>
                const _: () = #text::ParameterType::expect(#text::Probe::<#ty>::CUSTOM, #expected);
            });
        }
    }
    checks
}

/// The type as a reference that may end with the call, so not a `&'static`.
fn as_borrow(ty: &Type) -> Option<&TypeReference> {
    let Type::Reference(reference) = peel(ty) else {
        return None;
    };
    let is_static = reference
        .lifetime
        .as_ref()
        .is_some_and(|lifetime| lifetime.ident == "static");
    (!is_static).then_some(reference)
}

/// The type to read from a document for a parameter of this type.
fn owned_type(ty: &Type) -> &Type {
    as_borrow(ty).map_or(ty, |borrow| peel(&borrow.elem))
}
