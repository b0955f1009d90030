//! Collects errors, so that independent ones are reported together.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

/// As tokens, each error is a `compile_error!`.
#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

/// A step or a scenario with its own errors, which decide what it expands to. One with errors
/// leaves the others of its story as they are.
pub struct Parsed<T> {
    pub ast: T,
    pub errors: Errors,
}

impl Errors {
    pub fn at(&mut self, span: Span, message: impl Display) {
        self.0.push(syn::Error::new(span, message));
    }

    pub fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    /// Underlines all of `tokens`.
    pub fn over(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(tokens, message));
    }

    /// Reports the second use of an option or an attribute.
    pub fn given_twice(&mut self, span: Span, name: impl Display) {
        self.at(
            span,
            format!("`{name}` is given twice\nhelp: keep one of them"),
        );
    }

    /// Keeps the error, or passes on the value.
    pub fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl ToTokens for Errors {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().map(syn::Error::to_compile_error));
    }
}

/// An error that counts only where `#[cfg(condition)]` holds.
pub fn error_if(condition: &TokenStream, span: Span, message: impl Display) -> TokenStream {
    let error = syn::Error::new(span, message).to_compile_error();
    quote!(#[cfg(#condition)] #error)
}

/// Lists names as in "`a`, `b` or `c`".
pub fn either(names: impl IntoIterator<Item: Display>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// The help for a name that is none of the `expected` ones.
pub fn write_or_remove(expected: &[impl Display]) -> String {
    if expected.is_empty() {
        "remove it".to_owned()
    } else {
        format!("write {}", either(expected))
    }
}
