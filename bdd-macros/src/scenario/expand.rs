//! A scenario expands to a static plan, and a `#[test]` that hands it to the runtime.
//!
//! The plan is filled in by one const call for each step, which fails to compile where the step
//! is at fault. Every token here is paid for by every scenario on every edit, so there are few.

use proc_macro2::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{TokenStreamExt, format_ident, quote, quote_spanned};

use super::examples::row_index;
use super::{Body, Call, Header, Marker, Scenario, Settings};
use crate::item::unraw;
use crate::signature::{conclude, respan, unit_only};
use crate::text;

/// Where a scenario is.
pub enum Home {
    /// In whatever story is around its module, if any.
    Module,
    /// In the story whose plan is this static.
    Story(Ident),
}

impl Scenario {
    /// Without `sound`, only the body is expanded: rustc still checks it, and the editor still
    /// completes in it, but one mistake leads to no second error.
    pub fn expand(&self, home: &Home, private: &TokenStream, sound: bool) -> TokenStream {
        let (plan, mut tokens) = self.plan(&unraw(&self.name), home, private, sound);
        if sound {
            tokens.extend(self.tests(&quote!(#plan), private));
        }
        tokens
    }

    fn attributes_where(&self, wanted: impl Fn(&crate::item::Attribute) -> bool) -> TokenStream {
        let mut tokens = TokenStream::new();
        tokens.append_all(self.attributes.iter().filter(|attribute| attribute.name == "cfg" || wanted(attribute)));
        tokens
    }

    /// The static's name and the static. `test` is the test's name inside the scenario's module.
    pub fn plan(&self, test: &str, home: &Home, private: &TokenStream, sound: bool) -> (Ident, TokenStream) {
        let name = format_ident!("__{}", self.name, span = Span::call_site());
        let attributes = self.attributes_where(crate::item::Attribute::is_lint);
        let mut body = self.body(private);
        if matches!(home, Home::Module) {
            body.extend(import_steps(private));
        }
        if !sound {
            return (name, quote!(#attributes #[allow(unused)] const _: () = { #body };));
        }

        let mut steps = Vec::new();
        let count = match &self.body {
            Body::Calls { calls, .. } => {
                calls.iter().for_each(|call| call.check(&mut steps));
                calls.len()
            }
            Body::Inline { markers, .. } => {
                steps.extend(markers.iter().flat_map(|marker| marker.check(private)));
                markers.len()
            }
        };
        let (steps, count) = (TokenStream::from_iter(steps), Literal::usize_unsuffixed(count));
        let (span, located) = (self.name.span(), respan(private, self.name.span()));
        let (local, function) = (plan_local(span), body_name());
        let written = match &self.body {
            Body::Calls { calls, .. } => {
                calls.iter().map(|call| call.written.as_str()).collect::<Vec<_>>().join("\u{1}")
            }
            Body::Inline { .. } => String::new(),
        };
        let start = match home {
            Home::Story(story) => quote_spanned!(span=> #located::Plan::of(&#story, #test, #written, #function)),
            Home::Module => {
                quote_spanned!(span=> #located::Plan::at(::core::module_path!(), #test, #written, #function))
            }
        };
        let details = self.details(private).map(|details| quote!(#local.details = &#details;));
        let item = quote! {
            #attributes
            static #name: #private::Steps<#count> = {
                #body
                let mut #local = #start;
                #details
                #steps
                #local
            };
        };
        (name, item)
    }

    /// One test, or a module with one for each example. `plan` is the static's path from beside them.
    pub fn tests(&self, plan: &TokenStream, private: &TokenStream) -> TokenStream {
        let name = &self.name;
        if self.examples.rows.is_empty() {
            let attributes = self.attributes_where(|attribute| !attribute.is_lint());
            return quote!(#[test] #attributes fn #name() { #private::run(&#plan, 0) });
        }
        let (conditions, tests) =
            (self.attributes_where(|_| false), self.example_tests(&quote!(super::#plan), private));
        quote!(#conditions #[cfg(test)] mod #name { #[allow(unused_imports)] use super::*; #tests })
    }

    pub fn example_tests(&self, plan: &TokenStream, private: &TokenStream) -> TokenStream {
        let attributes = self.attributes_where(|attribute| !attribute.is_lint());
        let tests = self.examples.rows.iter().enumerate().map(|(index, row)| {
            let name = format_ident!("example_{}", index + 1, span = row.span);
            quote!(#[test] #attributes fn #name() { #private::run(&#plan, #index) })
        });
        tests.collect()
    }

    /// Whether the body takes an example row and announces its steps, instead of a step's index.
    fn is_whole(&self) -> bool {
        match &self.body {
            Body::Calls { header, prelude, .. } => {
                header.is_some() || !prelude.is_empty() || !self.examples.rows.is_empty()
            }
            Body::Inline { .. } => true,
        }
    }

    fn body(&self, private: &TokenStream) -> TokenStream {
        let (name, row, index) = (body_name(), row_index(), Ident::new("step", Span::mixed_site()));
        let (header, is_async, block) = match &self.body {
            Body::Inline { header, block, .. } => (Some(header), header.is_async, quote!(#block)),
            Body::Calls { header, prelude, calls, tail } => {
                let mut arms = Vec::new();
                for (at, call) in calls.iter().enumerate() {
                    call.arm((at + 1 < calls.len()).then_some(at), &mut arms);
                }
                let arms = if calls.is_empty() { quote!(_ => {}) } else { TokenStream::from_iter(arms) };
                if !self.is_whole() {
                    return quote!(fn #name(#index: usize) { match #index { #arms } });
                }
                let steps = quote!(#private::steps(&mut |#index| match #index { #arms }););
                if header.is_none() {
                    return quote!(fn #name(#row: usize) { #prelude #steps #private::done(); });
                }
                (header.as_ref(), false, quote!({ #prelude #steps #tail }))
            }
        };
        let plain = Header::default();
        let Header { parameters, output, .. } = header.unwrap_or(&plain);
        let (inner, keyword) = (Ident::new("__scenario", Span::mixed_site()), is_async.then(|| quote!(async)));
        let arrow = output.as_ref().map(|output| quote!(-> #output));
        let unbound = std::iter::repeat("");
        let columns = self.examples.columns.iter().map(String::as_str).chain(unbound).take(parameters.len());
        let values = columns.map(|column| self.examples.value(column));
        let run = conclude(quote!(#inner(#(#values),*)), is_async, output.as_ref(), private, unit_only(private));
        quote! {
            #keyword fn #inner(#(#parameters),*) #arrow #block
            fn #name(#row: usize) { #run }
        }
    }

    fn details(&self, private: &TokenStream) -> Option<TokenStream> {
        let Settings { title, tags, keep_going, serial, retry, timeout_nanos, .. } = &self.settings;
        let (description, columns) = (&self.description, &self.examples.columns);
        let ignored = self.attributes.iter().any(|attribute| attribute.name == "ignore");
        let fields = [
            (!title.is_empty()).then(|| text::expand(title, private)).map(|title| quote!(title: #title)),
            (!description.is_empty()).then(|| quote!(description: #description)),
            (!tags.is_empty()).then(|| quote!(tags: &[#(#tags),*])),
            keep_going.then(|| quote!(keep_going: true)),
            serial.then(|| quote!(serial: true)),
            ignored.then(|| quote!(ignored: true)),
            retry.map(|retry| quote!(retry: ::core::option::Option::Some(#retry))),
            timeout_nanos.map(|nanos| quote!(timeout_nanos: ::core::option::Option::Some(#nanos))),
            self.is_whole().then(|| quote!(whole: true)),
            (!columns.is_empty())
                .then(|| self.examples.shown())
                .map(|rows| quote!(columns: &[#(#columns),*], rows: #rows)),
        ];
        let fields: Vec<_> = fields.into_iter().flatten().collect();
        (!fields.is_empty()).then(|| quote!(#private::Details { #(#fields,)* ..#private::Details::NONE }))
    }
}

/// Brings `STEP` and `CALL` into scope. A story does it once for all of its scenarios.
pub fn import_steps(private: &TokenStream) -> TokenStream {
    quote!(#[allow(unused_imports)] use #private::Step as _;)
}

fn body_name() -> Ident {
    Ident::new("__body", Span::mixed_site())
}

/// Its span decides where rustc says that a step's check was called.
fn plan_local(span: Span) -> Ident {
    Ident::new("__plan", Span::call_site().located_at(span))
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
    fn arm(&self, index: Option<usize>, tokens: &mut Vec<TokenTree>) {
        let span = Span::call_site();
        tokens
            .push(index.map_or_else(|| Ident::new("_", span).into(), |index| Literal::usize_unsuffixed(index).into()));
        tokens.push(punct('=', Spacing::Joint, span));
        tokens.push(punct('>', Spacing::Alone, span));
        self.member("CALL", tokens);
        tokens.push(self.arguments.clone().into());
        tokens.push(punct(',', Spacing::Alone, span));
    }

    /// `__plan.given(<an_account>::STEP);`
    fn check(&self, tokens: &mut Vec<TokenTree>) {
        let (span, mut inside) = (self.word.span(), Vec::new());
        self.member("STEP", &mut inside);
        if self.fails {
            inside.extend(quote!(.fails()));
        }
        let mut arguments = Group::new(Delimiter::Parenthesis, TokenStream::from_iter(inside));
        arguments.set_span(self.parentheses);
        tokens.push(plan_local(span).into());
        tokens.push(punct('.', Spacing::Alone, span));
        tokens.push(self.word.clone().into());
        tokens.push(arguments.into());
        tokens.push(punct(';', Spacing::Alone, Span::call_site()));
    }
}

impl Marker {
    fn check(&self, private: &TokenStream) -> TokenStream {
        let (local, keyword) = (plan_local(self.span), format_ident!("{}", format!("{:?}", self.keyword)));
        let text = text::expand(&self.text, private);
        quote_spanned!(self.span=> #local.inline(#private::Keyword::#keyword, #text);)
    }
}
