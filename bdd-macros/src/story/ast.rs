//! A story as it is written.

use proc_macro2::{Ident, Span, TokenStream};
use syn::LitStr;

use crate::context::Context;
use crate::errors::Parsed;
use crate::item::Item;
use crate::options::Bindings;
use crate::scenario::ast::Scenario;
use crate::step::ast::Step;

pub struct Story {
    /// The name of its module or function, or of its type in snake case.
    pub name: Ident,
    pub heading: Heading,
    pub form: Form,
    pub each: Option<Bindings>,
    pub background: Option<Background>,
    /// The context of the stories around it, as its own scenarios would name it.
    pub outer: Option<Context>,
    /// The `use` of a `#[scenario]` that the story acts for. See `Attribute::use_import`.
    pub scenario_import: Option<TokenStream>,
    /// The path of the runtime's hidden module.
    pub private: TokenStream,
}

pub struct Background {
    pub steps: Parsed<Scenario>,
    /// The function as it is written.
    pub item: Item,
    /// See `Attribute::use_import`.
    pub import: TokenStream,
}

/// What a story says about itself.
pub struct Heading {
    pub title: Option<String>,
    pub title_prefix: String,
    pub narrative: Vec<String>,
    pub description: String,
    pub url: Option<LitStr>,
    pub image: Option<LitStr>,
    pub tags: Vec<LitStr>,
}

pub enum Form {
    /// A function, which is the story's only scenario.
    Function(Box<Parsed<Scenario>>),
    /// A module of scenarios.
    Module(Module),
    /// A module or an `impl` block whose steps run top to bottom.
    Sequence(Box<Sequence>),
}

pub struct Module {
    pub members: Vec<Member>,
    /// Whether it has a scenario at any depth.
    pub has_scenarios: bool,
    /// Whether it calls a macro, which may make scenarios that cannot be seen here.
    pub calls_macros: bool,
}

/// An item of a module of scenarios.
pub struct Member {
    pub item: Item,
    pub scenario: Option<Parsed<Scenario>>,
}

pub struct Sequence {
    pub is_impl: bool,
    /// Its items, without the attributes of steps.
    pub items: Vec<Item>,
    pub steps: Vec<SequenceStep>,
    /// The scenario that calls the steps.
    pub scenario: Parsed<Scenario>,
}

pub struct SequenceStep {
    pub step: Parsed<Step>,
    /// The name of the struct that stands for the step.
    pub marker: Ident,
    /// The index of its function among the items.
    pub item: usize,
    /// Where its first `#[cfg]` is.
    pub condition: Option<Span>,
}

/// The short name that a module of scenarios gives the runtime's hidden module.
pub fn private_alias() -> TokenStream {
    quote::quote!(__bdd)
}
