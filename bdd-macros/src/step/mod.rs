//! `#[given]`, `#[when]` and `#[then]`.

pub mod ast;
mod check;
mod composite;
#[cfg(feature = "documents")]
mod documents;
mod expand;
mod for_editor;
mod parse;
mod prose;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub use self::check::check;
pub use self::expand::expand;
pub use self::parse::parse;
#[cfg(feature = "documents")]
pub use self::prose::first_form;
use crate::errors::{Errors, Parsed};
use crate::item::Item;
use crate::options::default_private;

pub fn attribute(mut item: Item, errors: &mut Errors) -> TokenStream {
    let Some(mut step) = errors.keep(parse(&mut item, None, &default_private())) else {
        return item.into_token_stream();
    };
    check(&mut step);
    check::has_no_args(&step.ast, errors);
    rewrite(&mut item, &step);
    let expansion = expand(&step, &step.ast.signature.name);
    quote!(#item #expansion)
}

/// Changes what rustc could not compile in the user's function. Most steps have nothing of the kind.
pub fn rewrite(item: &mut Item, Parsed { ast: step, errors }: &Parsed<ast::Step>) {
    if step.signature.taken().next().is_some() {
        item.remove_takes();
    }
    if let Some(body) = &step.inner {
        composite::rewrite(item, step, body, !errors.is_empty());
    }
}
