//! A scenario expands to a plan in a static, and a `#[test]` that hands it to the runtime.
//!
//! The plan is filled in by one const call for each step, which fails to compile where the step
//! is at fault. Every token here is paid for by every scenario on every edit, so there are few.

use bdd_syntax::lean::{Listed, after_ordinary, replaced};
use proc_macro2::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{TokenStreamExt, format_ident, quote, quote_spanned};

use super::batch::{Batch, Home, arms};
use super::examples::row_index;
use super::{Body, Call, Header, Marker, Scenario, Settings};
use crate::item::{Attribute, flatten, is_punct, is_word, joined, unraw};
use crate::shim::{Accept, conclude, import_answers, respan};
use crate::text::{self, Piece};

impl Scenario {
    /// Without `sound`, only the body is expanded: rustc still checks it, and the editor still
    /// completes in it, but one mistake leads to no second error.
    pub fn expand(&self, home: &mut Home, private: &TokenStream, sound: bool) -> TokenStream {
        let (plan, mut tokens) = self.plan(&unraw(&self.name), home, private, sound);
        if sound {
            tokens.extend(self.tests(&plan, private));
        }
        tokens
    }

    fn attributes_where(&self, wanted: impl Fn(&Attribute) -> bool) -> TokenStream {
        let mut tokens = TokenStream::new();
        tokens.append_all(
            self.attributes
                .iter()
                .filter(|attribute| attribute.name == "cfg" || wanted(attribute)),
        );
        tokens
    }

    /// The path of the plan, and what defines it unless `home` will. `test` is the test's name
    /// inside the scenario's module.
    pub fn plan(
        &self,
        test: &str,
        home: &mut Home,
        private: &TokenStream,
        sound: bool,
    ) -> (TokenStream, TokenStream) {
        let attributes = self.attributes_where(Attribute::is_lint);
        if let Some(shared) = home
            .batch
            .as_mut()
            .filter(|_| sound && attributes.is_empty())
        {
            return (
                self.add_to(shared, test, home.story.as_ref(), private),
                shared.take_if_full(private),
            );
        }
        let mut batch = Batch::new(&unraw(&self.name));
        let path = self.add_to(&mut batch, test, home.story.as_ref(), private);
        (
            path,
            if sound {
                batch.take(&attributes, private)
            } else {
                batch.unchecked(&attributes, private)
            },
        )
    }

