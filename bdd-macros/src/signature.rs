//! The signature of a step or a hook, and the code that calls it with its state.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{FnArg, GenericParam, Pat, ReceiverKind, ReturnType, Type};

use crate::errors::Errors;
use crate::item::{Outline, is_word, mentions, refill, unraw};
use crate::options::same_name;

pub struct Signature {
    pub name: Ident,
    pub generics: syn::Generics,
    pub parameters: Vec<Parameter>,
    pub output: Option<Type>,
    is_async: bool,
    /// The path to call it by.
    callee: TokenStream,
}

pub struct Parameter {
    /// Empty if the pattern is no plain name.
    pub name: String,
    /// What the shim calls it. Its hygiene keeps it from shadowing the function.
    pub local: Ident,
    pub ty: Type,
    pub state: Option<State>,
}

pub struct State {
    ty: Type,
    mutable: bool,
}

fn peel(mut ty: &Type) -> &Type {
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
    let Type::Reference(reference) = peel(ty) else { return None };
    match peel(&reference.elem) {
        Type::Slice(_) => None,
        Type::Path(path) if path.path.is_ident("str") => None,
        ty => Some(State { ty: ty.clone(), mutable: reference.mutability.is_some() }),
    }
}

/// Spells out `Self`, for tokens that leave their `impl` block.
pub fn replace_self(tokens: impl IntoIterator<Item = TokenTree>, owner: &TokenStream) -> TokenStream {
    let replace = |token: TokenTree| match &token {
        TokenTree::Group(group) => refill(group, replace_self(group.stream(), owner)).into_token_stream(),
        _ if is_word(&token, "Self") => owner.clone(),
        _ => token.into(),
    };
    tokens.into_iter().map(replace).collect()
}

