//! The code that calls a user's function with its state, and tells the runtime what it returned.
//!
//! Its tokens carry the user's own spans, and it calls no other macro. rustc hashes such spans
//! relative to their item, so an edit that only moves a function does not get its shim checked again.

use bdd_syntax::lean::Listed;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use crate::item::{is_punct, is_word, joined, refill};
use crate::signature::{Parameter, Signature, State};

/// What a function may return, alone or in a `Result`.
#[derive(Clone, Copy)]
pub enum Accept {
    /// A state or `()`. The step's signature checks that.
    State,
    Unit,
}

impl Signature {
    pub fn needs(&self, private: &TokenStream) -> TokenStream {
        let needs = self.states().map(|(parameter, State { ty, mutable })| {
            let span = parameter.ty.span();
            let (private, mutable) = (respan(private, span), respan(&quote!(#mutable), span));
            let kind = quote_spanned!(span=> <#ty as #private::Source<{ #private::Probe::<#ty>::IS_STATE }>>::KIND);
            quote_spanned!(span=> #private::Need::new(#kind, #mutable))
        });
        quote_spanned!(self.name.span()=> &[#(#needs),*])
    }

    /// Statements that lease the states, and call the function with them and the arguments in scope.
    pub fn shim(&self, accept: Accept, private: &TokenStream) -> TokenStream {
        let span = self.name.span();
        let private = respan(private, span);
        let leases = self
            .states()
            .map(|(Parameter { local, .. }, State { ty, mutable })| {
                let mutable = mutable.then(|| quote_spanned!(span=> mut));
                quote_spanned!(span=> let #mutable #local = #private::Lease::of::<#ty>();)
            });
        let values = self
            .parameters
            .iter()
            .map(|Parameter { local, state, .. }| match state {
                None => quote!(#local),
                Some(State { ty, mutable: false }) => quote_spanned!(span=> #local.get::<#ty>()),
                Some(State { ty, mutable: true }) => quote_spanned!(span=> #local.get_mut::<#ty>()),
            });
        let callee = &self.callee;
        let call = quote_spanned!(span=> #callee(#(#values),*));
        let conclusion = conclude(
            call,
            self.is_async,
            self.output.as_ref(),
            accept,
            &private,
            span,
        );
        quote!(#(#leases)* #conclusion)
    }
}

/// Brings into scope the traits that probes are answered by.
pub fn import_answers(private: &TokenStream) -> TokenStream {
    quote!(#[allow(unused_imports)] use #private::answers::*;)
}

/// Statements that wait for a call and pass on what it returned.
pub fn conclude(
    call: TokenStream,
    is_async: bool,
    output: Option<&Type>,
    accept: Accept,
    private: &TokenStream,
    span: Span,
) -> TokenStream {
    let call = if is_async {
        quote_spanned!(span=> #private::block_on(#call))
    } else {
        call
    };
    let Some(output) = output else {
        return quote_spanned!(span=> #call; #private::done(););
    };
    // A type that cannot be returned is blamed on the signature.
    let (span, private) = (output.span(), respan(private, output.span()));
    let accepted = matches!(accept, Accept::Unit)
        .then(|| quote_spanned!(span=> let __returned = #private::unit(__returned);));
    let finish = finish(borrows(output.to_token_stream()), &private, span);
    quote_spanned!(span=> let __returned = #call; #accepted #finish)
}

/// Whether a type is written with a lifetime that is not `'static`. No trait can tell.
fn borrows(ty: TokenStream) -> bool {
    let tokens = ty.into_iter().listed();
    (0..tokens.len()).any(|at| match &tokens[at..] {
        [TokenTree::Group(group), ..] => borrows(group.stream()),
        [mark, next, ..] if is_punct(mark, '&') => !is_punct(next, '\''),
        [mark, next, ..] => is_punct(mark, '\'') && !is_word(next, "static"),
        _ => false,
    })
}

/// A type with `'static` for each of its named lifetimes, for use outside the function that declares them.
pub fn detached(ty: TokenStream) -> TokenStream {
    let mut in_lifetime = false;
    joined(ty.into_iter().map(|token| {
        match (
            std::mem::replace(&mut in_lifetime, is_punct(&token, '\'')),
            token,
        ) {
            (true, name) => Ident::new("static", name.span()).into(),
            (_, TokenTree::Group(group)) => refill(&group, detached(group.stream())).into(),
            (_, token) => token,
        }
    }))
}

/// A statement that hands `__returned` to the runtime.
pub fn finish(borrows: bool, private: &TokenStream, span: Span) -> TokenStream {
    let told =
        borrows.then(|| quote_spanned!(span=> .map_err(|__error| (&&#private::Probe::of(&__error)).told(__error))));
    quote_spanned! {span=>
        #private::finish(
            (&&#private::Probe::of(&__returned))
                .split(__returned)
                #told
                .map_err(|__error| (&&&&#private::Probe::of(&__error)).failure(__error)),
        );
    }
}

/// Moves generated tokens to one of the user's.
pub fn respan(tokens: &TokenStream, span: Span) -> TokenStream {
    let moved = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = refill(group, respan(&group.stream(), span)).into();
        }
        // The span of `$crate` says which crate it is.
        token.set_span(if is_word(&token, "$crate") {
            token.span().located_at(span)
        } else {
            span
        });
        token
    };
    joined(tokens.clone().into_iter().map(moved))
}

/// The runtime's `Place` of a token.
pub fn place(span: Span, private: &TokenStream) -> TokenStream {
    respan(&quote!(#private::Place::caller()), span)
}

/// Adds `value`, a reference to a `ty`, to one of the runtime's lists.
pub fn register(
    list: TokenStream,
    ty: TokenStream,
    value: TokenStream,
    private: &TokenStream,
) -> TokenStream {
    quote! {
        #[#private::linkme::distributed_slice(#private::#list)]
        #[linkme(crate = #private::linkme)]
        static __ENTRY: ::core::option::Option<&#private::#ty> = ::core::option::Option::Some(#value);
    }
}

/// Hides generated items from the user's names and lints.
pub fn enclose(items: &TokenStream, private: &TokenStream) -> TokenStream {
    let answers = import_answers(private);
    quote! {
        #[allow(dead_code, unused_qualifications, unused_variables, clippy::all, clippy::pedantic, clippy::nursery)]
        const _: () = { #answers #items };
    }
}
