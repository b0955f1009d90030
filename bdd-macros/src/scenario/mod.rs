//! `#[scenario]`: the model that every form of scenario is read into, and its checks.

mod batch;
mod calls;
mod examples;
mod expand;
mod inline;

use bdd_syntax::lean::Listed;
use bdd_syntax::order::{self, Keyword};
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{LitInt, LitStr};

pub use self::batch::{Batch, Home};
pub use self::examples::Examples;
use crate::errors::Errors;
use crate::head::{Head, Input};
use crate::item::{Attribute, Item, Outline, is_word, mentions};
use crate::options::{Options, default_private};
use crate::story;
use crate::text::{self, Piece};

pub struct Scenario {
    pub name: Ident,
    /// Those after the name, where rustc suggests a return type.
    pub parentheses: Span,
    pub settings: Settings,
    pub description: String,
    pub examples: Examples,
    /// Those that are not ours, such as `#[ignore]`.
    pub attributes: Vec<Attribute>,
    pub body: Body,
}

#[derive(Default)]
pub struct Settings {
    pub title: Vec<Piece>,
    pub tags: Vec<LitStr>,
    pub any_order: bool,
    pub keep_going: bool,
    pub serial: bool,
    pub retry: Option<u32>,
    pub timeout_nanos: Option<u64>,
}

pub enum Body {
    Calls {
        header: Option<Header>,
        prelude: TokenStream,
        calls: Vec<Call>,
        tail: TokenStream,
    },
    Inline {
        header: Header,
        markers: Vec<Marker>,
        block: Group,
    },
}

/// The signature of a scenario that has parameters, a return type or `async`.
#[derive(Default)]
pub struct Header {
    is_async: bool,
    parameters: Vec<Input>,
    output: Option<syn::Type>,
}

/// `given(an_account(100))`.
pub struct Call {
    pub keyword: Keyword,
    /// The keyword's own token, and the span of the parentheses after it.
    pub word: Ident,
    pub parentheses: Span,
    pub path: Vec<TokenTree>,
    pub arguments: Group,
    /// The source of the arguments, with a NUL between them.
    pub written: String,
    pub fails: bool,
}

/// `#[given("an empty list")]` on a statement.
pub struct Marker {
    keyword: Keyword,
    span: Span,
    text: Vec<Piece>,
}

pub fn expand(item: Item, errors: &mut Errors) -> TokenStream {
    if item.has("story") {
        return story::expand(item, errors);
    }
    expand_in(item, &mut Home::default(), &default_private(), errors)
}

