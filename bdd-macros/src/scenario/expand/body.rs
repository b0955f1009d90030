//! The code that runs a scenario's steps.

use bdd_syntax::order::Role;
use proc_macro2::{Delimiter, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};

use super::dropped;
use crate::editor;
use crate::scenario::ast::{Body, Call, Calls, Examples, Inline, Scenario, Target};
use crate::shim::{self, MayReturn};
use crate::signature::{Parameter, Signature};
use crate::tokens::{flatten, group, is_punct, is_word, refill};

/// The parameter that holds the number of the step to run.
pub fn step_number() -> Ident {
    Ident::new("step", Span::mixed_site())
}

/// The function `name`, which runs the whole body with the values of a row.
pub fn function(scenario: &Scenario, name: &Ident) -> TokenStream {
    let Scenario {
        head,
        examples,
        private,
        ..
    } = scenario;
    let row = Examples::row_index();
    let parameters = head.as_ref().map_or(&[][..], |head| &head.inputs);
    let output = head.as_ref().and_then(|head| head.output.as_ref());
    let is_async = head.as_ref().is_some_and(|head| head.is_async);
    let (block, is_async) = match &scenario.body {
        Body::Inline(body) => (inline_block(body, private), is_async),
        Body::Calls(body) => (calls_block(body, is_async, private), false),
    };

    let lint = matches!(scenario.body, Body::Inline(_)).then(dropped::lint);

    // Errors point at the user's signature, but lints still see generated code.
    let span = Span::call_site().located_at(scenario.name.span());
    if !is_async && output.is_none() && parameters.is_empty() && examples.rows.is_empty() {
        let parameters = quote_spanned!(scenario.parentheses=> (_: usize));
        return quote_spanned!(span=> #lint fn #name #parameters #block);
    }

    let (parameters, values) = if head.is_some() {
        let values = examples.columns.iter().map(|column| examples.value(column));
        (quote!(#(#parameters),*), quote!(#(#values),*))
    } else {
        // A story that runs top to bottom has no parameters. Its calls pick from the row.
        (quote!(#row: usize), quote!(#row))
    };
    let inner = format_ident!("{name}_as_written");
    let asyncness = is_async.then(|| quote_spanned!(span=> async));
    let start = quote_spanned!(span=> #lint #asyncness fn #inner);
    let parameters = quote_spanned!(scenario.parentheses=> (#parameters));
    let arrow = output.map(|output| quote!(-> #output));
    let answers = shim::import_answers(private);
    let run = match &scenario.with_state {
        Some(signature) => call_with_state(scenario, signature, &inner),
        None => shim::conclude(
            quote!(#inner(#values)),
            is_async,
            output,
            MayReturn::Unit,
            private,
            Span::call_site(),
        ),
    };
    quote! {
        #start #parameters #arrow #block
        fn #name(#row: usize) { #answers #run }
    }
}

/// Statements that call `function` with the values of a row, and with the state that it takes.
fn call_with_state(scenario: &Scenario, signature: &Signature, function: &Ident) -> TokenStream {
    let arguments = signature.arguments().into_iter().map(|argument| {
        let Parameter { local, ty, .. } = argument;
        let value = scenario.examples.value(&argument.name);
        quote!(let #local: #ty = #value;)
    });
    let signature = Signature {
        callee: quote!(#function),
        ..signature.clone()
    };
    let call = shim::call(&signature, MayReturn::Unit, &scenario.private);
    quote!(#(#arguments)* #call)
}

/// The user's block, with a call to the runtime in place of each marker.
fn inline_block(body: &Inline, private: &TokenStream) -> TokenStream {
    let opening = &body.opening;
    let mut role = None;
    let steps = body.markers.iter().map(|marker| {
        role = marker.keyword.role().or(role);
        match role {
            Some(Role::Then) => dropped::refusing_bools(&marker.code, private),
            _ => marker.code.clone(),
        }
    });
    let code = quote!(#opening #(#private::mark(); #steps)*);
    TokenTree::from(group(Delimiter::Brace, code, body.braces)).into()
}

/// The block is never async, because sync steps must run outside `block_on`.
fn calls_block(body: &Calls, is_async: bool, private: &TokenStream) -> TokenStream {
    let Calls {
        declarations,
        calls,
        result,
    } = body;
    let step = step_number();
    let arms = TokenStream::from_iter(arms(calls, 0, private));
    let code = quote! {
        #declarations
        #private::steps(&mut |#step| match #step { #arms _ => {} });
        #result
    };
    if is_async {
        let code = without_await(code);
        quote!({ #[allow(unused_imports)] use #private::Wait as _; #code })
    } else {
        quote!({ #code })
    }
}

/// Turns each `.await` outside an async block or closure into a blocking wait.
pub fn without_await(code: TokenStream) -> TokenStream {
    let mut output = Vec::<TokenTree>::new();
    let mut in_async = false;
    for token in flatten(code) {
        match &token {
            _ if is_word(&token, "async") => in_async = true,
            _ if is_punct(&token, ';') => in_async = false,
            TokenTree::Group(group) if in_async => in_async = group.delimiter() != Delimiter::Brace,
            TokenTree::Group(group) => {
                output.push(refill(group, without_await(group.stream())).into());
                continue;
            }
            _ if !in_async && is_word(&token, "await") => {
                output.extend(quote_spanned!(token.span()=> __wait()));
                continue;
            }
            _ => {}
        }
        output.push(token);
    }
    TokenStream::from_iter(output)
}

/// The arms of a `match` that run `calls`, numbered from `first`: `0 => <an_account>::CALL(100),`.
///
/// This runs for every step, so it pushes tokens where `quote!` would ask rustc for a stream.
pub fn arms(calls: &[Call], first: usize, private: &TokenStream) -> Vec<TokenTree> {
    let span = Span::call_site();
    let mut tokens = Vec::new();
    for (number, call) in (first..).zip(calls) {
        tokens.push(Literal::usize_unsuffixed(number).into());
        tokens.push(punct('=', Spacing::Joint, span));
        tokens.push(punct('>', Spacing::Alone, span));
        match &call.target {
            Target::Function {
                path, arguments, ..
            } if editor::is_asking() => {
                let mention = call
                    .is_written
                    .then(|| editor::mention(quote!(#(#path)*), private));
                let call = editor::call(path, arguments);
                tokens.extend(quote!({ #mention #call }));
            }
            Target::Function {
                path, arguments, ..
            } => {
                push_member(path, "CALL", &mut tokens);
                tokens.push(arguments.clone().into());
            }
            Target::Closure(closure) => {
                let answers = shim::import_answers(private);
                let call = shim::call(&closure.signature, MayReturn::WhatItDeclares, private);
                tokens.extend(quote!({ #answers #call }));
            }
        }
        tokens.push(punct(',', Spacing::Alone, span));
    }
    tokens
}

/// Pushes `<path>::member`. With the brackets, rustc says of an unknown step that it cannot find it.
pub fn push_member(path: &[TokenTree], member: &str, tokens: &mut Vec<TokenTree>) {
    let first = path[0].span();
    let last = path[path.len() - 1].span();
    tokens.push(punct('<', Spacing::Alone, first));
    tokens.extend_from_slice(path);
    tokens.push(punct('>', Spacing::Alone, last));
    tokens.push(punct(':', Spacing::Joint, last));
    tokens.push(punct(':', Spacing::Alone, last));
    tokens.push(Ident::new(member, last).into());
}

pub fn punct(symbol: char, spacing: Spacing, span: Span) -> TokenTree {
    let mut punct = Punct::new(symbol, spacing);
    punct.set_span(span);
    punct.into()
}
