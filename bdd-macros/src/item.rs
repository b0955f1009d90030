//! Items, split only as far as the macros need: attributes, a name and a body.

use bdd_syntax::order::Keyword;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};

use crate::head::without_takes;
use crate::tokens::{as_group, flatten, is_in_path, is_punct, is_word, refill};

#[derive(Clone)]
pub struct Attribute {
    /// The last segment of its path.
    pub name: String,
    pub span: Span,
    /// Empty for the attribute that is being expanded, which rustc has already resolved.
    pub path: Vec<TokenTree>,
    /// What is inside its parentheses, or after its `=`.
    pub options: TokenStream,
    source: Vec<TokenTree>,
}

impl Attribute {
    /// The attribute that is being expanded.
    pub fn invoked(name: &str, options: TokenStream) -> Self {
        Self {
            name: name.to_owned(),
            span: Span::call_site(),
            path: Vec::new(),
            options,
            source: Vec::new(),
        }
    }

    /// The attributes of a derive's input that have this name.
    pub fn of_derive(input: &syn::DeriveInput, name: &str) -> Vec<Self> {
        let attributes = input
            .attrs
            .iter()
            .filter(|attribute| attribute.path().is_ident(name));
        Item::whole(quote!(#(#attributes)*)).attributes
    }

    /// Reads the outer attribute that `tokens` start with. It is always two tokens long.
    pub fn starting(tokens: &[TokenTree]) -> Option<Self> {
        let [pound, brackets, ..] = tokens else {
            return None;
        };
        if !is_punct(pound, '#') {
            return None;
        }
        let mut path = flatten(as_group(brackets, Delimiter::Bracket)?.stream());
        let end = path.iter().position(|token| !is_in_path(token));
        let options = match path.split_off(end.unwrap_or(path.len())).as_slice() {
            [] => TokenStream::new(),
            [TokenTree::Group(group)] => group.stream(),
            [_equals, value @ ..] => TokenStream::from_iter(value.to_vec()),
        };
        let last = path.last()?;
        Some(Self {
            name: last.to_string(),
            span: last.span(),
            path,
            options,
            source: tokens[..2].to_vec(),
        })
    }

    pub fn keyword(&self) -> Option<Keyword> {
        Keyword::parse(&self.name)
    }

    pub fn is_step(&self) -> bool {
        self.keyword().and_then(Keyword::role).is_some()
    }

    pub fn is_lint(&self) -> bool {
        matches!(
            self.name.as_str(),
            "allow" | "expect" | "warn" | "deny" | "forbid"
        )
    }

    /// Whether it is `#[test]`, or a well-known attribute that stands for it.
    pub fn makes_tests(&self) -> bool {
        matches!(
            self.name.as_str(),
            "test" | "rstest" | "test_case" | "test_matrix" | "quickcheck" | "proptest"
        )
    }

    /// Itself, or what it stands for if it is a `#[cfg_attr]`. Each comes with the condition under
    /// which it applies.
    pub fn nested(&self) -> Vec<(TokenStream, Self)> {
        if self.name != "cfg_attr" {
            return vec![(quote!(all()), self.clone())];
        }
        let tokens = flatten(self.options.clone());
        let mut parts = tokens.split(|token| is_punct(token, ','));
        let outer = parts.next().unwrap_or_default();
        parts
            .flat_map(|part| Item::whole(quote!(#[#(#part)*])).nested_attributes())
            .map(|(inner, attribute)| (quote!(all(#(#outer)*, #inner)), attribute))
            .collect()
    }

    /// Uses the attribute's import. rustc would call it unused when another macro acts for it.
    pub fn use_import(&self) -> TokenStream {
        let path = &self.path;
        if path.is_empty() {
            TokenStream::new()
        } else {
            quote!(#[allow(unused_imports)] use #(#path)* as _;)
        }
    }
}

impl ToTokens for Attribute {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.source);
    }
}

#[derive(Clone)]
pub struct Item {
    pub attributes: Vec<Attribute>,
    pub tokens: Vec<TokenTree>,
}

/// An item that is a function, a module or an `impl` block.
pub struct Outline<'a> {
    pub visibility: &'a [TokenTree],
    /// From after the visibility up to the body.
    pub head: &'a [TokenTree],
    /// From after `fn`, `mod` or `impl` up to the body.
    pub rest: &'a [TokenTree],
    pub body: &'a Group,
}

impl Outline<'_> {
    pub fn name(&self) -> Option<&Ident> {
        match self.rest.first() {
            Some(TokenTree::Ident(name)) => Some(name),
            _ => None,
        }
    }
}

impl Item {
    pub fn whole(stream: TokenStream) -> Self {
        let mut tokens = flatten(stream);
        let (attributes, _) = leading_attributes(&tokens);
        tokens.drain(..2 * attributes.len());
        Self { attributes, tokens }
    }

    /// Splits the inside of a module or an `impl` block.
    ///
    /// It also splits after the braces of `use a::{b};` and the like. That is harmless, since the
    /// pieces are put back in order.
    pub fn split(stream: TokenStream) -> Vec<Self> {
        let tokens = flatten(stream);
        let mut items = Vec::new();
        let mut rest = tokens.as_slice();
        while !rest.is_empty() {
            let (attributes, tokens) = leading_attributes(rest);
            let length = item_length(tokens);
            items.push(Self {
                attributes,
                tokens: tokens[..length].to_vec(),
            });
            rest = &tokens[length..];
        }
        items
    }

    /// Sees the item as a `fn`, `mod` or `impl`, if it is one and has a body.
    pub fn outline(&self, kind: &str) -> Option<Outline<'_>> {
        let (body, before) = self.tokens.split_last()?;
        let visibility_length = match before {
            [public, TokenTree::Group(_), ..] if is_word(public, "pub") => 2,
            [public, ..] if is_word(public, "pub") => 1,
            _ => 0,
        };
        let (visibility, head) = before.split_at(visibility_length);
        let mut words = head
            .iter()
            .take_while(|token| matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_)));
        let rest = &head[words.position(|word| is_word(word, kind))? + 1..];
        Some(Outline {
            visibility,
            head,
            rest,
            body: as_group(body, Delimiter::Brace)?,
        })
    }

    /// Its name, if it is a `fn` or a `mod` as `kind` says.
    pub fn name(&self, kind: &str) -> Option<Ident> {
        self.outline(kind)?.name().cloned()
    }

    /// The name of a `fn` or a `mod`, or of the type of an `impl` block.
    pub fn any_name(&self) -> Option<Ident> {
        match self.outline("impl").and_then(|block| block.rest.last()) {
            Some(TokenTree::Ident(ty)) => Some(ty.clone()),
            _ => self.name("fn").or_else(|| self.name("mod")),
        }
    }

    /// The items inside it, if it is a `mod` or an `impl` block.
    pub fn members(&self) -> Option<Vec<Self>> {
        let outline = self.outline("mod").or_else(|| self.outline("impl"))?;
        Some(Self::split(outline.body.stream()))
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes
            .iter()
            .find(|attribute| attribute.name == name)
    }

    /// Its attributes, with each `#[cfg_attr]` opened as by [`Attribute::nested`].
    pub fn nested_attributes(&self) -> Vec<(TokenStream, Attribute)> {
        self.attributes.iter().flat_map(Attribute::nested).collect()
    }

    pub fn find_nested(&self, wanted: fn(&Attribute) -> bool) -> Option<(TokenStream, Attribute)> {
        let mut attributes = self.nested_attributes().into_iter();
        attributes.find(|(_, attribute)| wanted(attribute))
    }

    /// When it is compiled, as in `#[cfg(..)]`.
    pub fn condition(&self) -> TokenStream {
        let conditions = self
            .nested_attributes()
            .into_iter()
            .filter_map(|(applies, attribute)| {
                let condition = attribute.options;
                (attribute.name == "cfg").then(|| quote!(any(not(#applies), all(#condition))))
            });
        quote!(all(#(#conditions),*))
    }

    pub fn has(&self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    pub fn is_step(&self) -> bool {
        self.attributes.iter().any(Attribute::is_step)
    }

    /// Whether it calls a macro that may make scenarios.
    pub fn is_macro_call(&self) -> bool {
        let after_path = self.tokens.iter().find(|token| !is_in_path(token));
        let is_known = |token| is_word(token, "macro_rules") || is_word(token, "thread_local");
        after_path.is_some_and(|bang| is_punct(bang, '!')) && !self.tokens.iter().any(is_known)
    }

    /// Removes the attributes that are `wanted`, and returns them.
    pub fn take(&mut self, wanted: fn(&Attribute) -> bool) -> Vec<Attribute> {
        self.attributes
            .extract_if(.., |attribute| wanted(attribute))
            .collect()
    }

    /// Its `#[cfg]`s, for what is generated beside it.
    pub fn conditions(&self) -> TokenStream {
        let conditions = self
            .attributes
            .iter()
            .filter(|attribute| attribute.name == "cfg");
        quote!(#(#conditions)*)
    }

    /// Its doc comment, without the space that follows each `///`.
    pub fn description(&self) -> String {
        let mut description = String::new();
        for doc in self
            .attributes
            .iter()
            .filter(|attribute| attribute.name == "doc")
        {
            let Ok(text) = syn::parse2::<syn::LitStr>(doc.options.clone()) else {
                continue;
            };
            for line in text.value().split('\n') {
                description.push_str(line.strip_prefix(' ').unwrap_or(line).trim_end());
                description.push('\n');
            }
        }
        description.trim().to_owned()
    }

    pub fn add_attribute(&mut self, attribute: TokenStream) {
        self.attributes.extend(Self::whole(attribute).attributes);
    }

    /// Takes each `#[take]` off the parameters of a function.
    pub fn remove_takes(&mut self) {
        // Clippy would advise a reference, which changes the protocol.
        self.add_attribute(quote!(#[allow(clippy::needless_pass_by_value)]));
        for token in &mut self.tokens {
            if let Some(list) = as_group(token, Delimiter::Parenthesis) {
                *token = refill(list, without_takes(list.stream())).into();
            }
        }
    }

    pub fn set_body(&mut self, tokens: TokenStream) {
        if let Some(TokenTree::Group(body)) = self.tokens.last_mut() {
            *body = refill(body, tokens);
        }
    }
}

/// How many tokens the first item has: up to a `;` or a body in braces.
pub fn item_length(tokens: &[TokenTree]) -> usize {
    if let [pound, bang, _brackets, ..] = tokens
        && is_punct(pound, '#')
        && is_punct(bang, '!')
    {
        return 3;
    }
    let is_last = |at: &usize| match &tokens[*at..] {
        // Braces around a const generic argument.
        [TokenTree::Group(_), next, ..] if is_punct(next, '>') || is_punct(next, ',') => false,
        [token, ..] => is_punct(token, ';') || as_group(token, Delimiter::Brace).is_some(),
        [] => false,
    };
    (0..tokens.len())
        .find(is_last)
        .map_or(tokens.len(), |last| last + 1)
}

/// The outer attributes that `tokens` start with, and the rest.
pub fn leading_attributes(mut tokens: &[TokenTree]) -> (Vec<Attribute>, &[TokenTree]) {
    let mut attributes = Vec::new();
    while let Some(attribute) = Attribute::starting(tokens) {
        attributes.push(attribute);
        tokens = &tokens[2..];
    }
    (attributes, tokens)
}

impl ToTokens for Item {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.attributes);
        tokens.append_all(&self.tokens);
    }
}
