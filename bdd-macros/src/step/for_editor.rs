//! What a step expands to for rust-analyzer. The `editor` module says why that differs.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::ast::Step;
use super::expand::pattern;
use crate::editor;
use crate::errors::Errors;

/// The marker with what a call of it needs, and no more.
pub fn expand(step: &Step, marker: &Ident, errors: &Errors) -> TokenStream {
    let Step {
        visibility,
        conditions,
        private,
        signature,
        ..
    } = step;
    let about = format!("The step `{}`.", pattern(step));
    let generics = &signature.generics;
    let bounds = &generics.where_clause;
    let arguments = signature.arguments();
    let names = arguments
        .iter()
        .map(|argument| editor::parameter(&argument.name));
    let types = arguments.iter().map(|argument| &argument.ty);
    let call = editor::hide(quote! {
        impl #marker {
            pub const STEP: #private::Signature = loop {};
            #[doc = #about]
            pub fn step #generics(#(#names: #types),*) #bounds {}
        }
    });
    // With the function's span, the marker and its imports are renamed along with the function.
    let marker = if *marker == signature.name {
        quote!(#marker)
    } else {
        editor::hide(quote!(#marker))
    };
    let after = step
        .after_functions
        .iter()
        .map(|path| editor::mention(path, private));
    let imports = step.uses.iter().map(|used| used.attribute.use_import());
    quote! {
        #conditions
        #[doc = #about]
        #[allow(nonstandard_style)]
        #visibility struct #marker {}

        #conditions
        #[allow(unused, nonstandard_style)]
        #call

        #conditions
        const _: () = { #(#after)* #errors };

        #(#imports)*
    }
}
