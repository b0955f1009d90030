//! Several scenarios in one static.
//!
//! rustc pays for each item on every rebuild, so the scenarios of a story share a static, and one
//! function that calls their steps. The price is that only the first mistake of a batch that
//! takes types to find is reported at once.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};

use super::Call;
use crate::shim::register;

/// Enough to spread the cost of the items, and few enough to check again when one is edited.
const CAPACITY: usize = 16;

/// Where a scenario is.
#[derive(Default)]
pub struct Home {
    /// The static of its story. Without one, it is in whatever story is around its module.
    pub story: Option<Ident>,
    /// The batch that it may join.
    pub batch: Option<Batch>,
}

impl Home {
    pub fn story(story: Ident) -> Self {
        Self {
            story: Some(story),
            batch: None,
        }
    }
}

pub struct Batch {
    name: Ident,
    functions: TokenStream,
    arms: TokenStream,
    steps: usize,
    pub calls_steps: bool,
    plans: Vec<TokenStream>,
    lengths: Vec<Literal>,
}

/// The arms of a `match` that run `calls`, numbered from `first`.
pub fn arms(calls: &[Call], first: usize) -> TokenStream {
    let mut arms = Vec::with_capacity(12 * calls.len());
    for (index, call) in calls.iter().enumerate() {
        call.arm(first + index, &mut arms);
    }
    TokenStream::from_iter(arms)
}

impl Batch {
    /// No local may have a static's name, so the prefix keeps `name` apart from those in generated code.
    pub fn new(name: &str) -> Self {
        Self::named(format_ident!("__plans_{name}"))
    }

    fn named(name: Ident) -> Self {
        let (functions, arms, plans, lengths) = Default::default();
        Self {
            name,
            functions,
            arms,
            steps: 0,
            calls_steps: false,
            plans,
            lengths,
        }
    }

    /// The function that runs the step with a number.
    pub fn dispatcher(&self) -> Ident {
        Ident::new("__steps", Span::call_site())
    }

    /// Returns the number of the first of `calls`.
    pub fn add_arms(&mut self, calls: &[Call]) -> usize {
        self.arms.extend(vec![arms(calls, self.steps)]);
        self.steps += calls.len();
        self.steps - calls.len()
    }

    /// Adds the function that `define` makes for a name, and returns that name.
    pub fn add_function(&mut self, define: impl FnOnce(&Ident) -> TokenStream) -> Ident {
        let name = format_ident!("__scenario_{}", self.plans.len());
        self.functions.extend(define(&name));
        name
    }

    /// Adds the expression of a plan with `length` steps, and returns the path of its value.
    pub fn add_plan(&mut self, plan: TokenStream, length: usize) -> TokenStream {
        let (name, index) = (&self.name, Literal::usize_unsuffixed(self.plans.len()));
        self.plans.push(plan);
        self.lengths.push(Literal::usize_unsuffixed(length));
        quote!(#name.#index)
    }

    fn bodies(&self, private: &TokenStream) -> TokenStream {
        let (
            Self {
                functions, arms, ..
            },
            name,
        ) = (self, self.dispatcher());
        if !self.calls_steps {
            return functions.clone();
        }
        let step = Ident::new("step", Span::mixed_site());
        quote! {
            #[allow(unused_imports)]
            use #private::Step as _;
            #[allow(dead_code)]
            fn #name(#step: usize) { match #step { #arms _ => {} } }
            #functions
        }
    }

    /// The static. The batch goes on, empty, under a new name.
    pub fn take(&mut self, attributes: &TokenStream, private: &TokenStream) -> TokenStream {
        let bodies = self.bodies(private);
        let next = Self::named(format_ident!("{}_", self.name));
        let Self {
            name,
            plans,
            lengths,
            ..
        } = std::mem::replace(self, next);
        if plans.is_empty() {
            return TokenStream::new();
        }
        // Without libtest rustc drops every `#[test]`, so `bdd::main!` needs a list of its own.
        let entry = cfg!(feature = "documents").then(|| {
            let indices = (0..plans.len()).map(Literal::usize_unsuffixed);
            register(
                quote!(PLANS),
                quote!(Plans),
                quote!(&[#(&#name.#indices),*]),
                private,
            )
        });
        quote!(#attributes static #name: (#(#private::Steps<#lengths>,)*) = { #bodies #entry (#(#plans,)*) };)
    }

    pub fn take_if_full(&mut self, private: &TokenStream) -> TokenStream {
        if self.plans.len() < CAPACITY {
            TokenStream::new()
        } else {
            self.take(&TokenStream::new(), private)
        }
    }

    /// The bodies without their plans.
    pub fn unchecked(&self, attributes: &TokenStream, private: &TokenStream) -> TokenStream {
        let bodies = self.bodies(private);
        quote!(#attributes #[allow(unused)] const _: () = { #bodies };)
    }
}
