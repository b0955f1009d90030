//! The signature of a step or a hook.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Type};

use crate::errors::Errors;
use crate::head::{Head, Receiver};
use crate::item::Outline;
use crate::tokens::{mentions, replace_self, same_name, unraw};

#[derive(Clone)]
pub struct Signature {
    pub name: Ident,
    pub generics: syn::Generics,
    pub parameters: Vec<Parameter>,
    pub output: Option<Type>,
    pub is_async: bool,
    /// The path to call it by.
    pub callee: TokenStream,
}

#[derive(Clone)]
pub struct Parameter {
    /// Empty if the pattern is more than a name.
    pub name: String,
    /// Its name in generated code, where the user's name could shadow the function.
    pub local: Ident,
    pub ty: Type,
    pub source: Source,
}

/// Where the value of a parameter comes from.
#[derive(Clone)]
pub enum Source {
    /// A scenario or a document passes it.
    Argument,
    /// It comes from the scenario's state.
    State(Box<State>),
}

#[derive(Clone)]
pub struct State {
    pub ty: Type,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
    /// By value, with `#[take]`.
    Take,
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
    /// What is taken is state, and so is any reference but `&str` or a slice.
    fn of(ty: &Type, is_taken: bool) -> Self {
        if is_taken {
            return Self::State(Box::new(State {
                ty: ty.clone(),
                access: Access::Take,
            }));
        }
        let Type::Reference(reference) = peel(ty) else {
            return Self::Argument;
        };
        match peel(&reference.elem) {
            Type::Slice(_) => Self::Argument,
            Type::Path(path) if path.path.is_ident("str") => Self::Argument,
            ty => Self::State(Box::new(State {
                ty: ty.clone(),
                access: match reference.mutability {
                    Some(_) => Access::Write,
                    None => Access::Read,
                },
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
        Self::of(syn::parse2(replace_self(head, owner))?, what, owner)
    }

    pub fn of(mut head: Head, what: &str, owner: Option<&TokenStream>) -> syn::Result<Self> {
        // The shim must be a function pointer, which has no bounds. Its call of the user's function
        // meets them by inference.
        for parameter in head.generics.lifetimes_mut() {
            parameter.bounds.clear();
        }

        let mut inputs = Vec::new();
        if let Some(receiver) = head.receiver {
            inputs.push((String::new(), receiver_type(receiver, what, owner)?, false));
        }
        for input in head.inputs {
            inputs.push((
                input.name().map(unraw).unwrap_or_default(),
                input.ty,
                input.is_taken,
            ));
        }
        let name = head.name;
        let span = name.span();
        let parameters = inputs
            .into_iter()
            .enumerate()
            .map(|(index, (name, ty, is_taken))| Parameter {
                name,
                local: format_ident!("__{index}", span = span),
                source: Source::of(&ty, is_taken),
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

    /// Makes the parameter with this name an argument, whatever its type, unless it is taken.
    pub fn make_argument(&mut self, name: &str) {
        if let Some(parameter) = self.parameters.iter_mut().find(|one| one.is_called(name))
            && !parameter.is_taken()
        {
            parameter.source = Source::Argument;
        }
    }

    pub fn arguments(&self) -> Vec<&Parameter> {
        let is_argument = |parameter: &&Parameter| matches!(parameter.source, Source::Argument);
        self.parameters.iter().filter(is_argument).collect()
    }

    pub fn argument_names(&self) -> Vec<String> {
        self.arguments()
            .iter()
            .map(|argument| argument.name.clone())
            .collect()
    }

    /// The parameters with `#[take]`.
    pub fn taken(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters
            .iter()
            .filter(|parameter| parameter.is_taken())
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
    fn is_taken(&self) -> bool {
        matches!(&self.source, Source::State(state) if state.access == Access::Take)
    }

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
