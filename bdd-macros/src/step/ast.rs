//! A step as it is written.

use bdd_syntax::order::Role;
use proc_macro2::{Span, TokenStream};
use syn::Type;

use crate::item::Attribute;
use crate::options::Bindings;
use crate::scenario::ast::Calls;
use crate::signature::{Signature, peel};
use crate::text::Text;
use crate::tokens::unraw;

pub struct Step {
    pub signature: Signature,
    /// One for each of the stacked attributes.
    pub uses: Vec<Use>,
    /// The steps that must have run before it.
    pub after: Vec<syn::Path>,
    /// The functions of those steps. In an `impl` block they have other names than their markers.
    pub after_functions: Vec<TokenStream>,
    /// The body of a composite.
    pub inner: Option<Calls>,
    /// Its doc comment, which an editor shows for a document's step.
    #[cfg(feature = "documents")]
    pub doc: String,
    pub visibility: TokenStream,
    /// The span of the function's body.
    pub body: Span,
    /// The function's `#[cfg]`s.
    pub conditions: TokenStream,
    /// Whether a story has found it, and runs it among its steps from top to bottom.
    pub is_in_sequence: bool,
    /// The path of the runtime's hidden module.
    pub private: TokenStream,
}

/// One `#[given]`, `#[when]` or `#[then]`, with its options.
pub struct Use {
    pub attribute: Attribute,
    pub role: Role,
    pub wording: Option<Wording>,
    /// The tag expression of the documents' scenarios that it is for.
    pub tags: Option<syn::LitStr>,
    /// Each `args(..)`, for a story that runs its steps top to bottom.
    pub args: Vec<Bindings>,
}

/// A step's text or pattern.
pub struct Wording {
    pub source: String,
    pub syntax: Syntax,
    pub text: Text,
    /// One for each placeholder of the text.
    pub slots: Vec<Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Plain,
    Expression,
    Regex,
}

/// What a placeholder stands for.
pub struct Slot {
    /// An index into the step's arguments. It is past their end if none was left.
    pub argument: usize,
    /// The placeholder's Cucumber type, or `None` if it names the argument.
    pub kind: Option<String>,
}

impl Step {
    pub fn wordings(&self) -> impl Iterator<Item = &Wording> {
        self.uses.iter().filter_map(|used| used.wording.as_ref())
    }

    /// An attribute without a text of its own has the step's first.
    pub fn wording_of<'a>(&'a self, used: &'a Use) -> Option<&'a Wording> {
        used.wording.as_ref().or_else(|| self.wordings().next())
    }

    /// The function's name without a leading keyword. It stands in for a missing text.
    pub fn bare_name(&self) -> String {
        let name = unraw(&self.signature.name);
        let keywords = ["given_", "when_", "then_", "and_", "but_"];
        let rest = keywords
            .iter()
            .find_map(|keyword| name.strip_prefix(keyword));
        rest.unwrap_or(&name).to_owned()
    }
}

impl Use {
    /// The `args` of each run of the step. Without any it runs once, and binds nothing.
    pub fn runs(&self) -> Vec<Bindings> {
        if self.args.is_empty() {
            vec![Bindings::none(self.attribute.span)]
        } else {
            self.args.clone()
        }
    }
}

impl Wording {
    /// Whether this placeholder may be a parameter's name. In `expr`, as in cucumber-rs, `{int}` is
    /// always a type.
    pub fn may_be_name(&self, placeholder: &str) -> bool {
        self.syntax != Syntax::Expression || !bdd_syntax::PARAMETER_TYPES.contains(&placeholder)
    }
}

impl Slot {
    /// The name of its type, unless that is one of Cucumber's own.
    pub fn custom_type(&self) -> Option<&str> {
        self.kind
            .as_deref()
            .filter(|kind| !bdd_syntax::PARAMETER_TYPES.contains(kind))
    }
}

pub const INTEGERS: [&str; 12] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
];

/// The name of a type that is one word, or a reference to one. It is empty for any other type.
pub fn type_name(ty: &Type) -> String {
    match peel(ty) {
        Type::Reference(reference) => type_name(&reference.elem),
        Type::Path(path) => path.path.get_ident().map(unraw).unwrap_or_default(),
        _ => String::new(),
    }
}

/// Whether a type is spelt as a primitive or a string, and so is no custom type.
pub fn is_plain(ty: &Type) -> bool {
    let name = type_name(ty);
    let others = ["f32", "f64", "bool", "char", "str", "String"];
    INTEGERS.contains(&name.as_str()) || others.contains(&name.as_str())
}

pub fn is_string(ty: &Type) -> bool {
    matches!(&*type_name(ty), "String" | "str")
}

/// Whether a type is spelt as a table or a doc string, which stand below a document's step.
pub fn is_block(ty: &Type) -> bool {
    let Type::Path(path) = peel(ty) else {
        return false;
    };
    let last = path.path.segments.last();
    last.is_some_and(|last| last.ident == "Table" || last.ident == "DocString")
}