impl Signature {
    /// `what` is `"step"` or `"hook"`, and `owner` the type of the story that it is a method of.
    pub fn parse(function: &Outline<'_>, what: &str, owner: Option<&TokenStream>, errors: &mut Errors) -> Option<Self> {
        let head = function.head.iter().cloned();
        let head = match owner {
            Some(owner) => replace_self(head, owner),
            None => head.collect(),
        };
        let signature: syn::Signature = errors.keep(syn::parse2(head))?;
        let mut parameters = Vec::new();
        for (index, input) in signature.inputs.iter().enumerate() {
            let (name, ty) = match (input, owner) {
                (FnArg::Typed(typed), _) => match &*typed.pat {
                    Pat::Ident(pattern) => (unraw(&pattern.ident), (*typed.ty).clone()),
                    _ => (String::new(), (*typed.ty).clone()),
                },
                (FnArg::Receiver(receiver), Some(owner)) => {
                    let ReceiverKind::Reference(_, _, mutability) = &receiver.kind else {
                        errors.over(receiver, "a step cannot take `self` by value\nhelp: take `&self` or `&mut self`");
                        return None;
                    };
                    (String::new(), syn::parse_quote!(&#mutability #owner))
                }
                (FnArg::Receiver(receiver), None) => {
                    let or = if what == "step" { ", or put `#[story]` on its `impl` block" } else { "" };
                    errors.over(receiver, format!("this {what} is a method\nhelp: make it a free function{or}"));
                    return None;
                }
            };
            let span = Span::mixed_site().located_at(input.span());
            let local =
                if name.is_empty() { format_ident!("value{index}", span = span) } else { Ident::new_raw(&name, span) };
            parameters.push(Parameter { name, local, state: as_state(&ty), ty });
        }

        let output = match signature.output {
            ReturnType::Default => None,
            ReturnType::Type(_, ty) => Some(*ty),
        };
        let mut types = parameters.iter().map(|parameter| &parameter.ty).chain(&output).map(ToTokens::to_token_stream);
        let generic =
            signature.generics.params.iter().find(|parameter| !matches!(parameter, GenericParam::Lifetime(_)));
        let generic = generic.map(ToTokens::to_token_stream);
        if let Some(tokens) = generic.or_else(|| types.find(|ty| mentions(ty.clone(), &|word| word == "impl"))) {
            let help = format!("name concrete types, and call a generic function from the {what}");
            errors.over(tokens, format!("a {what} cannot be generic\nhelp: {help}"));
        }

        let name = signature.ident;
        let callee = owner.map_or_else(|| quote!(#name), |owner| quote!(<#owner>::#name));
        Some(Self {
            name,
            generics: signature.generics,
            parameters,
            output,
            is_async: signature.asyncness.is_some(),
            callee,
        })
    }

    /// Makes the parameter with this name an argument, whatever its type. False if there is none.
    pub fn claim(&mut self, name: &str) -> bool {
        let mut named = self.parameters.iter_mut().filter(|parameter| !parameter.name.is_empty());
        named.find(|parameter| same_name(&parameter.name, name)).map(|parameter| parameter.state = None).is_some()
    }

    pub fn arguments(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| parameter.state.is_none())
    }

    fn states(&self) -> impl Iterator<Item = (&Parameter, &State)> {
        self.parameters.iter().filter_map(|parameter| Some((parameter, parameter.state.as_ref()?)))
    }

    pub fn check_states(&self, errors: &mut Errors) {
        let mut seen = Vec::new();
        for (parameter, state) in self.states() {
            let name = state.ty.to_token_stream().to_string().replace(' ', "");
            if seen.contains(&name) {
                let help = format!("a scenario has one value of each type; keep several in `Named<{name}>`");
                errors.over(&parameter.ty, format!("the state `{name}` is taken twice\nhelp: {help}"));
            }
            seen.push(name);
        }
    }

    pub fn needs(&self, private: &TokenStream) -> TokenStream {
        let needs = self.states().map(|(parameter, State { ty, mutable })| {
            let private = respan(private, parameter.ty.span());
            quote_spanned!(parameter.ty.span()=> #private::need!(#ty, #mutable))
        });
        quote!(&[#(#needs),*])
    }

    /// Statements that lease the states, call the function with them and with the arguments that
    /// are in scope, and pass on what it returns once `accept` has wrapped it.
    pub fn shim(&self, private: &TokenStream, accept: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
        let leases = self.states().map(|(Parameter { local, .. }, State { ty, mutable })| {
            let mutable = mutable.then(|| quote!(mut));
            quote!(let #mutable #local = #private::Lease::of::<#ty>();)
        });
        let values = self.parameters.iter().map(|Parameter { local, state, .. }| match state {
            None => quote!(#local),
            Some(State { ty, mutable: false }) => quote!(#local.get::<#ty>()),
            Some(State { ty, mutable: true }) => quote!(#local.get_mut::<#ty>()),
        });
        let callee = &self.callee;
        let conclusion = conclude(quote!(#callee(#(#values),*)), self.is_async, self.output.as_ref(), private, accept);
        quote!(#(#leases)* #conclusion)
    }
}

/// Statements that wait for a call and tell the runtime what it returned.
pub fn conclude(
    call: TokenStream,
    is_async: bool,
    output: Option<&Type>,
    private: &TokenStream,
    accept: impl Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let call = if is_async { quote!(#private::block_on(#call)) } else { call };
    let Some(output) = output else { return quote!(#call; #private::done();) };
    // A type that cannot be returned is blamed on the signature.
    let returned = Ident::new("returned", Span::mixed_site().located_at(output.span()));
    let (accepted, private) = (accept(quote!(#returned)), respan(private, output.span()));
    quote_spanned!(output.span()=> let #returned = #call; #private::conclude!(#accepted);)
}

/// Accepts only `()` or a `Result` of it.
pub fn unit_only(private: &TokenStream) -> impl Fn(TokenStream) -> TokenStream {
    move |returned| quote!(#private::unit(#returned))
}

/// Moves a path to the user's token, so that rustc reports that token's place.
pub fn respan(path: &TokenStream, span: Span) -> TokenStream {
    let place = |mut token: TokenTree| {
        token.set_span(token.span().located_at(span));
        token
    };
    path.clone().into_iter().map(place).collect()
}

/// The runtime's `Place` of a token.
pub fn place(span: Span, private: &TokenStream) -> TokenStream {
    let private = respan(private, span);
    quote_spanned!(span=> #private::Place::caller())
}

/// Adds `value`, a reference to a `ty`, to one of the runtime's lists.
pub fn register(list: TokenStream, ty: TokenStream, value: TokenStream, private: &TokenStream) -> TokenStream {
    quote! {
        const _: () = {
            #[#private::linkme::distributed_slice(#private::#list)]
            #[linkme(crate = #private::linkme)]
            static ENTRY: ::core::option::Option<&#private::#ty> = ::core::option::Option::Some(#value);
        };
    }
}
