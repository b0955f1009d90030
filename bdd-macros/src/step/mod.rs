//! `#[given]`, `#[when]` and `#[then]`.

#[cfg(feature = "documents")]
mod documents;
mod expand;
mod wording;

use bdd_syntax::lean::Listed;
use bdd_syntax::order::Role;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

#[cfg(feature = "documents")]
pub use self::documents::checked_regex;
use self::wording::{Slot, Wording, untitled, untitled_pattern};
use crate::errors::Errors;
use crate::item::{Attribute, Item};
use crate::options::{Bindings, Options, default_private};
use crate::signature::Signature;
use crate::text::Piece;

pub struct Step {
    pub signature: Signature,
    /// One for each of the stacked attributes.
    pub uses: Vec<Use>,
    pattern: String,
    visibility: TokenStream,
    body: Span,
    conditions: TokenStream,
    private: TokenStream,
    /// They are expanded where they keep the scenarios that call this step from being checked.
    errors: TokenStream,
}

pub struct Use {
    pub role: Role,
    pub span: Span,
    pub args: Vec<Bindings>,
    pub has_text: bool,
    pieces: Vec<Piece>,
    wording: Option<(Wording, Vec<Slot>)>,
}

pub fn expand(mut item: Item, errors: &mut Errors) -> TokenStream {
    let attributes = item.take(Attribute::is_step);
    let mut output = item.to_token_stream();
    if let Some(step) = Step::parse(&item, &attributes, None, &default_private(), errors) {
        let help = "in a `#[scenario]`, pass the arguments in the call";
        let misplaced = || {
            format!("`args` is only for a story that runs its steps top to bottom\nhelp: {help}")
        };
        for used in &step.uses {
            used.args
                .iter()
                .for_each(|args| errors.at(args.span, misplaced()));
        }
        output.extend(step.expand(&step.signature.name));
        output.extend(Attribute::acknowledge_all(&attributes));
    }
    output
}

impl Step {
    pub fn parse(
        item: &Item,
        attributes: &[Attribute],
        owner: Option<&TokenStream>,
        private: &TokenStream,
        errors: &mut Errors,
    ) -> Option<Self> {
        let Some(function) = item.outline("fn") else {
            let help = "to mark a statement, put `#[scenario]` on the function around it";
            errors.at(
                attributes[0].span,
                format!(
                    "`#[{}]` goes on a function\nhelp: {help}",
                    attributes[0].name
                ),
            );
            return None;
        };
        let before = errors.count();
        let mut signature = Signature::parse(&function, "step", owner, errors)?;
        let (mut private, mut texts, mut uses) = (private.clone(), Vec::new(), Vec::<Use>::new());
        for attribute in attributes {
            let role = attribute.keyword()?.role()?;
            let mut options = Options::of(attribute, errors);
            let text = Wording::parse(&mut options, errors);
            let args = options.lists("args", "amount = 100", errors);
            let args = args
                .into_iter()
                .filter_map(|(span, list)| Bindings::parse(span, list, owner, errors))
                .listed();
            private = options.private(errors).unwrap_or(private);
            options.finish(&attribute.name, errors);
            // With a text of its own it is another wording, for documents.
            if text.is_none() && uses.iter().any(|earlier| earlier.role == role) {
                errors.at(
                    attribute.span,
                    format!(
                        "`#[{}]` is given twice\nhelp: keep one of them",
                        attribute.name
                    ),
                );
            }
            if let Some(text) = &text {
                for name in text.names() {
                    signature.claim(name);
                }
            }
            let has_text = text.is_some();
            uses.push(Use {
                role,
                span: attribute.span,
                args,
                has_text,
                pieces: Vec::new(),
                wording: None,
            });
            texts.push(text);
        }

        // Every text has had its say in which parameters are arguments.
        let written = texts.iter().find_map(Option::as_ref);
        for (used, text) in uses.iter_mut().zip(&texts) {
            // A text that is borrowed from another attribute has its mistakes reported there.
            let errors = if text.is_some() {
                &mut *errors
            } else {
                &mut Errors::default()
            };
            used.wording = text
                .as_ref()
                .or(written)
                .map(|text| (text.clone(), text.bind(&signature, errors)));
            used.pieces = match &used.wording {
                Some((wording, slots)) => wording.title(slots, &signature),
                None => untitled(&signature),
            };
        }
        let pattern = written.map_or_else(
            || untitled_pattern(&signature),
            |wording| wording.text.value(),
        );
        if errors.count() == before {
            signature.check_states(errors);
        }
        let visibility = function.visibility;
        let (visibility, conditions) = (quote!(#(#visibility)*), item.conditions());
        Some(Self {
            signature,
            uses,
            pattern,
            visibility,
            body: function.body.span(),
            conditions,
            private,
            errors: errors.take_since(before),
        })
    }
}
