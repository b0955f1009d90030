//! A scenario as it is written, in any of its forms.

use std::time::Duration;

use bdd_syntax::order::Keyword;
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::LitStr;

use crate::context::Context;
use crate::head::Head;
use crate::item::Attribute;
use crate::options::Bindings;
use crate::signature::Signature;
use crate::text::Text;

pub struct Scenario {
    pub name: Ident,
    /// The span of the parentheses after the name, where rustc suggests a return type.
    pub parentheses: Span,
    /// `None` for a plain `fn name()`, and for a story that runs its steps top to bottom.
    pub head: Option<Head>,
    /// The same, if the scenario is inline and takes state. Its arguments are the columns.
    pub with_state: Option<Signature>,
    pub context: Option<Context>,
    pub settings: Settings,
    pub description: String,
    pub examples: Examples,
    /// The attributes that are not ours, such as `#[ignore]`.
    pub attributes: Vec<Attribute>,
    pub body: Body,
    /// False if some of the body could not be read. The order of the rest then says nothing.
    pub has_all_steps: bool,
    /// The path of the runtime's hidden module.
    pub private: TokenStream,
}

/// The options of its attribute.
#[derive(Default)]
pub struct Settings {
    pub title: Option<Title>,
    pub tags: Vec<LitStr>,
    pub any_order: bool,
    pub keep_going: bool,
    pub start_paused: bool,
    pub serial: bool,
    pub retry: Option<u32>,
    pub retry_after: Option<Duration>,
    pub timeout: Option<Duration>,
}

pub enum Title {
    /// Its placeholders are the columns of the examples.
    Own(Text),
    /// The title of the story that is this scenario.
    OfStory(String),
    /// The scenario's name, in words.
    Name,
}

/// The `#[example(..)]`s.
pub struct Examples {
    /// The names that each row must give a value.
    pub columns: Vec<String>,
    pub rows: Vec<Bindings>,
    /// Whether any row was written, even one that could not be read.
    pub are_declared: bool,
}

pub enum Body {
    Calls(Calls),
    Inline(Inline),
}

/// Declarations, and then calls of steps.
#[derive(Default)]
pub struct Calls {
    pub declarations: TokenStream,
    pub calls: Vec<Call>,
    /// A last `Ok(())`.
    pub result: TokenStream,
}

/// `given(an_account(100))`.
#[derive(Clone)]
pub struct Call {
    pub keyword: Keyword,
    /// The keyword's own token.
    pub word: Ident,
    /// The span of the parentheses after the keyword.
    pub parentheses: Span,
    pub target: Target,
    /// False if a story that runs top to bottom has made it up.
    pub is_written: bool,
    /// Whether it is wrapped in `fails(..)`.
    pub fails: bool,
    /// The limit of the `within(..)` that it is wrapped in.
    pub within: Option<Duration>,
}

#[derive(Clone)]
pub enum Target {
    Function {
        path: Vec<TokenTree>,
        arguments: Group,
        /// The source of each argument.
        written: Vec<String>,
    },
    Closure(Box<Closure>),
}

/// A step that is used once.
#[derive(Clone)]
pub struct Closure {
    /// Its placeholders are the columns of the examples, or the arguments of a composite.
    pub text: Text,
    /// Its callee is the closure itself.
    pub signature: Signature,
}

/// Ordinary Rust whose statements carry markers.
pub struct Inline {
    pub braces: Span,
    /// The code before the first marker.
    pub opening: TokenStream,
    pub markers: Vec<Marker>,
}

/// `#[given("an empty list")]` on a statement.
pub struct Marker {
    pub keyword: Keyword,
    pub span: Span,
    /// Its placeholders are the columns of the examples. Only a scenario with errors lacks it.
    pub text: Option<Text>,
    /// The code up to the next marker.
    pub code: TokenStream,
}

impl Scenario {
    /// The names that tell its tests apart, a list for each level of modules.
    pub fn test_names(&self) -> Vec<Vec<Ident>> {
        let rows = self.examples.rows.iter().enumerate();
        let examples: Vec<_> = rows
            .map(|(index, row)| format_ident!("example_{}", index + 1, span = row.span))
            .collect();
        let mut levels = Vec::from_iter((!examples.is_empty()).then_some(examples));
        levels.extend(
            self.context
                .iter()
                .flat_map(|context| context.copies.clone()),
        );
        levels
    }
}

impl Examples {
    /// The variable that holds the index of the row that is running.
    pub fn row_index() -> Ident {
        Ident::new("row", Span::mixed_site())
    }

    /// An expression for a column's value in the row that is running.
    pub fn value(&self, column: &str) -> TokenStream {
        let arms = self.rows.iter().enumerate().filter_map(|(index, row)| {
            let value = row.get(column)?;
            Some(quote!(#index => #value,))
        });
        let row = Self::row_index();
        quote!(match #row { #(#arms)* _ => ::core::unreachable!() })
    }
}

impl Body {
    /// The keyword of each step, and where it stands.
    pub fn keywords(&self) -> Vec<(Keyword, Span)> {
        match self {
            Self::Calls(body) => body
                .calls
                .iter()
                .map(|call| (call.keyword, call.word.span()))
                .collect(),
            Self::Inline(body) => body
                .markers
                .iter()
                .map(|marker| (marker.keyword, marker.span))
                .collect(),
        }
    }
}
