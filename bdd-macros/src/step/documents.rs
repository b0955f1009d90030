//! What a step adds for documents: its patterns as data, and a shim that reads its arguments from text.

use bdd_syntax::lean::{Listed, replaced};
use bdd_syntax::pattern::expression::{self, Node, escape};
use bdd_syntax::pattern::keys;
use bdd_syntax::pattern::regex::{self, Outline};
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::{LitStr, Type};

use super::wording::{Slot, Syntax, Wording, is_plain, words};
use super::{Step, Use};
use crate::errors::Errors;
use crate::item::variant;
use crate::shim::respan;
use crate::signature::{Parameter, peel};
use crate::text::Part;

/// The parts of a Cucumber Expression. Its title has the first of any alternatives.
pub fn expression(text: &LitStr, errors: &mut Errors) -> Vec<Part> {
    fn title(node: &Node) -> String {
        match node {
            Node::Text(words) | Node::Parameter(words) => words.clone(),
            Node::Optional(words) => format!("({words})"),
            Node::Alternation(alternatives) => alternatives[0].iter().map(title).joined(""),
        }
    }
    let nodes = errors.keep(
        expression::parse(&text.value()).map_err(|error| syn::Error::new(text.span(), error)),
    );
    let part = |node| match node {
        Node::Parameter(name) => Part::Placeholder(name),
        node => Part::Words(title(&node)),
    };
    nodes.into_iter().flatten().map(part).listed()
}

pub fn checked_regex(text: &LitStr, errors: &mut Errors) -> Option<Outline> {
    let (source, outline) = (text.value(), Outline::of(&text.value()));
    let fault = match regex_lite::Regex::new(&source) {
        Ok(regex) if regex.captures_len() == outline.groups.len() + 1 => return Some(outline),
        Ok(_) => "its groups are unclear, because of a comment or a `{0}`".to_owned(),
        Err(error) => error.to_string(),
    };
    errors.at(
        text.span(),
        format!("this regular expression cannot be used: {fault}"),
    );
    None
}

/// A placeholder for each outermost group. There are words between them only if the expression reads as a title.
pub fn regex(text: &LitStr, errors: &mut Errors) -> Vec<Part> {
    let Some(Outline { groups, parts, .. }) = checked_regex(text, errors) else {
        return Vec::new();
    };
    let placeholder =
        |group: &regex::Group| Part::Placeholder(group.name.clone().unwrap_or_default());
    let outermost = groups
        .iter()
        .filter(|group| group.parent.is_none())
        .map(placeholder)
        .listed();
    let part = |part| match part {
        regex::Part::Anchor => Some(Part::Words(String::new())),
        regex::Part::Text(words) => Some(Part::Words(words)),
        regex::Part::Varies(sample) => sample.map(Part::Words),
        regex::Part::Group(index) => Some(placeholder(&groups[index])),
    };
    let is_whole = |title: &Vec<_>| {
        title
            .iter()
            .filter(|part| matches!(part, Part::Placeholder(_)))
            .count()
            == outermost.len()
    };
    parts
        .into_iter()
        .map(part)
        .collect::<Option<_>>()
        .filter(is_whole)
        .unwrap_or(outermost)
}

fn write(nodes: &[Node], slots: &mut dyn Iterator<Item = &Slot>) -> String {
    // Inside an alternative, white space is escaped too.
    let alternative = |nodes: &Vec<Node>| {
        let spaced = write(nodes, &mut [].iter());
        spaced
            .chars()
            .flat_map(|c| c.is_whitespace().then_some('\\').into_iter().chain([c]))
            .collect::<String>()
    };
    let node = |node: &Node| match node {
        Node::Text(words) => escape(words),
        Node::Optional(words) => format!("({})", escape(words)),
        Node::Alternation(all) => all.iter().map(alternative).joined("/"),
        Node::Parameter(_) => match slots.next().expect("each placeholder has an argument") {
            Slot {
                argument,
                kind: None,
            } => format!("{{{argument}}}"),
            Slot {
                argument,
                kind: Some(kind),
            } => format!("{{{argument}:{}}}", escape(kind)),
        },
    };
    nodes.iter().map(node).joined("")
}

/// A plain text matches as it is written, and also as a Cucumber Expression if it is one.
fn readings(wording: &Wording) -> Vec<Vec<Node>> {
    let spell = |literal: bool| {
        let part = |part: &Part| match part {
            Part::Words(words) if !literal => replaced(words, &[("\\", "\\\\")]),
            Part::Words(words) | Part::Escaped(words) => escape(words),
            Part::Placeholder(_) => "{}".to_owned(),
        };
        wording.parts.iter().map(part).joined("")
    };
    let mut sources = if wording.syntax == Syntax::Plain {
        vec![spell(true), spell(false)]
    } else {
        vec![wording.text.value()]
    };
    sources.dedup();
    let mut readings = sources
        .iter()
        .filter_map(|source| expression::parse(source).ok())
        .listed();
    readings.dedup();
    readings
}

