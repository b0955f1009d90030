//! What stands between an attribute's parentheses: `"text", flag, name = value, list(..)`.

use bdd_syntax::tags::TagExpression;
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{LitStr, Token};

use crate::errors::{Errors, either};
use crate::item::Attribute;
use crate::tokens::{flatten, replace_self, same_name, unraw};
use crate::written;

/// Each option is taken by name. [`finish`](Self::finish) reports those that nobody took.
#[derive(Default)]
pub struct Options {
    text: Option<LitStr>,
    entries: Vec<(Ident, Value)>,
    known: Vec<&'static str>,
}

enum Value {
    Flag,
    Is(TokenStream),
    List(Group),
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let mut options = Self::default();
        while !input.is_empty() {
            if input.peek(LitStr) {
                let text: LitStr = input.parse()?;
                if options.text.replace(text.clone()).is_some() {
                    return Err(syn::Error::new(
                        text.span(),
                        "there is already a text\nhelp: keep one of them",
                    ));
                }
            } else {
                let name = Ident::parse_any(input)
                    .map_err(|_| input.error("expected a string or an option's name"))?;
                let value = if input.parse::<Option<Token![=]>>()?.is_some() {
                    Value::Is(expression(input)?)
                } else if input.peek(syn::token::Paren) {
                    Value::List(input.parse()?)
                } else {
                    Value::Flag
                };
                options.entries.push((name, value));
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(options)
    }
}

/// The tokens of the value after a `=`. It is for rustc to say whether they are an expression.
fn expression(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let tokens = written::entry(&mut input.cursor().token_stream().into_iter());
    if tokens.is_empty() {
        return Err(input.error("expected a value"));
    }
    // `name = 1 other = 2`
    for pair in tokens.windows(2) {
        if let [TokenTree::Literal(_), TokenTree::Ident(next)] = pair
            && next != "as"
        {
            return Err(syn::Error::new(next.span(), "expected `,`"));
        }
    }
    for _ in &tokens {
        input.parse::<TokenTree>()?;
    }
    Ok(TokenStream::from_iter(tokens))
}

impl Options {
    pub fn of(attribute: &Attribute, errors: &mut Errors) -> Self {
        if attribute.options.is_empty() {
            return Self::default();
        }
        errors
            .keep(syn::parse2(attribute.options.clone()))
            .unwrap_or_default()
    }

    /// The string that has no name.
    pub fn text(&mut self) -> Option<LitStr> {
        self.text.take()
    }

    fn take_all(&mut self, name: &'static str) -> Vec<(Ident, Value)> {
        self.known.push(name);
        self.entries
            .extract_if(.., |(key, _)| key == name)
            .collect()
    }

    fn take(&mut self, name: &'static str, errors: &mut Errors) -> Option<(Ident, Value)> {
        let mut found = self.take_all(name).into_iter();
        let first = found.next();
        for (key, _) in found {
            errors.given_twice(key.span(), name);
        }
        first
    }

    /// Where `name` stands, if it does.
    pub fn span(&self, name: &str) -> Option<Span> {
        self.entries
            .iter()
            .find(|(key, _)| key == name)
            .map(|(key, _)| key.span())
    }

    /// Whether any option is left that is not among these.
    pub fn has_other_than(&self, names: &[&str]) -> bool {
        self.entries
            .iter()
            .any(|(key, _)| !names.iter().any(|name| key == name))
    }

    pub fn flag(&mut self, name: &'static str, errors: &mut Errors) -> bool {
        let Some((key, value)) = self.take(name, errors) else {
            return false;
        };
        if !matches!(value, Value::Flag) {
            errors.at(
                key.span(),
                format!("`{name}` takes no value\nhelp: write `{name}` alone"),
            );
        }
        true
    }

    /// `name = value`. `sample` is a value to show in the error.
    pub fn value<T: Parse>(
        &mut self,
        name: &'static str,
        sample: &str,
        errors: &mut Errors,
    ) -> Option<T> {
        let (key, value) = self.take(name, errors)?;
        let help = format!("`{name}` is written as in `{name} = {sample}`");
        let Value::Is(tokens) = value else {
            errors.at(key.span(), help);
            return None;
        };
        let parsed = syn::parse2(tokens.clone());
        errors.keep(parsed.map_err(|_| syn::Error::new_spanned(tokens, help)))
    }

    /// Each `name(..)`, which may be repeated. `sample` is a content to show in the error.
    pub fn lists(
        &mut self,
        name: &'static str,
        sample: &str,
        errors: &mut Errors,
    ) -> Vec<(Span, TokenStream)> {
        let mut lists = Vec::new();
        for (key, value) in self.take_all(name) {
            match value {
                Value::List(group) => lists.push((key.span(), group.stream())),
                _ => errors.at(
                    key.span(),
                    format!("`{name}` is written as in `{name}({sample})`"),
                ),
            }
        }
        lists
    }

