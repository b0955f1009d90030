//! `#[configure]`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use crate::errors::Errors;
use crate::item::Item;
use crate::options::{Options, default_private};
use crate::registry::{enclose, place, register};

pub fn attribute(mut item: Item, errors: &mut Errors) -> TokenStream {
    let attribute = item.attributes.remove(0);
    let mut options = Options::of(&attribute, errors);
    let private = options.private(errors).unwrap_or_else(default_private);
    options.finish("configure", errors);
    let Some(name) = item.name("fn") else {
        errors.at(
            attribute.span,
            "`#[configure]` goes on a function that takes `&mut Config`",
        );
        return item.into_token_stream();
    };
    let entry = expand(&name, &private);
    quote!(#item #entry)
}

fn expand(function: &Ident, private: &TokenStream) -> TokenStream {
    let name = function.to_string();
    let place = place(function.span(), private);
    let run = quote_spanned! {function.span()=>
        |__config| #private::Configured::into_result(#function(__config))
    };
    let value = quote!(&#private::Configure { name: #name, place: #place, run: #run });
    enclose(
        &register(quote!(CONFIGURE), quote!(Configure), value, private),
        private,
    )
}
