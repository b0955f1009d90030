//! The signature of a step or a hook.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Type};

use crate::errors::Errors;
use crate::head::{Head, Receiver};
use crate::item::Outline;
use crate::tokens::{mentions, replace_self, same_name, unraw};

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
    /// Empty if the pattern is more than a name.
    pub name: String,
    /// Its name in generated code, where the user's name could shadow the function.
    pub local: Ident,
    pub ty: Type,
    pub source: Source,
}

/// Where the value of a parameter comes from.
pub enum Source {
    /// A scenario or a document passes it.
    Argument,
    /// It is borrowed from the scenario's state.
    State(Box<State>),
}

pub struct State {
    pub ty: Type,
    pub mutable: bool,
}

/// The type without the parentheses or invisible groups around it.
pub fn peel(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => peel(&group.elem),
        Type::Paren(paren) => peel(&paren.elem),
        _ => ty,
    }
}

impl Source {
    /// Any reference but `&str` or a slice is state.
    fn of(ty: &Type) -> Self {
        let Type::Reference(reference) = peel(ty) else {
            return Self::Argument;
        };
        match peel(&reference.elem) {
            Type::Slice(_) => Self::Argument,
            Type::Path(path) if path.path.is_ident("str") => Self::Argument,
            ty => Self::State(Box::new(State {
                ty: ty.clone(),
                mutable: reference.mutability.is_some(),
            })),
        }
    }
}

impl Signature {
    /// `what` is `"step"` or `"hook"`, and `owner` the type of the story that it is a method of.
    pub fn parse(
        function: &Outline<'_>,
        what: &str,
        owner: Option<&TokenStream>,
    ) -> syn::Result<Self> {
        let head = function.head.iter().cloned().collect();
        let mut head: Head = syn::parse2(replace_self(head, owner))?;
        // The shim must be a function pointer, which has no bounds. Its call of the user's function
        // meets them by inference.
        for parameter in head.generics.lifetimes_mut() {
            parameter.bounds.clear();
        }

        let mut inputs = Vec::new();
        if let Some(receiver) = head.receiver {
            inputs.push((String::new(), receiver_type(receiver, what, owner)?));
        }
        for input in head.inputs {
            inputs.push((input.name().map(unraw).unwrap_or_default(), input.ty));
        }
        let name = head.name;
        let span = name.span();
        let parameters = inputs
            .into_iter()
            .enumerate()
            .map(|(index, (name, ty))| Parameter {
                name,
                local: format_ident!("__{index}", span = span),
                source: Source::of(&ty),
                ty,
            });
        Ok(Self {
            callee: match owner {
                Some(owner) => quote!(<#owner>::#name),
                None => quote!(#name),
            },
            name,
            generics: head.generics,
            parameters: parameters.collect(),
            output: head.output,
            is_async: head.is_async,
        })
    }

    /// Makes the parameter with this name an argument, whatever its type.
    pub fn make_argument(&mut self, name: &str) {
        if let Some(parameter) = self.parameters.iter_mut().find(|one| one.is_called(name)) {
            parameter.source = Source::Argument;
        }
    }

    pub fn arguments(&self) -> Vec<&Parameter> {
        let is_argument = |parameter: &&Parameter| matches!(parameter.source, Source::Argument);
        self.parameters.iter().filter(is_argument).collect()
    }

    pub fn states(&self) -> impl Iterator<Item = (&Parameter, &State)> {
        self.parameters
            .iter()
            .filter_map(|parameter| match &parameter.source {
                Source::Argument => None,
                Source::State(state) => Some((parameter, &**state)),
            })
    }

    pub fn check_not_generic(&self, what: &str, errors: &mut Errors) {
        let declared = self
            .generics
            .params
            .iter()
            .find(|parameter| !matches!(parameter, GenericParam::Lifetime(_)));
        let types = self.parameters.iter().map(|parameter| &parameter.ty);
        let anonymous = types.chain(&self.output).find(|ty| mentions(ty, "impl"));
        let tokens = match (declared, anonymous) {
            (Some(parameter), _) => parameter.to_token_stream(),
            (None, Some(ty)) => ty.to_token_stream(),
            (None, None) => return,
        };
        let help = format!("name concrete types, and call a generic function from the {what}");
        errors.over(tokens, format!("a {what} cannot be generic\nhelp: {help}"));
    }

    pub fn check_states_differ(&self, errors: &mut Errors) {
        let mut seen = Vec::new();
        for (parameter, state) in self.states() {
            let name = state.ty.to_token_stream().to_string().replace(' ', "");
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

impl Parameter {
    pub fn is_called(&self, name: &str) -> bool {
        !self.name.is_empty() && same_name(&self.name, name)
    }
}

fn receiver_type(receiver: Receiver, what: &str, owner: Option<&TokenStream>) -> syn::Result<Type> {
    let message = match (owner, receiver.borrow) {
        (Some(owner), Some(borrow)) => return syn::parse2(quote!(#borrow #owner)),
        (Some(_), None) => "a step cannot take `self` by value\nhelp: take `&self` or `&mut self`",
        (None, _) if what == "step" => {
            "this step is a method\nhelp: make it a free function, or put `#[story]` on its `impl` block and write its attribute plainly, with no macro or `cfg_attr`"
        }
        (None, _) => "this hook is a method\nhelp: make it a free function",
    };
    Err(syn::Error::new_spanned(receiver.tokens, message))
}
