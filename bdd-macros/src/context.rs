//! What the stories around a scenario do before it: their backgrounds and their `each`.
//!
//! A macro sees only its own item. So a story hands its context to the stories and scenarios in
//! its inner modules as one more attribute, which their macros take off again.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;

use crate::item::Item;
use crate::tokens::{as_group, is_word};

const ATTRIBUTE: &str = "__bdd_context";

#[derive(Clone)]
pub struct Context {
    /// The path of the constant that refers to the runtime's `Context`.
    pub path: TokenStream,
    pub has_background: bool,
    /// The names in each `each(..)`, those of the outermost story first.
    pub copies: Vec<Vec<Ident>>,
}

impl Context {
    /// Takes off an item what a story around it has handed down.
    pub fn take(item: &mut Item) -> Option<Self> {
        let attribute = item.take(|attribute| attribute.name == ATTRIBUTE).pop()?;
        let tokens: Vec<_> = attribute.options.into_iter().collect();
        let mut lists = tokens
            .iter()
            .filter_map(|token| Some(as_group(token, Delimiter::Bracket)?.stream()));
        let name = |token| match token {
            TokenTree::Ident(name) => Some(name),
            _ => None,
        };
        Some(Self {
            path: lists.next()?,
            copies: lists
                .map(|list| list.into_iter().filter_map(name).collect())
                .collect(),
            has_background: tokens.iter().any(|token| is_word(token, "true")),
        })
    }

    /// Hands the context to the item if it is a story or a scenario, or else to those inside it.
    pub fn hand_to(&self, item: &mut Item) {
        if item.has("story") || item.has("scenario") {
            let Self {
                path,
                has_background,
                copies,
            } = self;
            let attribute = quote!(#[__bdd_context([#path] #([#(#copies)*])* #has_background)]);
            item.add_attribute(attribute);
        } else if item.outline("mod").is_some()
            && let Some(mut members) = item.members()
        {
            let context = self.one_module_down();
            for member in &mut members {
                context.hand_to(member);
            }
            item.set_body(quote!(#(#members)*));
        }
    }

    /// The same, for the items of a module that stands here.
    pub fn one_module_down(&self) -> Self {
        let path = &self.path;
        Self {
            path: quote!(super::#path),
            ..self.clone()
        }
    }
}
