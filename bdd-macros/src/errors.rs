//! Collects mistakes, so that independent ones are reported together.

use std::fmt::Display;

use bdd_syntax::lean::Listed;
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;

use crate::item::joined;

#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    pub fn at(&mut self, span: Span, message: impl Display) {
        self.0.push(syn::Error::new(span, message));
    }

    /// Underlines all of `tokens`.
    pub fn over(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(tokens, message));
    }

    pub fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
    }

    /// How many there are. Compare two counts to see whether the work between them went well.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn take(&mut self) -> TokenStream {
        self.take_since(0)
    }

    pub fn take_since(&mut self, count: usize) -> TokenStream {
        joined(
            self.0
                .split_off(count)
                .iter()
                .map(syn::Error::to_compile_error),
        )
    }
}

/// `` `a`, `b` or `c` ``.
pub fn either(names: impl IntoIterator<Item: Display>) -> String {
    let names = names.into_iter().map(|name| format!("`{name}`")).listed();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.iter().joined(", ")),
        _ => names.iter().joined(""),
    }
}
