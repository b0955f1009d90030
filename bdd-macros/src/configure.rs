//! `#[configure]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

use crate::errors::Errors;
use crate::item::Item;
use crate::options::{Options, default_private};
use crate::shim::{enclose, place, register};

pub fn expand(mut item: Item, errors: &mut Errors) -> TokenStream {
    let attribute = item.attributes.remove(0);
    let mut options = Options::of(&attribute, errors);
    let private = options.private(errors).unwrap_or_else(default_private);
    options.finish("configure", errors);
    let Some(name) = item
        .outline("fn")
        .and_then(|function| function.name().cloned())
    else {
        errors.at(
            attribute.span,
            "`#[configure]` goes on a function that takes `&mut Config`",
        );
        return item.into_token_stream();
    };
    let (text, place) = (name.to_string(), place(name.span(), &private));
    let run =
        quote_spanned!(name.span()=> |__config| #private::Configured::into_result(#name(__config)));
    let configure = quote!(&#private::Configure { name: #text, place: #place, run: #run });
    let entry = enclose(
        &register(quote!(CONFIGURE), quote!(Configure), configure, &private),
        &private,
    );
    quote!(#item #entry)
}
