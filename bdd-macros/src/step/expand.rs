//! A step expands to a marker: a braced struct with the step's name.
//!
//! Such a struct lives in the type namespace alone, so it travels with the function through `use`
//! and renames. It carries the step's signature, and a `CALL` that takes only the arguments.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::ast::{Step, Syntax, Use, is_block, is_plain};
use super::{for_editor, prose};
use crate::editor;
use crate::errors::{Errors, Parsed};
use crate::registry::{enclose_at, place, register};
use crate::scenario::expand::sequence;
use crate::shim::{self, MayReturn};
use crate::signature::Parameter;
use crate::text::{Part, Piece};
use crate::tokens::{respan, unraw, variant};

/// What goes beside the user's function. It includes the step's errors.
pub fn expand(Parsed { ast: step, errors }: &Parsed<Step>, marker: &Ident) -> TokenStream {
    if editor::is_asking() {
        return for_editor::expand(step, marker, errors);
    }
    let Step {
        visibility,
        conditions,
        private,
        ..
    } = step;
    let members = if errors.is_empty() {
        members(step, marker)
    } else {
        members_with_errors(step, marker, errors)
    };
    let members = enclose_at(step.signature.name.span(), &members, private);
    let imports = step.uses.iter().map(|used| used.attribute.use_import());
    quote! {
        #conditions
        #[doc(hidden)]
        #[allow(dead_code, non_camel_case_types)]
        #visibility struct #marker {}

        #conditions
        #members

        #(#imports)*
    }
}

