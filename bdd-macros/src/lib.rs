//! The attribute macros of `bdd`. Depend on `bdd-story`, which re-exports and documents them.
//!
//! Each macro has three stages:
//!
//! 1. `parse` reads the item into an `ast`, and reports what it cannot read.
//! 2. `check` reports what is wrong with the `ast`.
//! 3. `expand` turns the `ast` into data and one call.
//!
//! Errors go beside the expansion and do not replace it, so the user's item survives. Bodies stay
//! plain tokens, because users compile this crate unoptimised and run it on every edit.

#[cfg(feature = "documents")]
mod binaries;
mod configure;
mod context;
mod editor;
mod errors;
mod head;
mod hook;
mod item;
mod options;
#[cfg(feature = "manual")]
mod page;
#[cfg(feature = "documents")]
mod parameter;
#[cfg(feature = "documents")]
mod pattern;
#[cfg(feature = "documents")]
mod plain_tests;
mod registry;
mod scenario;
mod serial;
mod shim;
mod signature;
mod source;
mod state;
mod step;
mod story;
mod text;
mod tokens;
mod written;

use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;
use quote::ToTokens;

use crate::errors::Errors;
use crate::item::{Attribute, Item};

/// Hands `run` the item with this macro's attribute put back first among the others, so that
/// whichever of several stacked attributes runs first can act for them all.
fn attribute(
    name: &str,
    options: TokenStream,
    item: TokenStream,
    run: fn(Item, &mut Errors) -> Tokens,
) -> TokenStream {
    let mut item = Item::whole(item.into());
    item.attributes
        .insert(0, Attribute::invoked(name, options.into()));
    let mut errors = Errors::default();
    let mut output = run(item, &mut errors);
    errors.to_tokens(&mut output);
    output.into()
}

macro_rules! attributes {
    ($($name:ident => $run:path,)*) => {$(
        #[proc_macro_attribute]
        pub fn $name(options: TokenStream, item: TokenStream) -> TokenStream {
            attribute(stringify!($name), options, item, $run)
        }
    )*};
}

attributes! {
    given => step::attribute,
    when => step::attribute,
    then => step::attribute,
    scenario => scenario_or_story,
    example => scenario::stray_example,
    story => story::attribute,
    background => story::stray_background,
    before => hook::attribute,
    after => hook::attribute,
    before_all => hook::attribute,
    after_all => hook::attribute,
    configure => configure::attribute,
}

/// A function may have both attributes, in either order. `#[story]` acts for the two.
fn scenario_or_story(item: Item, errors: &mut Errors) -> Tokens {
    if item.has("story") {
        story::attribute(item, errors)
    } else {
        scenario::attribute(item, errors)
    }
}

#[proc_macro_derive(State, attributes(state))]
pub fn state(item: TokenStream) -> TokenStream {
    state::derive(&syn::parse_macro_input!(item)).into()
}

#[doc(hidden)]
#[proc_macro_derive(Marker)]
pub fn marker(item: TokenStream) -> TokenStream {
    editor::derive_marker(item.into())
        .unwrap_or_default()
        .into()
}

#[cfg(feature = "documents")]
#[proc_macro_derive(Parameter, attributes(param))]
pub fn parameter(item: TokenStream) -> TokenStream {
    parameter::derive(&syn::parse_macro_input!(item)).into()
}

#[cfg(feature = "documents")]
#[doc(hidden)]
#[proc_macro]
pub fn binaries(_: TokenStream) -> TokenStream {
    binaries::expand().into()
}

#[cfg(feature = "documents")]
#[doc(hidden)]
#[proc_macro]
pub fn refuse_plain_tests(arguments: TokenStream) -> TokenStream {
    plain_tests::refuse(arguments.into()).into()
}

#[cfg(feature = "manual")]
#[doc(hidden)]
#[proc_macro]
pub fn page(path: TokenStream) -> TokenStream {
    page::expand(&syn::parse_macro_input!(path)).into()
}
