//! What the macros expand to for rust-analyzer.
//!
//! rustc's expansion lends the user's spans to generated tokens, to steer errors and to keep
//! rebuilds short. rust-analyzer takes every token with a span for a meaning of the user's token.
//! So it gets an expansion in which each of the user's tokens means one thing. That one is never
//! run, and rustc never sees it.

use std::env;
use std::sync::LazyLock;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::tokens::{as_group, flatten, is_in_path, is_punct, is_word, respan};

/// Whether rust-analyzer runs this macro. Its `cargo check` starts rustc, so that does not count.
///
/// `#[cfg(rust_analyzer)]` would tell too, but rustc would have to read both expansions.
pub fn is_asking() -> bool {
    static IS_ASKING: LazyLock<bool> = LazyLock::new(|| {
        let program = env::current_exe().unwrap_or_default();
        let name = program.file_name().unwrap_or_default();
        name.to_string_lossy().starts_with("rust-analyzer")
    });
    *IS_ASKING
}

/// Generated code, which rust-analyzer is not to take for the user's.
pub fn hide(tokens: TokenStream) -> TokenStream {
    if is_asking() {
        respan(&tokens, Span::call_site())
    } else {
        tokens
    }
}

/// Statements that call the marker's `step`, a function with the names and types of the step's arguments.
pub fn call(path: &[TokenTree], arguments: &Group) -> TokenStream {
    let marker = hide(quote!(#(#path)*));
    // Through an alias, an unknown step gets no second error at the attribute.
    quote!(type __Step = #marker; __Step::step #arguments)
}

/// An item in which `path` means the step's function.
///
/// A `use` of the step means its marker, so a rename must reach that too, while a hover should not
/// show it. Only a rename looks into what a derive makes, so [`derive_marker`] names the marker.
/// Completion gives up under a derive, so the path also stands before it.
pub fn mention(path: impl ToTokens, private: &TokenStream) -> TokenStream {
    // Parentheses keep a completion from adding the function's parameters, which include its state.
    let is_completing = path.to_token_stream().to_string().contains(CURSOR);
    let parentheses = is_completing.then(|| quote!(()));
    quote! {
        const _: () = {
            || { #path #parentheses; };
            #[derive(#private::Marker)]
            enum __Mention { Function = { #path; 0 } }
        };
    }
}

/// What rust-analyzer types at the cursor, to see where a completion would land.
const CURSOR: &str = "raCompletionMarker";

/// Names as a type the path in the enum of a [`mention`].
pub fn derive_marker(item: TokenStream) -> Option<TokenStream> {
    let last_block = |tokens| Some(as_group(flatten(tokens).last()?, Delimiter::Brace)?.stream());
    let value = last_block(last_block(item)?)?;
    let path = value.into_iter().take_while(is_in_path);
    Some(quote!(type __Marker = #(#path)*;))
}

/// A statement that completes what is `inside` the parentheses of `given(..)`, if that is the start
/// of a path. It stands as a type, so the markers are offered and other functions are not.
pub fn half_typed(inside: &Group) -> Option<TokenStream> {
    let tokens = flatten(inside.stream());
    match tokens.rsplit(|token| is_punct(token, ',')).next()? {
        [.., name, TokenTree::Group(inner)]
            if is_word(name, "fails") || is_word(name, "within") =>
        {
            half_typed(inner)
        }
        path => path
            .iter()
            .all(is_in_path)
            .then(|| quote!(let _: #(#path)*;)),
    }
}

/// A parameter's name as a pattern. It is empty if the user's pattern is more than a name.
pub fn parameter(name: &str) -> Ident {
    let span = Span::call_site();
    match name {
        "" | "_" => Ident::new("_", span),
        _ => syn::parse_str(name).unwrap_or_else(|_| Ident::new_raw(name, span)),
    }
}