/// Each item ends with the span of the function's body, so that it spans the user's types. The
/// `shim` module says why.
fn members(step: &Step, marker: &Ident) -> TokenStream {
    let span = step.signature.name.span();
    let private = &respan(&step.private, span);
    let generics = &step.signature.generics;
    let lifetimes = generics.lifetimes().map(|parameter| &parameter.lifetime);
    let arguments = step.signature.arguments();
    let locals: Vec<_> = arguments.iter().map(|argument| &argument.local).collect();
    let types: Vec<_> = arguments.iter().map(|argument| &argument.ty).collect();

    let pointer = quote_spanned!(span=> for<#(#lifetimes),*> fn(#(#types),*));
    let signature = signature(step, marker, private);
    let end = quote_spanned!(step.body=> ;);
    let constants = quote_spanned! {span=>
        const STEP: #private::Signature = #signature #end
        const CALL: #pointer = __call #end
    };
    let constants = quote_spanned!(step.body=> { #constants });

    let shown = arguments.iter().map(|argument| shown(argument, private));
    let show = if step.inner.is_some() {
        Some(quote_spanned!(span=> #private::open(&__DEFINITION, &[#(#shown),*]);))
    } else {
        (!arguments.is_empty())
            .then(|| quote_spanned!(span=> #private::show(&__DEFINITION, &[#(#shown),*]);))
    };
    let call = shim::call(&step.signature, MayReturn::State, private);
    let body = quote_spanned!(step.body=> { #show #call });

    let definition = definition(step, marker, private);
    quote_spanned! {span=>
        // An item that calls a macro is checked again whenever it moves, so this call stands apart.
        const __MODULE: &::core::primitive::str = ::core::module_path!();

        impl #private::Step<#pointer> for #marker #constants

        fn __call #generics(#(#locals: #types),*) #body

        #definition
    }
}

/// An expression for how an argument shows in the step's text.
fn shown(Parameter { local, ty, .. }: &Parameter, private: &TokenStream) -> TokenStream {
    let span = local.span();
    if is_plain(ty) {
        // A probe would give the same answer, but costs more on every rebuild.
        quote_spanned!(span=> #private::Shown::Display(&#local))
    } else {
        quote_spanned!(span=> (&&&&#private::Probe::of(&#local)).shown(&#local))
    }
}

/// The errors stand in for the signature, so the scenarios that call the step add none.
fn members_with_errors(step: &Step, marker: &Ident, errors: &Errors) -> TokenStream {
    let private = &step.private;
    // This step may be generic, which a function can be and a pointer cannot.
    let generics = &step.signature.generics;
    let bounds = &generics.where_clause;
    let types = step
        .signature
        .arguments()
        .into_iter()
        .map(|argument| &argument.ty);
    quote! {
        #[allow(non_snake_case)]
        impl #marker {
            pub const STEP: #private::Signature = { #errors };
            pub fn CALL #generics(#(_: #types),*) #bounds {}
        }
    }
}

/// The runtime's `Signature`: all that the order rules know of the step.
fn signature(step: &Step, marker: &Ident, private: &TokenStream) -> TokenStream {
    let span = step.signature.name.span();
    let name = syn::LitStr::new(&unraw(&step.signature.name), span);
    let roles = step
        .uses
        .iter()
        .map(|used| variant(used.role.keyword(), span));
    let needs = shim::needs(&step.signature, private);
    let returns = shim::returns(&step.signature, private);
    let mut hasher = DefaultHasher::new();
    marker.hash(&mut hasher);
    let mut hash = Literal::u64_unsuffixed(hasher.finish());
    hash.set_span(span);
    let arguments = step.signature.arguments().len();
    let mut arguments = Literal::usize_unsuffixed(arguments);
    arguments.set_span(span);
    let inner = step
        .inner
        .as_ref()
        .map(|body| sequence(&body.calls, &step.signature.argument_names(), span, private));
    let protocol = shim::protocol(&name.value(), &step.signature, &step.after, inner, private);
    quote_spanned! {span=>
        #private::Signature::new(#name, __MODULE, #hash, &[#(#private::Role::#roles),*], #arguments, #needs, #returns, __definition)
            #protocol
    }
}

/// The items that hold the runtime's `Definition` and register it.
fn definition(step: &Step, marker: &Ident, private: &TokenStream) -> TokenStream {
    let span = step.signature.name.span();
    let texts = step
        .uses
        .iter()
        .map(|used| Piece::expand_all(&pieces(step, used), private));
    let texts = respan(&quote!(&[#(#texts),*]), span);
    let pattern = syn::LitStr::new(&pattern(step), span);
    let place = place(span, private);
    #[cfg(feature = "documents")]
    let (reader, binding) = super::documents::binding(step);
    #[cfg(not(feature = "documents"))]
    let (reader, binding) = (quote!(), quote_spanned!(span=> &()));
    let entry = register(
        quote!(STEPS),
        quote!(Definition),
        quote!(&__DEFINITION),
        &step.private,
    );
    let placement = (!step.is_in_sequence)
        .then(|| quote_spanned!(span=> #private::Placement.__check_placement();));
    quote_spanned! {span=>
        #reader

        fn __definition() -> &'static #private::Definition {
            #placement
            &__DEFINITION
        }

        static __DEFINITION: #private::Definition = #private::Definition {
            signature: <#marker as #private::Step<_>>::STEP,
            texts: #texts,
            pattern: #pattern,
            binding: #binding,
            place: #place,
        };
        #entry
    }
}

/// How the step shows when code calls it.
fn pieces(step: &Step, used: &Use) -> Vec<Piece> {
    let has_words = |part: &Part| matches!(part, Part::Words(words) if !words.trim().is_empty());
    if let Some(wording) = step.wording_of(used)
        && (wording.syntax != Syntax::Regex || wording.text.parts.iter().any(has_words))
    {
        return prose::pieces(wording);
    }
    let mut pieces = vec![Piece::Name(step.bare_name())];
    pieces.extend((0..step.signature.arguments().len()).map(Piece::Trailing));
    pieces
}

/// How the step shows in a list of definitions.
pub(super) fn pattern(step: &Step) -> String {
    if let Some(wording) = step.wordings().next() {
        return wording.source.clone();
    }
    let mut pattern = bdd_syntax::humanize(&step.bare_name());
    for argument in step.signature.arguments() {
        // This is only shown, so the spelling of a type is enough to go by.
        if !is_block(&argument.ty) {
            pattern.push_str(&format!(" {{{}}}", argument.name));
        }
    }
    pattern
}