    pub fn tags(&mut self, errors: &mut Errors) -> Vec<LitStr> {
        let mut lists = self.lists("tags", "\"slow\", \"db\"", errors).into_iter();
        let Some((_, list)) = lists.next() else {
            return Vec::new();
        };
        for (span, _) in lists {
            errors.at(span, "`tags` is given twice\nhelp: list all tags in one");
        }
        let tags = errors
            .keep(Punctuated::<LitStr, Token![,]>::parse_terminated.parse2(list))
            .unwrap_or_default();
        for tag in &tags {
            if tag.value().trim_start_matches('@').is_empty()
                || tag.value().contains(char::is_whitespace)
            {
                errors.at(
                    tag.span(),
                    "a tag is one word\nhelp: give each tag its own string",
                );
            }
        }
        tags.into_iter().collect()
    }

    /// `tags = "expression"`, if it is a valid one.
    pub fn tag_expression(&mut self, errors: &mut Errors) -> Option<LitStr> {
        let tags: LitStr = self.value("tags", "\"@db and not @fake\"", errors)?;
        let parsed = tags.value().parse::<TagExpression>();
        errors.keep(parsed.map_err(|error| syn::Error::new(tags.span(), error)))?;
        Some(tags)
    }

    /// The hidden module of the crate that `crate = path` names.
    pub fn private(&mut self, errors: &mut Errors) -> Option<TokenStream> {
        self.value::<syn::Path>("crate", "bdd", errors)
            .map(|path| quote!(#path::__private))
    }

    pub fn finish(self, attribute: &str, errors: &mut Errors) {
        if let Some(text) = self.text {
            errors.at(
                text.span(),
                format!("`#[{attribute}]` takes no text without a name"),
            );
        }
        for (key, _) in self.entries {
            let known = either(&self.known);
            errors.at(
                key.span(),
                format!("`#[{attribute}]` has no option `{key}`\nhelp: it takes {known}"),
            );
        }
    }
}

/// The path of the hidden module that generated code uses.
pub fn default_private() -> TokenStream {
    quote!(::bdd::__private)
}

/// `name = expression, ..`, as in `#[example(..)]` and `args(..)`.
#[derive(Clone)]
pub struct Bindings {
    pub span: Span,
    pub values: Vec<(Ident, TokenStream)>,
    /// The source of each `name = expression`.
    sources: Vec<String>,
}

impl Bindings {
    pub fn none(span: Span) -> Self {
        Self {
            span,
            values: Vec::new(),
            sources: Vec::new(),
        }
    }

    /// `owner` is what `Self` stands for, if the bindings are inside an `impl` block.
    pub fn parse(
        span: Span,
        tokens: TokenStream,
        owner: Option<&TokenStream>,
        errors: &mut Errors,
    ) -> Option<Self> {
        let sources = written::entries(tokens.clone());
        let tokens = replace_self(TokenStream::from_iter(flatten(tokens)), owner);
        let binding = |input: ParseStream<'_>| {
            let name: Ident = input
                .parse()
                .map_err(|_| input.error("expected `name = value`"))?;
            input.parse::<Token![=]>()?;
            Ok((name, expression(input)?))
        };
        let all = |input: ParseStream<'_>| input.parse_terminated(binding, Token![,]);
        let mut values: Vec<(Ident, TokenStream)> = Vec::new();
        for (name, value) in errors.keep(all.parse2(tokens))? {
            if values.iter().any(|(earlier, _)| *earlier == name) {
                errors.given_twice(name.span(), &name);
            } else {
                values.push((name, value));
            }
        }
        Some(Self {
            span,
            values,
            sources,
        })
    }

    /// The source of the value with this name.
    pub fn written(&self, name: &str) -> &str {
        let mut bindings = self
            .sources
            .iter()
            .filter_map(|source| source.split_once('='));
        let found = bindings.find(|(key, _)| same_name(key.trim().trim_start_matches("r#"), name));
        found.map_or("", |(_, value)| value.trim())
    }

    /// The names that it binds and that are none of the `known` ones.
    pub fn unknown(&self, known: &[impl AsRef<str>]) -> Vec<&Ident> {
        let is_known = |name| {
            known
                .iter()
                .any(|known| same_name(known.as_ref(), &unraw(name)))
        };
        let names = self.values.iter().map(|(name, _)| name);
        names.filter(|name| !is_known(name)).collect()
    }

    pub fn get(&self, name: &str) -> Option<&TokenStream> {
        self.values
            .iter()
            .find(|(key, _)| same_name(&unraw(key), name))
            .map(|(_, value)| value)
    }
}
