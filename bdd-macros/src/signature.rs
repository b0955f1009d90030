//! The signature of a step or a hook.

use bdd_syntax::lean::{Listed, replaced};
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Type};

use crate::errors::Errors;
use crate::head::Head;
use crate::item::{Outline, is_word, joined, mentions, refill, unraw};
use crate::options::same_name;

pub struct Signature {
    pub name: Ident,
    pub generics: syn::Generics,
    pub parameters: Vec<Parameter>,
    pub output: Option<Type>,
    pub is_async: bool,
    /// The path to call it by.
    pub callee: TokenStream,
}

pub struct Parameter {
    /// Empty if the pattern is no plain name.
    pub name: String,
    /// What the shim calls it, which must not shadow the function.
    pub local: Ident,
    pub ty: Type,
    pub state: Option<State>,
}

pub struct State {
    pub ty: Type,
    pub mutable: bool,
}

pub fn peel(mut ty: &Type) -> &Type {
    loop {
        ty = match ty {
            Type::Group(group) => &group.elem,
            Type::Paren(paren) => &paren.elem,
            _ => return ty,
        };
    }
}

/// Any reference but `&str` and slices.
fn as_state(ty: &Type) -> Option<State> {
    let Type::Reference(reference) = peel(ty) else {
        return None;
    };
    match peel(&reference.elem) {
        Type::Slice(_) => None,
        Type::Path(path) if path.path.is_ident("str") => None,
        ty => Some(State {
            ty: ty.clone(),
            mutable: reference.mutability.is_some(),
        }),
    }
}

/// Spells out `Self`, for tokens that leave their `impl` block.
pub fn replace_self(tokens: Vec<TokenTree>, owner: &TokenStream) -> TokenStream {
    let replace = |token: TokenTree| match &token {
        TokenTree::Group(group) => refill(
            group,
            replace_self(group.stream().into_iter().listed(), owner),
        )
        .into_token_stream(),
        _ if is_word(&token, "Self") => owner.clone(),
        _ => token.into(),
    };
    joined(tokens.into_iter().map(replace))
}

impl Signature {
    /// `what` is `"step"` or `"hook"`, and `owner` the type of the story that it is a method of.
    pub fn parse(
        function: &Outline<'_>,
        what: &str,
        owner: Option<&TokenStream>,
        errors: &mut Errors,
    ) -> Option<Self> {
        let head = function.head.to_vec();
        let head = match owner {
            Some(owner) => replace_self(head, owner),
            None => TokenStream::from_iter(head),
        };
        let Head {
            is_async,
            name,
            mut generics,
            receiver,
            inputs,
            output,
        } = errors.keep(syn::parse2(head))?;
        // A shim must be a function pointer, which has no bounds. Its call of the function meets them by inference.
        for parameter in &mut generics.params {
            if let GenericParam::Lifetime(lifetime) = parameter {
                lifetime.bounds.clear();
            }
        }
        let mut parameters = Vec::new();
        let mut add = |called: String, ty: Type| {
            let local = format_ident!("__{}", parameters.len(), span = name.span());
            parameters.push(Parameter {
                name: called,
                local,
                state: as_state(&ty),
                ty,
            });
        };
        if let Some(receiver) = receiver {
            let Some(owner) = owner else {
                let or = if what == "step" {
                    ", or put `#[story]` on its `impl` block"
                } else {
                    ""
                };
                errors.over(
                    receiver.tokens,
                    format!("this {what} is a method\nhelp: make it a free function{or}"),
                );
                return None;
            };
            let Some(borrow) = receiver.borrow else {
                errors.over(
                    receiver.tokens,
                    "a step cannot take `self` by value\nhelp: take `&self` or `&mut self`",
                );
                return None;
            };
            add(
                String::new(),
                errors.keep(syn::parse2(quote!(#borrow #owner)))?,
            );
        }
        for input in inputs {
            add(input.name().map(unraw).unwrap_or_default(), input.ty);
        }

        let mut types = parameters
            .iter()
            .map(|parameter| &parameter.ty)
            .chain(&output)
            .map(ToTokens::to_token_stream);
        let generic = generics
            .params
            .iter()
            .find(|parameter| !matches!(parameter, GenericParam::Lifetime(_)));
        let generic = generic.map(ToTokens::to_token_stream);
        if let Some(tokens) =
            generic.or_else(|| types.find(|ty| mentions(ty.clone(), &|word| word == "impl")))
        {
            let help = format!("name concrete types, and call a generic function from the {what}");
            errors.over(tokens, format!("a {what} cannot be generic\nhelp: {help}"));
        }

        let callee = owner.map_or_else(|| quote!(#name), |owner| quote!(<#owner>::#name));
        Some(Self {
            name,
            generics,
            parameters,
            output,
            is_async,
            callee,
        })
    }

    /// Makes the parameter with this name an argument, whatever its type. False if there is none.
    pub fn claim(&mut self, name: &str) -> bool {
        let mut named = self
            .parameters
            .iter_mut()
            .filter(|parameter| !parameter.name.is_empty());
        named
            .find(|parameter| same_name(&parameter.name, name))
            .map(|parameter| parameter.state = None)
            .is_some()
    }

    pub fn arguments(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters
            .iter()
            .filter(|parameter| parameter.state.is_none())
    }

    pub fn states(&self) -> impl Iterator<Item = (&Parameter, &State)> {
        self.parameters
            .iter()
            .filter_map(|parameter| Some((parameter, parameter.state.as_ref()?)))
    }

    pub fn check_states(&self, errors: &mut Errors) {
        let mut seen = Vec::new();
        for (parameter, state) in self.states() {
            let name = replaced(&state.ty.to_token_stream().to_string(), &[(" ", "")]);
            if seen.contains(&name) {
                let help = format!(
                    "a scenario has one value of each type; keep several in `Named<{name}>`"
                );
                errors.over(
                    &parameter.ty,
                    format!("the state `{name}` is taken twice\nhelp: {help}"),
                );
            }
            seen.push(name);
        }
    }
}
