//! A step's text or pattern, and the arguments that its placeholders stand for.

use bdd_syntax::lean::Listed;
use syn::{LitStr, Type};

use crate::errors::Errors;
use crate::item::unraw;
use crate::options::{Options, same_name};
use crate::signature::{Parameter, Signature, peel};
use crate::text::{self, Part, Piece};

const INTEGERS: [&str; 12] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Plain,
    Expression,
    Regex,
}

#[derive(Clone)]
pub struct Wording {
    pub text: LitStr,
    pub syntax: Syntax,
    pub parts: Vec<Part>,
    is_sound: bool,
}

/// What a placeholder stands for.
pub struct Slot {
    pub argument: usize,
    /// Its Cucumber type, unless it names the argument.
    pub kind: Option<String>,
}

impl Slot {
    /// The name of its type, unless that is one of Cucumber's own.
    pub fn custom(&self) -> Option<&str> {
        self.kind
            .as_deref()
            .filter(|kind| !bdd_syntax::PARAMETER_TYPES.contains(kind))
    }
}

impl Wording {
    pub fn parse(options: &mut Options, errors: &mut Errors) -> Option<Self> {
        let mut found = options
            .text()
            .map(|text| (text, Syntax::Plain))
            .into_iter()
            .listed();
        found.extend(
            options
                .value("expr", "\"I have {int} cuke(s)\"", errors)
                .map(|text| (text, Syntax::Expression)),
        );
        found.extend(
            options
                .value("regex", r#"r"^I have (\d+) cukes$""#, errors)
                .map(|text| (text, Syntax::Regex)),
        );
        for (text, _) in found.iter().skip(1) {
            errors.at(
                text.span(),
                "there is already a text\nhelp: keep one of them",
            );
        }
        let (text, syntax) = found.into_iter().next()?;
        let before = errors.count();
        let parts = match syntax {
            Syntax::Plain => text::parse(&text, errors),
            #[cfg(feature = "documents")]
            Syntax::Expression => super::documents::expression(&text, errors),
            #[cfg(feature = "documents")]
            Syntax::Regex => super::documents::regex(&text, errors),
            #[cfg(not(feature = "documents"))]
            _ => {
                errors.at(
                    text.span(),
                    "a pattern is for documents\nhelp: turn on the `documents` feature of `bdd-story`",
                );
                Vec::new()
            }
        };
        Some(Self {
            text,
            syntax,
            parts,
            is_sound: errors.count() == before,
        })
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| {
            if let Part::Placeholder(name) = part {
                Some(&**name)
            } else {
                None
            }
        })
    }

