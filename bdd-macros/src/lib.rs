//! The attribute macros of `bdd`. Depend on `bdd-story`, which re-exports and documents them.
//!
//! Each macro parses its item into a model, checks it, and expands it to data and one call. A
//! mistake adds an error beside the expansion and does not replace it, so the user's item survives.
//! Bodies stay plain tokens: users compile this crate unoptimised, and run it on every edit.

#[cfg(feature = "documents")]
mod binaries;
mod configure;
#[cfg(feature = "documents")]
mod dropped;
mod errors;
mod head;
mod hook;
mod item;
mod options;
#[cfg(feature = "documents")]
mod parameter;
mod scenario;
mod shim;
mod signature;
mod state;
mod step;
mod story;
mod text;
mod written;

use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;

use crate::errors::Errors;
use crate::item::{Attribute, Item};

/// Hands `expand` the item with this macro's attribute put back first among the others, so that
/// whichever of several stacked attributes runs first can act for them all.
fn attribute(
    name: &str,
    options: TokenStream,
    item: TokenStream,
    expand: fn(Item, &mut Errors) -> Tokens,
) -> TokenStream {
    let mut item = Item::whole(item.into());
    item.attributes
        .insert(0, Attribute::invoked(name, options.into()));
    let mut errors = Errors::default();
    let mut output = expand(item, &mut errors);
    output.extend(errors.take());
    output.into()
}

macro_rules! attributes {
    ($($name:ident => $expand:path,)*) => {$(
        #[proc_macro_attribute]
        pub fn $name(options: TokenStream, item: TokenStream) -> TokenStream {
            attribute(stringify!($name), options, item, $expand)
        }
    )*};
}

attributes! {
    given => step::expand,
    when => step::expand,
    then => step::expand,
    scenario => scenario::expand,
    example => scenario::stray_example,
    story => story::expand,
    before => hook::expand,
    after => hook::expand,
    before_all => hook::expand,
    after_all => hook::expand,
    configure => configure::expand,
}

#[cfg(feature = "documents")]
#[proc_macro_derive(Parameter, attributes(param))]
pub fn parameter(item: TokenStream) -> TokenStream {
    parameter::expand(&syn::parse_macro_input!(item)).into()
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
    dropped::expand(arguments.into()).into()
}

#[proc_macro_derive(State, attributes(state))]
pub fn state(item: TokenStream) -> TokenStream {
    state::expand(&syn::parse_macro_input!(item)).into()
}
