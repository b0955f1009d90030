//! A step expands to a braced struct with its name.
//!
//! Such a struct lives in the type namespace alone, so it travels with the function through `use`
//! and renames. It carries the step's signature, and a `CALL` that takes only the arguments.

use bdd_syntax::lean::Listed;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::Step;
use crate::item::{unraw, variant};
use crate::shim::{Accept, detached, enclose, place, register, respan};
use crate::text;

impl Step {
    pub fn expand(&self, marker: &Ident) -> TokenStream {
        let Self {
            visibility,
            conditions,
            private,
            errors,
            ..
        } = self;
        let members = enclose(
            &if errors.is_empty() {
                self.members(marker)
            } else {
                self.refused(marker)
            },
            private,
        );
        quote! {
            #conditions
            #[doc(hidden)]
            #[allow(dead_code, non_camel_case_types)]
            #visibility struct #marker {}

            #conditions
            #members
        }
    }

    fn members(&self, marker: &Ident) -> TokenStream {
        let (signature, span) = (&self.signature, self.signature.name.span());
        let private = &respan(&self.private, span);
        // Each item ends at the function's body, so that it spans the user's types. See `shim`.
        let end = quote_spanned!(self.body=> ;);

        let name = unraw(&signature.name);
        let roles = self.uses.iter().map(|used| variant(used.role.keyword()));
        let head = respan(&quote!(#name, &[#(#private::Role::#roles),*]), span);
        let needs = signature.needs(private);
        let returns = match &signature.output {
            None => quote_spanned!(span=> #private::Returns::NOTHING),
            Some(output) => {
                let (private, ty) = (
                    respan(private, output.span()),
                    detached(output.to_token_stream()),
                );
                quote_spanned!(output.span()=> #private::Returns::checked(<#ty as #private::Return>::RETURNS))
            }
        };

        let lifetimes = signature
            .generics
            .lifetimes()
            .map(|parameter| &parameter.lifetime);
        let locals = signature
            .arguments()
            .map(|argument| &argument.local)
            .listed();
        let types = signature.arguments().map(|argument| &argument.ty).listed();
        let call = quote_spanned!(span=> for<#(#lifetimes),*> fn(#(#types),*));
        let show = (!locals.is_empty()).then(|| {
            quote_spanned!(span=> #private::show(&__DEFINITION, &[#((&&&&#private::Probe::of(&#locals)).shown(&#locals)),*]);)
        });
        let shim = signature.shim(Accept::State, private);
        let constants = quote_spanned! {span=>
            const STEP: #private::Signature = #private::Signature::new(#head, #needs, #returns, __definition) #end
            const CALL: #call = __call #end
        };
        let constants = quote_spanned!(self.body=> { #constants });
        let (generics, shim) = (
            &signature.generics,
            quote_spanned!(self.body=> { #show #shim }),
        );

        let texts = self
            .uses
            .iter()
            .map(|used| text::expand(&used.pieces, private));
        let (texts, place) = (respan(&quote!(&[#(#texts),*]), span), place(span, private));
        let pattern = respan(&self.pattern.to_token_stream(), span);
        #[cfg(feature = "documents")]
        let (reader, binding) = self.binding();
        #[cfg(not(feature = "documents"))]
        let (reader, binding) = (quote!(), quote_spanned!(span=> &()));
        let entry = register(
            quote!(STEPS),
            quote!(Definition),
            quote!(&__DEFINITION),
            &self.private,
        );
        quote_spanned! {span=>
            impl #private::Step<#call> for #marker #constants

            fn __call #generics(#(#locals: #types),*) #shim

            #reader

            fn __definition() -> &'static #private::Definition {
                &__DEFINITION
            }

            static __DEFINITION: #private::Definition =
                #private::Definition { signature: <#marker as #private::Step<_>>::STEP, texts: #texts, pattern: #pattern, binding: #binding, place: #place };
            #entry
        }
    }

    /// The errors stand in for the signature, so the scenarios that call the step add none.
    fn refused(&self, marker: &Ident) -> TokenStream {
        let Self {
            signature,
            private,
            errors,
            ..
        } = self;
        // A refused step may be generic, which a function can be and a pointer cannot.
        let (generics, bounds) = (&signature.generics, &signature.generics.where_clause);
        let types = signature.arguments().map(|argument| &argument.ty);
        quote! {
            #[allow(non_snake_case)]
            impl #marker {
                pub const STEP: #private::Signature = { #errors };
                pub fn CALL #generics(#(_: #types),*) #bounds {}
            }
        }
    }
}