    fn add_to(
        &self,
        batch: &mut Batch,
        test: &str,
        story: Option<&Ident>,
        private: &TokenStream,
    ) -> TokenStream {
        batch.calls_steps |= matches!(self.body, Body::Calls { .. });
        let (body, first) = match &self.body {
            Body::Calls { calls, .. } if !self.is_whole() => {
                (batch.dispatcher(), batch.add_arms(calls))
            }
            _ => (batch.add_function(|name| self.whole(name, private)), 0),
        };
        let written = match &self.body {
            Body::Calls { calls, .. } => calls.iter().map(|call| &*call.written).joined("\u{1}"),
            Body::Inline { markers, .. } => markers.iter().map(Marker::written).joined("\u{1}"),
        };
        let (span, first) = (self.name.span(), Literal::usize_unsuffixed(first));
        let at = respan(private, span);
        let mut start = match story {
            Some(story) => {
                quote_spanned!(span=> #at::Plan::of(&#story, #test, #written, #body, #first))
            }
            None => {
                quote_spanned!(span=> #at::Plan::at(::core::module_path!(), #test, #written, #body, #first))
            }
        };
        start.append_all(
            self.details(private)
                .map(|details| quote!(.with(&#details))),
        );
        start.append_all(self.is_whole().then(|| quote!(.whole())));
        match &self.body {
            Body::Calls { calls, .. } => batch.add_plan(
                calls.iter().fold(start, |plan, call| call.check(plan)),
                calls.len(),
            ),
            Body::Inline { markers, .. } => {
                markers.iter().for_each(|marker| marker.check(&mut start));
                batch.add_plan(start, markers.len())
            }
        }
    }

    /// One test, or a module with one for each example. `plan` is the static's path from beside them.
    pub fn tests(&self, plan: &TokenStream, private: &TokenStream) -> TokenStream {
        let name = &self.name;
        if self.examples.rows.is_empty() {
            let attributes = self.attributes_where(|attribute| !attribute.is_lint());
            return quote!(#[test] #attributes fn #name() { #private::run(&#plan, 0) });
        }
        let (conditions, tests) = (
            self.attributes_where(|_| false),
            self.example_tests(&quote!(super::#plan), private),
        );
        quote!(#conditions #[cfg(test)] mod #name { #[allow(unused_imports)] use super::*; #tests })
    }

    pub fn example_tests(&self, plan: &TokenStream, private: &TokenStream) -> TokenStream {
        let attributes = self.attributes_where(|attribute| !attribute.is_lint());
        let tests = self.examples.rows.iter().enumerate().map(|(index, row)| {
            let name = format_ident!("example_{}", index + 1, span = row.span);
            quote!(#[test] #attributes fn #name() { #private::run(&#plan, #index) })
        });
        joined(tests)
    }

    /// Whether the body takes an example row and announces its steps, instead of a step's index.
    fn is_whole(&self) -> bool {
        match &self.body {
            Body::Calls {
                header, prelude, ..
            } => header.is_some() || !prelude.is_empty() || !self.examples.rows.is_empty(),
            Body::Inline { .. } => true,
        }
    }

    /// The function `name`, which runs the body with the values of a row.
    fn whole(&self, name: &Ident, private: &TokenStream) -> TokenStream {
        let (row, index) = (row_index(), Ident::new("step", Span::mixed_site()));
        let (header, is_async, block) = match &self.body {
            Body::Inline { header, block, .. } => (Some(header), header.is_async, quote!(#block)),
            Body::Calls {
                header,
                prelude,
                calls,
                tail,
            } => {
                let arms = arms(calls, 0);
                let steps = quote!(#private::steps(&mut |#index| match #index { #arms _ => {} }););
                (header.as_ref(), false, quote!({ #prelude #steps #tail }))
            }
        };
        let plain = Header::default();
        let Header {
            parameters, output, ..
        } = header.unwrap_or(&plain);
        // Errors point at the user's signature, but lints still see generated code.
        let span = Span::call_site().located_at(self.name.span());
        if !is_async && output.is_none() && parameters.is_empty() && self.examples.rows.is_empty() {
            let (head, parameters) = (
                quote_spanned!(span=> fn #name),
                quote_spanned!(self.parentheses=> (_: usize)),
            );
            return quote!(#head #parameters #block);
        }
        let (inner, keyword) = (
            format_ident!("{name}_as_written"),
            is_async.then(|| quote_spanned!(span=> async)),
        );
        let arrow = output.as_ref().map(|output| quote!(-> #output));
        let column = |index| self.examples.columns.get(index).map_or("", String::as_str);
        let values = (0..parameters.len()).map(|index| self.examples.value(column(index)));
        // A story that is its own scenario has no parameters: its calls pick their values from the row.
        let (parameters, values) = if header.is_none() && !self.examples.rows.is_empty() {
            (quote!(#row: usize), quote!(#row))
        } else {
            (quote!(#(#parameters),*), quote!(#(#values),*))
        };
        let run = conclude(
            quote!(#inner(#values)),
            is_async,
            output.as_ref(),
            Accept::Unit,
            private,
            Span::call_site(),
        );
        let answers = import_answers(private);
        let parameters = quote_spanned!(self.parentheses=> (#parameters));
        let head = quote_spanned!(span=> #keyword fn #inner);
        quote! {
            #head #parameters #arrow #block
            fn #name(#row: usize) { #answers #run }
        }
    }

    fn details(&self, private: &TokenStream) -> Option<TokenStream> {
        let Settings {
            title,
            tags,
            keep_going,
            serial,
            retry,
            timeout_nanos,
            ..
        } = &self.settings;
        let (description, columns) = (&self.description, &self.examples.columns);
        let ignored = self
            .attributes
            .iter()
            .filter(|_| cfg!(feature = "documents"))
            .filter_map(ignoring);
        let ignored = ignored.rev().fold(None, |otherwise, (condition, reason)| {
            let otherwise = otherwise.unwrap_or_else(|| quote!(::core::option::Option::None));
            Some(quote!(if ::core::cfg!(#condition) { ::core::option::Option::Some(#reason) } else { #otherwise }))
        });
        let fields = [
            (!title.is_empty())
                .then(|| text::expand(title, private))
                .map(|title| quote!(title: #title)),
            (!description.is_empty()).then(|| quote!(description: #description)),
            (!tags.is_empty()).then(|| quote!(tags: &[#(#tags),*])),
            keep_going.then(|| quote!(keep_going: true)),
            serial.then(|| quote!(serial: true)),
            ignored.map(|ignored| quote!(ignored: const { #ignored })),
            retry.map(|retry| quote!(retry: ::core::option::Option::Some(#retry))),
            timeout_nanos.map(|nanos| quote!(timeout_nanos: ::core::option::Option::Some(#nanos))),
            (!columns.is_empty())
                .then(|| self.examples.shown())
                .map(|rows| quote!(columns: &[#(#columns),*], rows: #rows)),
        ];
        let fields = fields.iter().filter_map(Option::as_ref).listed();
        (!fields.is_empty())
            .then(|| quote!(#private::Details { #(#fields,)* ..#private::Details::NONE }))
    }
}

/// The condition and the reason of `#[ignore]`, `#[ignore = "why"]`, or either inside `#[cfg_attr]`.
fn ignoring(attribute: &Attribute) -> Option<(TokenStream, TokenStream)> {
    let reason = |tokens: &[TokenTree]| match tokens {
        [word] if is_word(word, "ignore") => Some(quote!("")),
        [word, _, reason @ ..] if is_word(word, "ignore") => Some(quote!(#(#reason)*)),
        _ => None,
    };
    match attribute.name.as_str() {
        "ignore" => {
            let Some(TokenTree::Group(brackets)) = quote!(#attribute).into_iter().last() else {
                return None;
            };
            Some((
                quote!(all()),
                reason(&flatten(brackets.stream())).unwrap_or_else(|| quote!("")),
            ))
        }
        "cfg_attr" => {
            let tokens = flatten(attribute.options.clone());
            let mut parts = tokens.split(|token| is_punct(token, ','));
            let condition = parts.next()?;
            Some((quote!(#(#condition)*), parts.find_map(reason)?))
        }
        _ => None,
    }
}

fn punct(symbol: char, spacing: Spacing, span: Span) -> TokenTree {
    let mut punct = Punct::new(symbol, spacing);
    punct.set_span(span);
    punct.into()
}

// These two run for every step, so they push tokens where `quote!` would build a stream for each.
impl Call {
    /// `<path>::member`. With the brackets, rustc says of an unknown step that it cannot find it.
    fn member(&self, member: &str, tokens: &mut Vec<TokenTree>) {
        let (first, last) = (self.path[0].span(), self.path[self.path.len() - 1].span());
        tokens.push(punct('<', Spacing::Alone, first));
        tokens.extend_from_slice(&self.path);
        tokens.push(punct('>', Spacing::Alone, last));
        tokens.push(punct(':', Spacing::Joint, last));
        tokens.push(punct(':', Spacing::Alone, last));
        tokens.push(Ident::new(member, last).into());
    }

    /// `0 => <an_account>::CALL(100),`
    pub(super) fn arm(&self, index: usize, tokens: &mut Vec<TokenTree>) {
        let span = Span::call_site();
        tokens.push(Literal::usize_unsuffixed(index).into());
        tokens.push(punct('=', Spacing::Joint, span));
        tokens.push(punct('>', Spacing::Alone, span));
        self.member("CALL", tokens);
        tokens.push(self.arguments.clone().into());
        tokens.push(punct(',', Spacing::Alone, span));
    }

    /// `<an_account>::STEP.given(earlier)`, spanned so that an error underlines the user's statement.
    fn check(&self, earlier: TokenStream) -> TokenStream {
        let (span, mut tokens) = (self.word.span(), Vec::new());
        self.member("STEP", &mut tokens);
        tokens[0].set_span(span);
        if self.fails {
            tokens.extend(quote!(.fails()));
        }
        let mut arguments = Group::new(Delimiter::Parenthesis, earlier);
        arguments.set_span(self.parentheses);
        tokens.extend([
            punct('.', Spacing::Alone, span),
            self.word.clone().into(),
            arguments.into(),
        ]);
        TokenStream::from_iter(tokens)
    }
}

impl Marker {
    /// Its text, with the index of each column between NULs.
    fn written(&self) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(words) if after_ordinary(words.as_bytes()).is_empty() => words.clone(),
            Piece::Text(words) | Piece::Name(words) => {
                replaced(words, &[("\0", "\\0"), ("\u{1}", "\\u{1}")])
            }
            Piece::Value(index) | Piece::Trailing(index) => format!("\0{index}\0"),
        };
        self.text.iter().map(piece).joined("")
    }

    /// `.given()`
    fn check(&self, plan: &mut TokenStream) {
        let keyword = Ident::new(self.keyword.name(), self.span);
        plan.extend(quote_spanned!(self.span=> .#keyword()));
    }
}
