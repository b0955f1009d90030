//! Reads a body of ordinary Rust whose statements carry markers.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{TokenStreamExt, quote};

use super::Marker;
use super::calls::calls_a_step;
use crate::errors::Errors;
use crate::item::{Attribute, as_group, flatten, is_punct, refill};
use crate::options::Options;
use crate::text;

fn marker_at(tokens: &[TokenTree]) -> Option<Attribute> {
    Attribute::starting(tokens).filter(|attribute| attribute.keyword().is_some())
}

pub fn has_markers(mut tokens: &[TokenTree]) -> bool {
    while let [first, rest @ ..] = tokens {
        if matches!(first, TokenTree::Punct(_)) && marker_at(tokens).is_some() {
            return true;
        }
        tokens = rest;
    }
    false
}

/// Returns the markers, and the block with a call to the runtime in place of each.
pub fn parse(
    mut tokens: &[TokenTree],
    block: &Group,
    columns: &[String],
    private: &TokenStream,
    errors: &mut Errors,
) -> (Vec<Marker>, Group) {
    let (mut markers, mut output) = (Vec::new(), TokenStream::new());
    // The other attributes of the statement that is about to start, which must stay on it.
    let (mut held, mut at_start, mut marked) = (Vec::new(), true, false);
    while let [token, rest @ ..] = tokens {
        if let [TokenTree::Ident(word), TokenTree::Group(inside), after @ ..] = tokens
            && at_start
            && after.first().is_none_or(|end| is_punct(end, ';'))
            && calls_a_step(word, inside)
        {
            let help = format!(
                "mark this statement too, as in `#[{word}(\"..\")]`, or move the marked code into steps"
            );
            errors.at(
                word.span(),
                format!("a scenario cannot mix calls of steps with markers\nhelp: {help}"),
            );
            tokens = after;
            continue;
        }
        let Some(attribute) = Attribute::starting(tokens) else {
            output.append_all(std::mem::take::<Vec<Attribute>>(&mut held));
            output.append(without_markers(token, errors));
            (at_start, marked) = (
                is_punct(token, ';') || as_group(token, Delimiter::Brace).is_some(),
                false,
            );
            tokens = rest;
            continue;
        };
        tokens = &tokens[2..];
        let Some(keyword) = attribute.keyword() else {
            held.push(attribute);
            continue;
        };
        if !at_start || marked {
            errors.at(
                attribute.span,
                "a marker needs a statement of its own\nhelp: put it before a whole statement",
            );
            continue;
        }
        let mut options = Options::of(&attribute, errors);
        let text = options
            .text()
            .map(|text| text::over_columns(&text, columns, errors));
        if attribute.options.is_empty() {
            errors.at(
                attribute.span,
                format!(
                    "an inline step needs a text\nhelp: write `#[{}(\"..\")]`",
                    attribute.name
                ),
            );
        }
        options.finish(&attribute.name, errors);
        markers.push(Marker {
            keyword,
            span: attribute.span,
            text: text.unwrap_or_default(),
        });
        output.extend(quote!(#private::mark();));
        marked = true;

        let following = (0..).map_while(|index| Attribute::starting(tokens.get(2 * index..)?));
        if let Some(cfg) = held
            .iter()
            .cloned()
            .chain(following)
            .find(|attribute| attribute.name == "cfg")
        {
            errors.at(
                cfg.span,
                "a step without its statement would still pass\nhelp: put `#[cfg]` on the scenario",
            );
        }
    }
    (markers, refill(block, output))
}

/// A marker in a loop or a branch could be reached twice, or never.
fn without_markers(token: &TokenTree, errors: &mut Errors) -> TokenTree {
    let TokenTree::Group(group) = token else {
        return token.clone();
    };
    let (before, inside) = (errors.count(), flatten(group.stream()));
    let (mut output, mut tokens) = (Vec::new(), inside.as_slice());
    while let [first, rest @ ..] = tokens {
        tokens = match marker_at(tokens) {
            Some(marker) => {
                errors.at(
                    marker.span,
                    "a marker cannot be nested\nhelp: put it on a statement of the scenario's own body",
                );
                &tokens[2..]
            }
            None => {
                output.push(without_markers(first, errors));
                rest
            }
        };
    }
    if errors.count() == before {
        token.clone()
    } else {
        refill(group, TokenStream::from_iter(output)).into()
    }
}
