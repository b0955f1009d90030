//! The expression of a scenario's plan.
//!
//! The plan is filled in by one const call for each step, which fails to compile at a step that
//! breaks a rule.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};
use syn::LitStr;

use super::batch::Batch;
use super::{body, calls};
use crate::context::Context;
use crate::item::Attribute;
use crate::options::Bindings;
use crate::scenario::ast::{Body, Call, Scenario, Title};
use crate::shim;
use crate::signature::Signature;
use crate::text::Piece;
use crate::tokens::{optional, position_of, respan, unraw};

/// Adds the scenario's body and plan to `batch`, and returns the path of the plan.
pub fn add(
    scenario: &Scenario,
    test: &str,
    story: Option<&Ident>,
    batch: &mut Batch,
) -> TokenStream {
    batch.calls_steps |= matches!(scenario.body, Body::Calls(_));
    let bare_calls = bare_calls(scenario);
    let (function, first) = match bare_calls {
        Some(calls) => batch.add_calls(calls, &scenario.private),
        None => (batch.add_function(|name| body::function(scenario, name)), 0),
    };

    let span = scenario.name.span();
    let private = respan(&scenario.private, span);
    let first = Literal::usize_unsuffixed(first);
    let written = written(scenario);
    let mut plan = match story {
        Some(story) => {
            quote_spanned!(span=> #private::Plan::of(&#story, #test, #written, #function, #first))
        }
        None => quote_spanned! {span=>
            #private::Plan::at(::core::module_path!(), #test, #written, #function, #first)
        },
    };
    if let Some(details) = details(scenario) {
        plan.extend(quote_spanned!(span=> .with(&#details)));
    }
    if bare_calls.is_none() {
        plan.extend(quote!(.whole()));
    }

    match &scenario.body {
        Body::Calls(body) => {
            let add = |earlier, call| calls::added_to(earlier, call, &scenario.private);
            batch.add_plan(body.calls.iter().fold(plan, add), body.calls.len())
        }
        Body::Inline(body) => {
            for marker in &body.markers {
                let keyword = Ident::new(marker.keyword.name(), marker.span);
                plan.extend(quote_spanned!(marker.span=> .#keyword()));
            }
            batch.add_plan(plan, body.markers.len())
        }
    }
}

/// The calls of a scenario that has nothing else, and so needs no function of its own.
fn bare_calls(scenario: &Scenario) -> Option<&[Call]> {
    let Body::Calls(body) = &scenario.body else {
        return None;
    };
    let is_bare = scenario.head.is_none()
        && body.declarations.is_empty()
        && scenario.examples.rows.is_empty();
    is_bare.then_some(&body.calls)
}

fn written(scenario: &Scenario) -> String {
    let columns = &scenario.examples.columns;
    match &scenario.body {
        Body::Calls(body) => calls::written(&body.calls, columns),
        Body::Inline(body) => {
            let texts = body
                .markers
                .iter()
                .filter_map(|marker| marker.text.as_ref());
            let texts: Vec<_> = texts
                .map(|text| calls::written_text(text, columns))
                .collect();
            texts.join("\u{1}")
        }
    }
}

/// The runtime's `Details`, if any of them differs from the default.
fn details(scenario: &Scenario) -> Option<TokenStream> {
    let Scenario {
        settings,
        description,
        examples,
        private,
        ..
    } = scenario;
    let mut fields = Vec::new();
    if let Some(title) = &settings.title {
        let pieces = match title {
            Title::Own(text) => text.pieces(|name| position_of(name, &examples.columns)),
            Title::OfStory(title) => vec![Piece::Text(title.clone())],
            Title::Name => vec![Piece::Name(unraw(&scenario.name))],
        };
        let title = Piece::expand_all(&pieces, private);
        fields.push(quote!(title: #title));
    }
    if !description.is_empty() {
        fields.push(quote!(description: #description));
    }
    if !settings.tags.is_empty() {
        let tags = &settings.tags;
        fields.push(quote!(tags: &[#(#tags),*]));
    }
    if settings.start_paused {
        fields.push(quote!(start_paused: true));
    }
    if settings.keep_going {
        fields.push(quote!(keep_going: true));
    }
    if settings.serial {
        fields.push(quote!(serial: true));
    }
    if let Some(retry) = settings.retry {
        fields.push(quote!(retry: ::core::option::Option::Some(#retry)));
    }
    let nanos = |time: std::time::Duration| u64::try_from(time.as_nanos()).unwrap_or(u64::MAX);
    if let Some(nanos) = settings.retry_after.map(nanos) {
        fields.push(quote!(retry_after_nanos: #nanos));
    }
    if let Some(nanos) = settings.timeout.map(nanos) {
        fields.push(quote!(timeout_nanos: ::core::option::Option::Some(#nanos)));
    }
    if let Some(ignored) = ignored(&scenario.attributes) {
        fields.push(quote!(ignored: const { #ignored }));
    }
    if let Some(Context { path, .. }) = &scenario.context {
        fields.push(quote!(context: ::core::option::Option::Some(#path)));
    }
    if let Some(signature) = &scenario.with_state {
        // What the scenario returns is no step's result.
        let signature = Signature {
            output: None,
            ..signature.clone()
        };
        let state = shim::unnamed_signature(&unraw(&scenario.name), &signature, private);
        fields.push(quote!(state: ::core::option::Option::Some(&const { #state })));
    }
    if !examples.columns.is_empty() {
        let columns = &examples.columns;
        let rows = examples.rows.iter().map(|row| shown_row(row, columns));
        fields.push(quote!(columns: &[#(#columns),*], rows: &[#(#rows),*]));
    }
    (!fields.is_empty())
        .then(|| quote!(#private::Details { #(#fields,)* ..#private::Details::NONE }))
}

/// A row's values as a report shows them: as written, but a string without its quotes.
fn shown_row(row: &Bindings, columns: &[String]) -> TokenStream {
    let values =
        columns.iter().map(
            |column| match row.get(column).cloned().map(syn::parse2::<LitStr>) {
                Some(Ok(text)) => text.value(),
                _ => row.written(column).to_owned(),
            },
        );
    quote!(&[#(#values),*])
}

/// An expression for the reason of the first `#[ignore]` that is in force.
fn ignored(attributes: &[Attribute]) -> Option<TokenStream> {
    let mut conditions = Vec::new();
    let mut reasons = Vec::new();
    for (condition, attribute) in attributes.iter().flat_map(Attribute::nested) {
        if attribute.name == "ignore" {
            let reason = attribute.options;
            conditions.push(condition);
            reasons.push(optional(Some(if reason.is_empty() {
                quote!("")
            } else {
                reason
            })));
        }
    }
    (!conditions.is_empty()).then(|| {
        quote!(#(if ::core::cfg!(#conditions) { #reasons } else)* { ::core::option::Option::None })
    })
}
