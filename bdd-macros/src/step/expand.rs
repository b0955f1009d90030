//! A step expands to a braced struct with its name.
//!
//! Such a struct lives in the type namespace alone, so it travels with the function through `use`
//! and renames. It carries the step's signature, and a `CALL` that takes only the arguments.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Step;
use crate::item::unraw;
use crate::signature::{Parameter, place, register};
use crate::text;

impl Step {
    pub fn expand(&self, marker: &Ident) -> TokenStream {
        let Self { signature, visibility, conditions, private, errors, .. } = self;
        let lifetimes = signature.generics.lifetimes().map(|parameter| &parameter.lifetime);
        let (locals, types): (Vec<_>, Vec<_>) =
            signature.arguments().map(|Parameter { local, ty, .. }| (local, ty)).unzip();
        let call = quote!(for<#(#lifetimes),*> fn(#(#types),*));
        let members = if errors.is_empty() {
            let (constant, shim, definition) = self.parts(marker);
            quote! {
                impl #private::Step<#call> for #marker {
                    const STEP: #private::Signature = #constant;
                    const CALL: #call = |#(#locals),*| { #shim };
                }
                #definition
            }
        } else {
            // A refused step may be generic, which a function can be and a pointer cannot.
            let (generics, bounds) = (&signature.generics, &signature.generics.where_clause);
            quote! {
                #[allow(non_snake_case)]
                impl #marker {
                    pub const STEP: #private::Signature = { #errors };
                    pub fn CALL #generics(#(#locals: #types),*) #bounds {}
                }
            }
        };
        quote! {
            #conditions
            #[doc(hidden)]
            #[allow(dead_code, non_camel_case_types)]
            #visibility struct #marker {}

            #conditions
            #[allow(dead_code, unused_variables, clippy::all, clippy::pedantic)]
            const _: () = { #members };
        }
    }

    fn parts(&self, marker: &Ident) -> (TokenStream, TokenStream, TokenStream) {
        let Self { signature, private, .. } = self;
        let name = unraw(&signature.name);
        let roles = self.uses.iter().map(|used| format_ident!("{}", format!("{:?}", used.role)));
        let needs = signature.needs(private);
        let returns = match &signature.output {
            Some(output) => quote!(#private::returns!(#output)),
            None => quote!(#private::Returns::NOTHING),
        };
        let constant = quote! {
            #private::Signature::new(#name, &[#(#private::Role::#roles),*], #needs, #returns, || &__DEFINITION)
        };

        let arguments: Vec<_> = signature.arguments().map(|argument| &argument.local).collect();
        let show = (!arguments.is_empty())
            .then(|| quote!(#private::show(&__DEFINITION, &[#(#private::shown!(#arguments)),*]);));
        let call = signature.shim(private, |returned| returned);

        let texts = self.uses.iter().map(|used| text::expand(&used.pieces, private));
        let place = place(signature.name.span(), private);
        let entry = register(quote!(STEPS), quote!(Definition), quote!(&__DEFINITION), private);
        let definition = quote! {
            static __DEFINITION: #private::Definition =
                #private::Definition { signature: <#marker as #private::Step<_>>::STEP, texts: &[#(#texts),*], place: #place };
            #entry
        };
        (constant, quote!(#show #call), definition)
    }
}
