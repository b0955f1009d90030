//! The head of a function: all that stands before its body.
//!
//! `syn::Signature` would read it too, but needs syn's `full` feature, which is a tenth of a user's cold build.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};
use syn::parse::{Parse, ParseStream};
use syn::{Generics, Lifetime, ReturnType, Token, Type};

use crate::item::Attribute;
use crate::tokens::{flatten, is_word};

pub struct Head {
    pub is_async: bool,
    pub name: Ident,
    pub generics: Generics,
    pub receiver: Option<Receiver>,
    pub inputs: Vec<Input>,
    pub output: Option<Type>,
}

pub struct Receiver {
    pub tokens: TokenStream,
    /// `&` or `&mut`, unless it is taken in another way.
    pub borrow: Option<TokenStream>,
}

pub struct Input {
    /// All but a `#[take]`.
    attributes: Vec<syn::Attribute>,
    pub is_taken: bool,
    pub pattern: Vec<TokenTree>,
    pub ty: Type,
}

impl Input {
    /// Its name, if the pattern is no more than that.
    pub fn name(&self) -> Option<&Ident> {
        let (TokenTree::Ident(name), modes) = self.pattern.split_last()? else {
            return None;
        };
        let is_mode = |token| is_word(token, "mut") || is_word(token, "ref");
        (name != "_" && modes.iter().all(is_mode)).then_some(name)
    }
}

impl ToTokens for Input {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.attributes);
        tokens.append_all(&self.pattern);
        <Token![:]>::default().to_tokens(tokens);
        self.ty.to_tokens(tokens);
    }
}

impl Parse for Head {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut is_async = false;
        while input.parse::<Option<Token![fn]>>()?.is_none() {
            is_async |= is_word(&input.parse()?, "async");
        }
        let name = input.parse()?;
        let mut generics: Generics = input.parse()?;
        let list;
        syn::parenthesized!(list in input);
        let mut receiver = None;
        let mut inputs = Vec::new();
        while !list.is_empty() {
            let (takes, attributes): (Vec<_>, _) = list
                .call(syn::Attribute::parse_outer)?
                .into_iter()
                .partition(|attribute| attribute.path().is_ident("take"));
            let ahead = list.fork();
            let pattern = pattern(&list)?;
            if is_receiver(&pattern) {
                receiver = Some(Receiver {
                    tokens: TokenStream::from_iter(pattern),
                    borrow: borrow(&ahead).ok(),
                });
                if list.parse::<Option<Token![:]>>()?.is_some() {
                    list.parse::<Type>()?;
                }
            } else {
                list.parse::<Token![:]>()?;
                inputs.push(Input {
                    attributes,
                    is_taken: !takes.is_empty(),
                    pattern,
                    ty: list.parse()?,
                });
            }
            if !list.is_empty() {
                list.parse::<Token![,]>()?;
            }
        }
        let output = match input.parse()? {
            ReturnType::Default => None,
            ReturnType::Type(_, ty) => Some(*ty),
        };
        generics.where_clause = input.parse()?;
        Ok(Self {
            is_async,
            name,
            generics,
            receiver,
            inputs,
            output,
        })
    }
}

/// The tokens up to a parameter's `:`, or to the comma after a receiver.
fn pattern(list: ParseStream<'_>) -> syn::Result<Vec<TokenTree>> {
    let mut tokens = Vec::new();
    loop {
        if let Some(separator) = list.parse::<Option<Token![::]>>()? {
            tokens.extend(separator.into_token_stream());
        } else if list.is_empty()
            || list.peek(Token![:])
            || (list.peek(Token![,]) && is_receiver(&tokens))
        {
            return Ok(tokens);
        } else {
            tokens.push(list.parse()?);
        }
    }
}

fn is_receiver(pattern: &[TokenTree]) -> bool {
    pattern.last().is_some_and(|last| is_word(last, "self"))
}

fn borrow(receiver: ParseStream<'_>) -> syn::Result<TokenStream> {
    let mut tokens = receiver.parse::<Token![&]>()?.into_token_stream();
    receiver.parse::<Option<Lifetime>>()?;
    receiver
        .parse::<Option<Token![mut]>>()?
        .to_tokens(&mut tokens);
    Ok(tokens)
}

/// A list of parameters without its `#[take]`s, which rustc does not know.
pub fn without_takes(parameters: TokenStream) -> TokenStream {
    let tokens = flatten(parameters);
    let mut kept = TokenStream::new();
    let mut rest = tokens.as_slice();
    while let [first, after @ ..] = rest {
        if Attribute::starting(rest).is_some_and(|attribute| attribute.name == "take") {
            rest = &rest[2..];
        } else {
            kept.append(first.clone());
            rest = after;
        }
    }
    kept
}
