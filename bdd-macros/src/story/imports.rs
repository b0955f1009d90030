//! Finds a story module that lacks its `use super::*;`.
//!
//! rustc would say of each step that it cannot find a type. The macro can do better only where it
//! sees all that the module holds: with no glob, and no other macro that may make items.

use std::collections::HashSet;

use proc_macro2::TokenTree;
use quote::ToTokens;

use super::ast::{Form, Story};
use super::expand::may_expand_later;
use crate::item::Item;
use crate::scenario::ast::{Body, Target};
use crate::tokens::{is_punct, is_word, mentions};

/// The error for the first step that the story calls, and neither defines nor imports.
pub fn unknown_step(story: &Story) -> Option<syn::Error> {
    let Form::Module(module) = &story.form else {
        return None;
    };
    let others = module
        .members
        .iter()
        .filter(|member| member.scenario.is_none());
    let others: Vec<_> = others.map(|member| &member.item).collect();
    if module.calls_macros
        || others
            .iter()
            .any(|item| may_expand_later(item) || is_glob(item))
    {
        return None;
    }
    let mut searched = HashSet::new();
    for scenario in module
        .members
        .iter()
        .filter_map(|member| member.scenario.as_ref())
    {
        let Body::Calls(body) = &scenario.ast.body else {
            continue;
        };
        // Such a scenario may import for itself, or may not be compiled.
        if mentions(&body.declarations, "use")
            || scenario
                .ast
                .attributes
                .iter()
                .any(|attribute| attribute.name.starts_with("cfg"))
        {
            continue;
        }
        for call in &body.calls {
            if let Target::Function { path, .. } = &call.target
                && let [TokenTree::Ident(name)] = path.as_slice()
                && searched.insert(name)
                && !others.iter().any(|item| mentions(item, &name.to_string()))
            {
                let help = "check its spelling; if it is outside the story, start the module with `use super::*;`";
                let message = format!("cannot find the step `{name}` in this story\nhelp: {help}");
                return Some(syn::Error::new(name.span(), message));
            }
        }
    }
    None
}

/// Whether it is a `use` with a `*` that may bring steps.
fn is_glob(item: &Item) -> bool {
    let is_use = item.tokens.iter().any(|token| is_word(token, "use"));
    let has_star = |token: &TokenTree| {
        is_punct(token, '*')
            || matches!(token, TokenTree::Group(group) if group.to_string().contains('*'))
    };
    is_use
        && item.tokens.iter().any(has_star)
        && item.to_token_stream().to_string().replace(' ', "") != "usebdd::prelude::*;"
}