    /// The placeholders that may be parameters' names. In `expr`, as in cucumber-rs, `{int}` is always a type.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let is_type = |name: &&str| {
            self.syntax == Syntax::Expression && bdd_syntax::PARAMETER_TYPES.contains(name)
        };
        self.placeholders().filter(move |name| !is_type(name))
    }

    /// Gives each placeholder its argument: by name, or else the next that none names.
    pub fn bind(&self, signature: &Signature, errors: &mut Errors) -> Vec<Slot> {
        let (span, arguments) = (self.text.span(), signature.arguments().listed());
        let named = |name: &str| {
            let index = arguments
                .iter()
                .position(|other| !other.name.is_empty() && same_name(&other.name, name));
            index.filter(|_| self.names().any(|known| known == name))
        };
        let mut unnamed = (0..arguments.len())
            .filter(|&index| !self.names().any(|name| named(name) == Some(index)));
        let (mut slots, before) = (Vec::<Slot>::new(), errors.count());
        for name in self.placeholders() {
            if let Some(argument) = named(name) {
                if slots.iter().any(|slot| slot.argument == argument) {
                    errors.at(
                        span,
                        format!("`{{{name}}}` is in this text twice\nhelp: keep one of them"),
                    );
                }
                slots.push(Slot {
                    argument,
                    kind: None,
                });
                continue;
            }
            let kind = Some(if self.syntax == Syntax::Regex {
                String::new()
            } else {
                name.to_owned()
            });
            let slot = Slot {
                argument: unnamed.next().unwrap_or(arguments.len()),
                kind,
            };
            match (arguments.get(slot.argument), slot.custom()) {
                (Some(argument), None) => check_type(name, argument, &self.text, errors),
                (Some(argument), Some(_))
                    if cfg!(feature = "documents") && !is_plain(&argument.ty) => {}
                (None, None) if self.syntax == Syntax::Regex => {
                    let help = "add a parameter for it, or write `(?:..)` for a group that captures nothing";
                    errors.at(
                        span,
                        format!(
                            "no argument is left for group {}\nhelp: {help}",
                            slots.len() + 1
                        ),
                    );
                }
                (None, None) => errors.at(
                    span,
                    format!("no argument is left for `{{{name}}}`\nhelp: add a parameter for it"),
                ),
                (_, Some(_)) => {
                    let known: Vec<_> = arguments
                        .iter()
                        .map(|one| one.name.clone())
                        .filter(|name| !name.is_empty())
                        .listed();
                    let expected = format!("a parameter of `{}`", signature.name);
                    text::unknown_placeholder(&self.text, name, &expected, &known, errors);
                }
            }
            slots.push(slot);
        }
        // A step that is only for code may keep arguments out of its text. A pattern is not only for code.
        let is_pattern =
            self.syntax != Syntax::Plain || slots.iter().any(|slot| slot.kind.is_some());
        if is_pattern && self.is_sound && errors.count() == before {
            self.check_rest(&unnamed.map(|index| arguments[index]).listed(), errors);
        }
        slots
    }

    /// What the pattern leaves out must come from a table or a doc string, and a step has at most one of each.
    fn check_rest(&self, rest: &[&Parameter], errors: &mut Errors) {
        let mut texts = rest.iter().filter(|argument| is_plain(&argument.ty));
        let scalar = texts
            .clone()
            .find(|argument| !matches!(&*spelling(&argument.ty), "String" | "str"));
        if let Some(argument) = scalar.or(texts.nth(1)).or(rest.get(2)) {
            let what = if self.syntax == Syntax::Regex {
                "outermost group"
            } else {
                "placeholder"
            };
            let message = format!("this pattern has no {what} for `{}`", argument.name);
            errors.at(
                self.text.span(),
                format!("{message}\nhelp: add one, or remove the parameter"),
            );
        }
    }

    /// How the step shows when code calls it.
    pub fn title(&self, slots: &[Slot], signature: &Signature) -> Vec<Piece> {
        let has_words = self
            .parts
            .iter()
            .any(|part| matches!(part, Part::Words(words) if !words.trim().is_empty()));
        if self.syntax == Syntax::Regex && !has_words {
            return untitled(signature);
        }
        let mut slots = slots.iter();
        text::pieces(&self.parts, &mut |_| slots.next().map(|slot| slot.argument))
    }
}

/// Refuses the pairs that could hardly ever parse.
fn check_type(kind: &str, argument: &Parameter, text: &LitStr, errors: &mut Errors) {
    let ty = spelling(&argument.ty);
    let fits = match kind {
        "float" | "double" | "bigdecimal" => ty != "bool" && !INTEGERS.contains(&&*ty),
        "int" | "byte" | "short" | "long" | "biginteger" => ty != "bool",
        _ => true,
    };
    if !fits {
        let help = format!(
            "change the type, or write `{{{}}}` to match by it",
            argument.name
        );
        errors.at(
            text.span(),
            format!(
                "`{{{kind}}}` does not fit `{}: {ty}`\nhelp: {help}",
                argument.name
            ),
        );
    }
}

/// The name of a type that is one word, or a reference to one.
fn spelling(ty: &Type) -> String {
    match peel(ty) {
        Type::Reference(reference) => spelling(&reference.elem),
        Type::Path(path) => path.path.get_ident().map(unraw).unwrap_or_default(),
        _ => String::new(),
    }
}

/// Whether it is spelt as a primitive or a string, and so is no custom type.
pub fn is_plain(ty: &Type) -> bool {
    let name = spelling(ty);
    INTEGERS.contains(&&*name) || ["f32", "f64", "bool", "char", "str", "String"].contains(&&*name)
}

/// The function's name less a leading keyword.
pub fn words(signature: &Signature) -> String {
    let name = unraw(&signature.name);
    let mut keywords = ["given_", "when_", "then_", "and_", "but_"].into_iter();
    keywords
        .find_map(|keyword| name.strip_prefix(keyword))
        .unwrap_or(&name)
        .to_owned()
}

pub fn untitled(signature: &Signature) -> Vec<Piece> {
    let mut pieces = vec![Piece::Name(words(signature))];
    for index in 0..signature.arguments().count() {
        pieces.push(Piece::Trailing(index));
    }
    pieces
}

pub fn untitled_pattern(signature: &Signature) -> String {
    // This is only shown, so it may go by spelling.
    let in_text = signature
        .arguments()
        .filter(|argument| !matches!(&*spelling(&argument.ty), "Table" | "DocString"));
    let arguments = in_text.map(|argument| format!(" {{{}}}", argument.name));
    bdd_syntax::humanize(&words(signature)) + &arguments.joined("")
}
