//! A shim is the code that calls a user's function with its state, and tells the runtime what it
//! returned.
//!
//! Its tokens carry the user's own spans, and it calls no other macro. rustc hashes such spans
//! relative to their item, so an edit that only moves a function does not get its shim checked again.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use crate::signature::{Access, Parameter, Signature, Source};
use crate::tokens::{is_punct, is_word, optional, refill, respan};

/// What a function may return, alone or in a `Result`.
#[derive(Clone, Copy, PartialEq)]
pub enum MayReturn {
    /// A state or `()`. The step's signature checks that.
    State,
    /// The same for a closure, whose type rustc would infer if it has no `->`.
    WhatItDeclares,
    Unit,
}

/// A slice of the states that a function takes.
pub fn needs(signature: &Signature, private: &TokenStream) -> TokenStream {
    let needs = signature.states().map(|(parameter, state)| {
        let span = parameter.ty.span();
        let private = respan(private, span);
        let ty = &state.ty;
        if state.access == Access::Take {
            return quote_spanned!(span=> #private::Need::taken(<#ty as #private::Variable>::KIND));
        }
        let mutable = syn::LitBool::new(state.access == Access::Write, span);
        quote_spanned! {span=>
            #private::Need::new(<#ty as #private::Source<{ #private::Probe::<#ty>::IS_STATE }>>::KIND, #mutable)
        }
    });
    quote_spanned!(signature.name.span()=> &[#(#needs),*])
}

/// The runtime's `Returns`.
pub fn returns(signature: &Signature, private: &TokenStream) -> TokenStream {
    let Some(output) = &signature.output else {
        return quote_spanned!(signature.name.span()=> #private::Returns::NOTHING);
    };
    let private = respan(private, output.span());
    let ty = with_static_lifetimes(output.to_token_stream());
    quote_spanned!(output.span()=> #private::Returns::checked(<#ty as #private::Return>::RETURNS))
}

/// A type with `'static` for each named lifetime, for use outside the function that declares them.
fn with_static_lifetimes(ty: TokenStream) -> TokenStream {
    let mut tokens = Vec::<TokenTree>::new();
    for token in ty {
        let is_lifetime = tokens.last().is_some_and(|last| is_punct(last, '\''));
        tokens.push(match token {
            name if is_lifetime => Ident::new("static", name.span()).into(),
            TokenTree::Group(group) => refill(&group, with_static_lifetimes(group.stream())).into(),
            token => token,
        });
    }
    TokenStream::from_iter(tokens)
}

/// The call that gives the runtime's `Signature` a `Protocol`, unless there is nothing to say in it.
pub fn protocol(
    name: &str,
    signature: &Signature,
    after: &[syn::Path],
    inner: Option<TokenStream>,
    private: &TokenStream,
) -> Option<TokenStream> {
    let takes: Vec<_> = signature
        .taken()
        .map(|Parameter { ty, .. }| {
            let private = respan(private, ty.span());
            quote_spanned!(ty.span()=> <#ty as #private::Variable>::KIND)
        })
        .collect();
    if takes.is_empty() && after.is_empty() && inner.is_none() {
        return None;
    }
    let inner = optional(inner);
    Some(quote! {
        .with(&const {
            #[allow(unused_imports)]
            use #private::Step as _;
            #private::Protocol { name: #name, takes: &[#(#takes),*], after: &[#(<#after>::STEP.step_name()),*], inner: #inner }
        })
    })
}

/// The runtime's `Signature` of a closure or an inline scenario, which no `after` can name.
pub fn unnamed_signature(name: &str, signature: &Signature, private: &TokenStream) -> TokenStream {
    let answers = import_answers(private);
    let needs = needs(signature, private);
    let returns = returns(signature, private);
    let protocol = protocol(name, signature, &[], None, private);
    quote!(#private::Signature::of_closure(#name, const { #answers #needs }, #returns) #protocol)
}

/// Statements that lease the states, and call the function with them and the arguments in scope.
pub fn call(signature: &Signature, may_return: MayReturn, private: &TokenStream) -> TokenStream {
    let span = signature.name.span();
    let private = respan(private, span);
    let mut leases = Vec::new();
    let mut values = Vec::new();
    for parameter in &signature.parameters {
        let local = &parameter.local;
        match &parameter.source {
            Source::Argument => values.push(quote!(#local)),
            // Nothing may be leased yet when a state is taken.
            Source::State(state) if state.access == Access::Take => {
                let ty = &state.ty;
                leases.insert(
                    0,
                    quote_spanned!(span=> let #local = #private::take::<#ty>();),
                );
                values.push(quote!(#local));
            }
            Source::State(state) if state.access == Access::Write => {
                let ty = &state.ty;
                leases.push(quote_spanned!(span=> let mut #local = #private::Lease::of::<#ty>();));
                values.push(quote_spanned!(span=> #local.get_mut::<#ty>()));
            }
            Source::State(state) => {
                let ty = &state.ty;
                leases.push(quote_spanned!(span=> let #local = #private::Lease::of::<#ty>();));
                values.push(quote_spanned!(span=> #local.get::<#ty>()));
            }
        }
    }
    let callee = &signature.callee;
    let call = quote_spanned!(span=> #callee(#(#values),*));
    let output = signature.output.as_ref();
    let conclusion = conclude(call, signature.is_async, output, may_return, &private, span);
    quote!(#(#leases)* #conclusion)
}

/// Statements that wait for a call and pass on what it returned.
pub fn conclude(
    mut call: TokenStream,
    is_async: bool,
    output: Option<&Type>,
    may_return: MayReturn,
    private: &TokenStream,
    span: Span,
) -> TokenStream {
    if is_async {
        call = quote_spanned!(span=> #private::wait(#call));
    }
    let Some(output) = output else {
        // A plain `-> ()` would get rustc's advice to add a semicolon, which drops an `Err`.
        if may_return == MayReturn::WhatItDeclares {
            call = quote_spanned!(span=> #private::nothing(#call));
        }
        return quote_spanned!(span=> #call; #private::done(););
    };
    // The error for a type that cannot be returned points at that type.
    let span = output.span();
    let private = respan(private, span);
    let check = (may_return == MayReturn::Unit)
        .then(|| quote_spanned!(span=> let __returned = #private::unit(__returned);));
    let finish = finish(borrows(output.to_token_stream()), &private, span);
    quote_spanned!(span=> let __returned = #call; #check #finish)
}

/// Whether a type is written with a lifetime that is not `'static`. No trait can tell.
fn borrows(ty: TokenStream) -> bool {
    let tokens: Vec<_> = ty.into_iter().collect();
    (0..tokens.len()).any(|at| match &tokens[at..] {
        [TokenTree::Group(group), ..] => borrows(group.stream()),
        [mark, next, ..] if is_punct(mark, '&') => !is_punct(next, '\''),
        [mark, next, ..] => is_punct(mark, '\'') && !is_word(next, "static"),
        _ => false,
    })
}

/// A statement that hands `__returned` to the runtime. Of an error that `borrows`, only the message
/// can outlive the call.
pub fn finish(borrows: bool, private: &TokenStream, span: Span) -> TokenStream {
    let to_message = borrows.then(|| {
        quote_spanned!(span=> .map_err(|__error| (&&#private::Probe::of(&__error)).message(__error)))
    });
    quote_spanned! {span=>
        #private::finish(
            (&&#private::Probe::of(&__returned))
                .split(__returned)
                #to_message
                .map_err(|__error| (&&&&#private::Probe::of(&__error)).failure(__error)),
        );
    }
}

/// Brings into scope the traits that answer a `Probe`.
pub fn import_answers(private: &TokenStream) -> TokenStream {
    quote!(#[allow(unused_imports)] use #private::answers::*;)
}
