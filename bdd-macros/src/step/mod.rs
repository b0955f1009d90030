//! `#[given]`, `#[when]` and `#[then]`.

mod expand;

use bdd_syntax::order::Role;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::LitStr;

use crate::errors::Errors;
use crate::item::{Attribute, Item, unraw};
use crate::options::{Bindings, Options, default_private, same_name};
use crate::signature::Signature;
use crate::text::{self, Part, Piece};

/// The parameter types of Cucumber Expressions, which bind by position.
const POSITIONAL: [&str; 11] =
    ["", "int", "float", "word", "string", "bigdecimal", "double", "biginteger", "byte", "short", "long"];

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
    pieces: Vec<Piece>,
}

pub fn expand(mut item: Item, errors: &mut Errors) -> TokenStream {
    let attributes = item.take(Attribute::is_step);
    let mut output = item.to_token_stream();
    if let Some(step) = Step::parse(&item, &attributes, None, &default_private(), errors) {
        for args in step.uses.iter().flat_map(|used| &used.args) {
            let help = "in a `#[scenario]`, pass the arguments in the call";
            errors.at(args.span, format!("`args` is only for a story that runs its steps top to bottom\nhelp: {help}"));
        }
        output.extend(step.expand(&step.signature.name));
        output.extend(attributes.iter().map(Attribute::acknowledge));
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
            errors.at(attributes[0].span, format!("`#[{}]` goes on a function\nhelp: {help}", attributes[0].name));
            return None;
        };
        let before = errors.count();
        let mut signature = Signature::parse(&function, "step", owner, errors)?;
        let (mut private, mut texts, mut uses) = (private.clone(), Vec::new(), Vec::<Use>::new());
        for attribute in attributes {
            let role = attribute.keyword()?.role()?;
            let mut options = Options::of(attribute, errors);
            let text = options.text().map(|text| (text::parse(&text, errors), text));
            let args = options.lists("args", "amount = 100", errors);
            let args = args.into_iter().filter_map(|(span, list)| Bindings::parse(span, list, owner, errors)).collect();
            private = options.private(errors).unwrap_or(private);
            options.finish(&attribute.name, errors);
            if uses.iter().any(|earlier| earlier.role == role) {
                errors.at(attribute.span, format!("`#[{}]` is given twice\nhelp: keep one of them", attribute.name));
            }
            for part in text.iter().flat_map(|(parts, _)| parts) {
                if let Part::Placeholder(name) = part {
                    signature.claim(name);
                }
            }
            uses.push(Use { role, span: attribute.span, args, pieces: Vec::new() });
            texts.push(text);
        }

        // Every text has had its say in which parameters are arguments.
        let written = texts.iter().find_map(Option::as_ref);
        for (used, text) in uses.iter_mut().zip(&texts) {
            used.pieces = match (text, written) {
                (Some((parts, text)), _) => bind(parts, text, &signature, errors),
                (None, Some((parts, text))) => bind(parts, text, &signature, &mut Errors::default()),
                (None, None) => untitled(&signature),
            };
        }
        let pattern = written.map_or_else(|| untitled_pattern(&signature), |(_, text)| text.value());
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

/// The function's name less a leading keyword.
fn words(signature: &Signature) -> String {
    let name = unraw(&signature.name);
    let mut keywords = ["given_", "when_", "then_", "and_", "but_"].into_iter();
    keywords.find_map(|keyword| name.strip_prefix(keyword)).unwrap_or(&name).to_owned()
}

fn untitled(signature: &Signature) -> Vec<Piece> {
    let arguments = (0..signature.arguments().count()).map(Piece::Trailing);
    [Piece::Name(words(signature))].into_iter().chain(arguments).collect()
}

fn untitled_pattern(signature: &Signature) -> String {
    let arguments = signature.arguments().map(|argument| format!(" {{{}}}", argument.name));
    [bdd_syntax::humanize(&words(signature))].into_iter().chain(arguments).collect()
}

/// Gives each placeholder its argument: by name, or for `{int}` and its kind, the next unnamed one.
fn bind(parts: &[Part], text: &LitStr, signature: &Signature, errors: &mut Errors) -> Vec<Piece> {
    let names: Vec<_> = signature.arguments().map(|argument| argument.name.as_str()).collect();
    let named = |name: &str| names.iter().position(|other| !other.is_empty() && same_name(other, name));
    let is_named =
        |index| parts.iter().any(|part| matches!(part, Part::Placeholder(name) if named(name) == Some(index)));
    let mut unnamed = (0..names.len()).filter(|&index| !is_named(index));
    let mut pieces = Vec::new();
    for part in parts {
        match part {
            Part::Words(words) => pieces.push(Piece::Text(words.clone())),
            Part::Placeholder(name) => {
                let positional = POSITIONAL.contains(&name.as_str());
                match named(name).or_else(|| unnamed.next().filter(|_| positional)) {
                    Some(index) if pieces.iter().any(|piece| matches!(piece, Piece::Value(used) if *used == index)) => {
                        errors.at(text.span(), format!("`{{{name}}}` is in this text twice\nhelp: keep one of them"));
                    }
                    Some(index) => pieces.push(Piece::Value(index)),
                    None if positional => {
                        errors.at(
                            text.span(),
                            format!("no argument is left for `{{{name}}}`\nhelp: add a parameter for it"),
                        );
                    }
                    None => {
                        let known: Vec<_> =
                            names.iter().filter(|name| !name.is_empty()).map(|&name| name.into()).collect();
                        let expected = format!("a parameter of `{}`", signature.name);
                        text::unknown_placeholder(text, name, &expected, &known, errors);
                    }
                }
            }
        }
    }
    pieces
}