impl Step {
    /// The items that the binding needs, and a reference to it.
    pub(super) fn binding(&self) -> (TokenStream, TokenStream) {
        let (private, span) = (&self.private, self.signature.name.span());
        let text = quote!(#private::text);
        let mut patterns = Vec::new();
        for used in &self.uses {
            let role = variant(used.role.keyword());
            for (source, keys) in self.sources(used) {
                let keys = Literal::byte_string(&keys);
                patterns.push(
                    quote!(#text::Pattern(#private::Role::#role, #text::Source::#source, #keys)),
                );
            }
        }
        let arguments = self.signature.arguments().listed();
        let (items, call) = match arguments[..] {
            [] => (quote!(), quote!(Bare(__call))),
            [_] | [_, _] | [_, _, _]
                if arguments.iter().all(|argument| is_shared(&argument.ty)) =>
            {
                let (types, names) = (
                    arguments.iter().map(|_| quote!(_)),
                    arguments.iter().map(|one| &one.name),
                );
                (
                    quote!(),
                    quote!(Plain(&(__call as fn(#(#types),*)), &[#(#names),*])),
                )
            }
            _ => (
                self.reader(&arguments, &respan(&text, span)),
                quote!(Reads(__read)),
            ),
        };
        (
            items,
            respan(
                &quote!(&#text::Binding { patterns: &[#(#patterns),*], call: #text::Call::#call }),
                span,
            ),
        )
    }

    fn sources(&self, used: &Use) -> Vec<(TokenStream, Vec<u8>)> {
        let Some((wording, slots)) = &used.wording else {
            let name = bdd_syntax::humanize(&words(&self.signature));
            return vec![(
                quote!(Name(#name)),
                keys::of_expression(&[Node::Text(name)]),
            )];
        };
        if wording.syntax == Syntax::Regex {
            let (source, arguments) =
                (wording.text.value(), slots.iter().map(|slot| slot.argument));
            return vec![(
                quote!(Regex(#source, &[#(#arguments),*])),
                Outline::of(&source).keys(),
            )];
        }
        let source = |nodes: Vec<Node>| {
            let source = write(&nodes, &mut slots.iter());
            (quote!(Expression(#source)), keys::of_expression(&nodes))
        };
        readings(wording).into_iter().map(source).listed()
    }

    fn reader(&self, arguments: &[&Parameter], text: &TokenStream) -> TokenStream {
        let span = self.signature.name.span();
        let (mut patterns, mut reads, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for (
            index,
            Parameter {
                name, local, ty, ..
            },
        ) in arguments.iter().enumerate()
        {
            let (owned, lent) = lend(ty);
            let mutable = lent.flatten();
            let custom = if is_plain(owned) {
                quote_spanned!(span=> ::core::option::Option::None)
            } else {
                quote_spanned!(span=> #text::Probe::<#owned>::CUSTOM)
            };
            let slot = respan(&quote!(#index, #name), span);
            patterns.push(quote_spanned!(span=> ::core::option::Option::Some(#mutable #local)));
            reads.push(
                quote_spanned!(span=> (&&&&&#text::Probe::<#owned>::NEW).read(__reading, #text::Slot(#slot, #custom))),
            );
            values.push(if lent.is_some() {
                quote_spanned!(span=> &#mutable *#local)
            } else {
                quote_spanned!(span=> *#local)
            });
        }
        let generics = &self.signature.generics;
        let call =
            quote_spanned!(span=> if let (#(#patterns,)*) = (#(#reads,)*) { __call(#(#values),*) });
        let (body, checks) = (
            quote_spanned!(self.body=> { #call }),
            self.custom_checks(arguments, text),
        );
        quote_spanned! {span=>
            #[allow(unused_imports)]
            use #text::answers::*;
            fn __read #generics(__reading: &mut #text::Reading<'_>) #body
            #checks
        }
    }

    /// Only rustc can tell whether `{colour}` is the name of its argument's type.
    fn custom_checks(&self, arguments: &[&Parameter], text: &TokenStream) -> TokenStream {
        let mut checks = TokenStream::new();
        let mut wordings = self
            .uses
            .iter()
            .filter_map(|used| used.wording.as_ref())
            .listed();
        wordings.dedup_by_key(|(wording, _)| wording.text.value());
        for (wording, slots) in wordings {
            for (argument, name) in slots
                .iter()
                .filter_map(|slot| Some((slot.argument, slot.custom()?)))
            {
                let (span, ty) = (wording.text.span(), lend(&arguments[argument].ty).0);
                let message = format!(
                    "`{{{name}}}` is neither a parameter of `{}` nor the name of the type of `{}`\n\
                     help: name the parameter, or give its type `#[derive(bdd::Parameter)]` and `#[param(name = \"{name}\", regex = \"..\")]`",
                    self.signature.name, arguments[argument].name,
                );
                let (text, rest) = (respan(text, span), respan(&quote!(#name, #message), span));
                checks.extend(quote_spanned!(span=> const _: () = #text::ParameterType::expect(#text::Probe::<#ty>::CUSTOM, #rest);));
            }
        }
        checks
    }
}

/// Whether code that all steps share can read it: a primitive, a `String` or a `&str`.
fn is_shared(ty: &Type) -> bool {
    match peel(ty) {
        Type::Reference(to) => {
            to.mutability.is_none()
                && matches!(peel(&to.elem), Type::Path(to) if to.path.is_ident("str"))
        }
        _ => is_plain(ty),
    }
}

/// The type to read, and if the step only borrows it, whether mutably.
fn lend(ty: &Type) -> (&Type, Option<Option<syn::Token![mut]>>) {
    match peel(ty) {
        Type::Reference(to)
            if to
                .lifetime
                .as_ref()
                .is_none_or(|lifetime| lifetime.ident != "static") =>
        {
            (peel(&to.elem), Some(to.mutability))
        }
        _ => (ty, None),
    }
}
