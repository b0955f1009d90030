//! `#[scenario]`.

pub mod ast;
pub mod check;
pub mod expand;
pub mod parse;
mod rewritten;
mod statement;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

use crate::context::Context;
use crate::errors::Errors;
use crate::item::Item;
use crate::options::default_private;
use crate::serial;

pub fn attribute(mut item: Item, errors: &mut Errors) -> TokenStream {
    let context = Context::take(&mut item);
    let Some(mut scenario) = errors.keep(parse::scenario(&mut item, &default_private())) else {
        return item.into_token_stream();
    };
    scenario.ast.context = context;
    check::scenario(&mut scenario);
    errors.append(&scenario.errors);
    let mut output = expand::alone(&scenario, None);
    output.extend(serial::refuse_on_modules(&item));
    output
}

/// `#[example]` runs as a macro only where no `#[scenario]` or `#[story]` above has taken it.
pub fn stray_example(mut item: Item, errors: &mut Errors) -> TokenStream {
    errors.at(
        Span::call_site(),
        "`#[example]` goes below `#[scenario]` or `#[story]`",
    );
    let owners = item.take(|attribute| matches!(attribute.name.as_str(), "scenario" | "story"));
    if owners.is_empty() {
        return quote!(#[allow(dead_code)] #item);
    }
    // The row is moved to where it belongs, so that no parameter is left without a value.
    let row = &item.attributes[0].options;
    quote!(#(#owners)* #[example(#row)] #item)
}