pub fn stray_example(mut item: Item, errors: &mut Errors) -> TokenStream {
    errors.at(
        Span::call_site(),
        "`#[example]` goes below `#[scenario]` or `#[story]`",
    );
    // Put where it belongs, it leaves no parameter without a value.
    let owners = item.take(|attribute| matches!(attribute.name.as_str(), "scenario" | "story"));
    let row = &item.attributes[0].options;
    if owners.is_empty() {
        quote!(#[allow(dead_code)] #item)
    } else {
        quote!(#(#owners)* #[example(#row)] #item)
    }
}

/// Expands a function with `#[scenario]`.
pub fn expand_in(
    mut item: Item,
    home: &mut Home,
    private: &TokenStream,
    errors: &mut Errors,
) -> TokenStream {
    let before = errors.count();
    let attributes = item.take(|attribute| attribute.name == "scenario");
    if item.outline("fn").is_none() {
        errors.at(attributes[0].span, "`#[scenario]` goes on a function");
        return item.into_token_stream();
    }
    for repeated in &attributes[1..] {
        errors.at(
            repeated.span,
            "`#[scenario]` is given twice\nhelp: keep one of them",
        );
    }
    let mut options = Options::of(&attributes[0], errors);
    let title = options
        .value::<LitStr>("title", "\"..\"", errors)
        .or_else(|| options.text());
    let settings = Settings {
        tags: options.tags(errors),
        ..Settings::parse(&mut options, errors)
    };
    let own = options.private(errors);
    options.finish("scenario", errors);
    expand_function(
        item,
        title.as_ref(),
        settings,
        home,
        own.as_ref().unwrap_or(private),
        errors,
        before,
    )
}

/// Expands a function whose options have been read. `before` counts the errors that are not its own.
pub fn expand_function(
    mut item: Item,
    title: Option<&LitStr>,
    mut settings: Settings,
    home: &mut Home,
    private: &TokenStream,
    errors: &mut Errors,
    before: usize,
) -> TokenStream {
    let mut examples = Examples::take(&mut item, errors);
    let attributes = test_attributes(&mut item, errors);
    let Some(function) = item.outline("fn") else {
        return item.into_token_stream();
    };
    let Some(name) = function.name().cloned() else {
        return item.into_token_stream();
    };
    let header = Header::parse(&function, errors);
    examples.bind(
        header.as_ref().map_or(&[], |header| &header.parameters),
        errors,
    );
    if let Some(title) = title {
        settings.title = text::over_columns(title, &examples.columns, errors);
    }

    let read = errors.count();
    let tokens = crate::item::flatten(function.body.stream());
    let body = if inline::has_markers(&tokens) {
        let (markers, block) =
            inline::parse(&tokens, function.body, &examples.columns, private, errors);
        Body::Inline {
            header: header.unwrap_or_default(),
            markers,
            block,
        }
    } else {
        calls::parse(tokens, header, private, errors)
    };
    let (parentheses, description) = (
        function.rest.get(1).map_or(name.span(), TokenTree::span),
        item.description(),
    );
    let scenario = Scenario {
        name,
        parentheses,
        settings,
        description,
        examples,
        attributes,
        body,
    };
    if errors.count() == read {
        scenario.check_order(errors);
    }
    scenario.expand(home, private, errors.count() == before)
}

/// Takes the attributes that pass on to the test, and refuses those that would make it lie.
pub fn test_attributes(item: &mut Item, errors: &mut Errors) -> Vec<Attribute> {
    let mut kept = item.take(|attribute| attribute.name != "doc");
    kept.retain(|attribute| {
        let name = attribute.name.as_str();
        if name == "should_panic"
            || (name == "cfg_attr"
                && mentions(attribute.options.clone(), &|word| word == "should_panic"))
        {
            let help = "expect an `Err` from one step, as in `when(fails(step()))`";
            errors.at(
                attribute.span,
                format!("`#[should_panic]` would also pass when a `given` breaks\nhelp: {help}"),
            );
        } else if matches!(name, "rstest" | "test_case")
            || (name == "test" && attribute.path.len() > 1)
        {
            let help =
                "remove this attribute; async steps need none, and `#[example(..)]` gives cases";
            errors.over(
                attribute,
                format!("a scenario is already a test\nhelp: {help}"),
            );
        } else {
            return name != "test";
        }
        false
    });
    kept
}

impl Settings {
    /// The options that say how a scenario runs.
    pub fn parse(options: &mut Options, errors: &mut Errors) -> Self {
        let (keep_going, any_order) = (
            options.flag("keep_going", errors),
            options.flag("any_order", errors),
        );
        let retry = options
            .value::<LitInt>("retry", "2", errors)
            .and_then(|count| errors.keep(count.base10_parse()));
        let timeout = options
            .value::<LitStr>("timeout", "\"5s\"", errors)
            .and_then(|text| {
                errors.keep(
                    bdd_syntax::duration::parse(&text.value())
                        .map_err(|malformed| syn::Error::new(text.span(), malformed)),
                )
            });
        let timeout_nanos =
            timeout.map(|timeout| timeout.as_nanos().try_into().unwrap_or(u64::MAX));
        Self {
            keep_going,
            any_order,
            retry,
            timeout_nanos,
            serial: options.flag("serial", errors),
            ..Self::default()
        }
    }
}

impl Header {
    fn parse(function: &Outline<'_>, errors: &mut Errors) -> Option<Self> {
        // Most scenarios are `fn name()`, which needs no parser.
        if matches!(function.head, [word, _, TokenTree::Group(inputs)] if is_word(word, "fn") && inputs.stream().is_empty())
        {
            return None;
        }
        let head: Head =
            errors.keep(syn::parse2(TokenStream::from_iter(function.head.to_vec())))?;
        if !head.generics.params.is_empty() {
            errors.over(
                &head.generics,
                "a scenario cannot be generic\nhelp: give it cases with `#[example(..)]`",
            );
        }
        if let Some(receiver) = head.receiver {
            errors.over(receiver.tokens, "a scenario cannot be a method");
        }
        Some(Self {
            is_async: head.is_async,
            parameters: head.inputs,
            output: head.output,
        })
    }
}

impl Scenario {
    pub fn check_order(&self, errors: &mut Errors) {
        let steps = match &self.body {
            Body::Calls { calls, .. } => calls
                .iter()
                .map(|call| (call.keyword, call.word.span()))
                .listed(),
            Body::Inline { markers, .. } => markers
                .iter()
                .map(|marker| (marker.keyword, marker.span))
                .listed(),
        };
        let checked = order::roles(&steps.iter().map(|step| step.0).listed()).and_then(|roles| {
            if self.settings.any_order {
                Ok(())
            } else {
                order::check(&roles)
            }
        });
        if let Err(mistake) = checked {
            errors.at(
                mistake
                    .step()
                    .map_or(self.name.span(), |step| steps[step].1),
                mistake,
            );
        }
    }
}
