//! Several scenarios in one static.
//!
//! rustc pays for each item on every rebuild, so the scenarios of a story share a static, and one
//! function that calls their steps. The price is that of the errors that take types to find, only
//! the first of a batch is reported at once.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::body;
use crate::editor;
use crate::registry::register;
use crate::scenario::ast::Call;

/// Enough to spread the cost of the items, and few enough to check again when one is edited.
const CAPACITY: usize = 16;

pub struct Batch {
    /// The name of the static.
    name: Ident,
    /// The scenarios that have a function of their own.
    functions: TokenStream,
    /// The arms of `__steps`, the function that runs the steps of the others by number.
    arms: Vec<TokenTree>,
    arm_count: usize,
    pub(super) calls_steps: bool,
    plans: Vec<TokenStream>,
    /// The number of steps in the longest plan.
    longest: usize,
}

impl Batch {
    pub fn new(name: &str) -> Self {
        Self {
            // No local may have a static's name, which the prefix makes sure of.
            name: format_ident!("__plans_{name}"),
            functions: TokenStream::new(),
            arms: Vec::new(),
            arm_count: 0,
            calls_steps: false,
            plans: Vec::new(),
            longest: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        self.plans.len() == CAPACITY
    }

    /// Returns the function that runs `calls`, and the number that it knows the first by.
    pub(super) fn add_calls(&mut self, calls: &[Call], private: &TokenStream) -> (Ident, usize) {
        let first = self.arm_count;
        self.arms.extend(body::arms(calls, first, private));
        self.arm_count += calls.len();
        (format_ident!("__steps"), first)
    }

    /// Adds the function that `define` makes for a name, and returns that name.
    pub(super) fn add_function(&mut self, define: impl FnOnce(&Ident) -> TokenStream) -> Ident {
        let name = format_ident!("__scenario_{}", self.plans.len());
        self.functions.extend(define(&name));
        name
    }

    /// Adds the expression of a plan with `length` steps, and returns the path of its value.
    pub(super) fn add_plan(&mut self, plan: TokenStream, length: usize) -> TokenStream {
        let name = &self.name;
        let index = Literal::usize_unsuffixed(self.plans.len());
        self.plans.push(editor::hide(plan));
        self.longest = self.longest.max(length);
        quote!(#name.#index)
    }

    /// The static, unless it would be empty.
    pub fn expand(&self, attributes: &TokenStream, private: &TokenStream) -> TokenStream {
        let Self {
            name,
            plans,
            longest,
            ..
        } = self;
        if plans.is_empty() {
            return TokenStream::new();
        }
        let bodies = self.bodies(private);
        let indices = (0..plans.len()).map(Literal::usize_unsuffixed);
        let entry = register(
            quote!(PLANS),
            quote!(Plans),
            quote!(&[#(&#name.#indices),*]),
            private,
        );
        let condition = (!may_be_a_runner()).then(|| quote!(#[cfg(test)]));
        // rustc makes an item of each number in a type, so several plans share an alias.
        let mut ty = quote!(#private::Steps<#longest>);
        let mut alias = TokenStream::new();
        if plans.len() > 1 {
            alias = quote!(#[allow(dead_code, non_camel_case_types)] type #name = #ty;);
            ty = quote!(#name);
        }
        let types = plans.iter().map(|_| &ty);
        quote! {
            #alias
            #attributes
            static #name: (#(#types,)*) = { #bodies #condition #entry (#(#plans,)*) };
        }
    }

    /// The bodies without their plans.
    pub(super) fn expand_bodies(
        &self,
        attributes: &TokenStream,
        private: &TokenStream,
    ) -> TokenStream {
        let bodies = self.bodies(private);
        quote!(#attributes #[allow(unused)] const _: () = { #bodies };)
    }

    fn bodies(&self, private: &TokenStream) -> TokenStream {
        let functions = &self.functions;
        if !self.calls_steps {
            return functions.clone();
        }
        let step = body::step_number();
        let arms = TokenStream::from_iter(self.arms.clone());
        quote! {
            #[allow(unused_imports)]
            use #private::Step as _;
            #[allow(dead_code)]
            fn __steps(#step: usize) { match #step { #arms _ => {} } }
            #functions
        }
    }
}

/// Whether this crate is a program, whose `bdd::main!` would run its scenarios in any build. Those
/// of a library are no tests of the binaries that link it.
fn may_be_a_runner() -> bool {
    cfg!(feature = "documents") && std::env::var_os("CARGO_BIN_NAME").is_some()
}
