//! Recognises a scenario whose body another attribute has rewritten.

use proc_macro2::{Span, TokenStream, TokenTree};

use crate::item::{Attribute, Item};

/// The error for an attribute above ours that has put code of its own into the function.
///
/// That attribute is gone by now, but it is the source of the tokens that it made.
pub fn error(function: &Item) -> Option<syn::Error> {
    let (span, attribute) = function.tokens.iter().cloned().find_map(maker)?;
    let path: TokenStream = attribute.path.iter().cloned().collect();
    let path = path.to_string().replace(' ', "");
    let message = if attribute.makes_tests() {
        super::check::already_a_test(&attribute)
    } else {
        format!(
            "`#[{path}]` rewrites the body, so the steps in it cannot be read\n\
             help: move it below `#[scenario]` or `#[story]`"
        )
    };
    Some(syn::Error::new(span, message))
}

/// The other crate's attribute that made this token, or one inside it.
fn maker(token: TokenTree) -> Option<(Span, Attribute)> {
    let span = token.span();
    if let Some(source) = span.source_text()
        && source.starts_with("#[")
        && let Ok(tokens) = source.parse()
        && let Item {
            mut attributes,
            tokens,
        } = Item::whole(tokens)
        && tokens.is_empty()
        && let Some(attribute) = attributes.pop()
    {
        return Some((span, attribute));
    }
    match token {
        TokenTree::Group(group) => group.stream().into_iter().find_map(maker),
        _ => None,
    }
}
