//! Items, split only as far as the macros need: attributes, a name and a body.

use bdd_syntax::lean::Listed;
use bdd_syntax::order::Keyword;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};

pub fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

pub fn is_word(token: &TokenTree, wanted: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == wanted)
}

pub fn as_group(token: &TokenTree, delimiter: Delimiter) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

/// As `collect`, but compiled once for trees and once for streams.
pub fn joined<T>(tokens: impl IntoIterator<Item = T>) -> TokenStream
where
    TokenStream: FromIterator<T>,
{
    TokenStream::from_iter(tokens.into_iter().listed())
}

/// The same delimiters and span around other tokens.
pub fn refill(group: &Group, tokens: TokenStream) -> Group {
    let mut refilled = Group::new(group.delimiter(), tokens);
    refilled.set_span(group.span());
    refilled
}

/// The tokens, without the invisible groups that `macro_rules!` puts around its fragments.
///
/// rustc ignores such groups in what a macro returns, so `$sum * 2` needs real parentheses to keep its meaning.
pub fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::with_capacity(16);
    for token in stream {
        match token {
            TokenTree::Group(group) if matches!(group.delimiter(), Delimiter::None) => {
                let inside = flatten(group.stream());
                if inside.len() > 1 && has_operator(&inside) {
                    tokens.push(
                        Group::new(Delimiter::Parenthesis, TokenStream::from_iter(inside)).into(),
                    );
                } else {
                    tokens.extend(inside);
                }
            }
            token => tokens.push(token),
        }
    }
    tokens
}

/// Whether a fragment is an expression with an operator, or else a type or a pattern, which parentheses do not harm.
fn has_operator(fragment: &[TokenTree]) -> bool {
    const STATEMENTS: &str = "# async const enum extern fn for if impl let match mod pub static struct trait type unsafe use while";
    let first = fragment[0].to_string();
    if STATEMENTS.split(' ').any(|word| word == first)
        || is_punct(&fragment[fragment.len() - 1], '>')
    {
        return false;
    }
    let is_operator = |pair: &[TokenTree]| match &pair[0] {
        TokenTree::Punct(punct) => match punct.as_char() {
            symbol @ ('.' | '=') => is_punct(&pair[1], symbol),
            '!' => !matches!(pair[1], TokenTree::Group(_)),
            symbol => "+-*/%^&|<>".contains(symbol),
        },
        token => is_word(token, "as"),
    };
    first == "!" || fragment.windows(2).any(is_operator)
}

/// Whether a word occurs in the tokens, at any depth.
pub fn mentions(tokens: TokenStream, wanted: &impl Fn(&Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => wanted(&ident),
        TokenTree::Group(group) => mentions(group.stream(), wanted),
        _ => false,
    })
}

/// An identifier as text, without its `r#`.
pub fn unraw(ident: &Ident) -> String {
    syn::ext::IdentExt::unraw(ident).to_string()
}

/// The name of a keyword's variant, which its role has too.
pub fn variant(keyword: Keyword) -> Ident {
    Ident::new(keyword.spaced().trim_end(), Span::call_site())
}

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
    pub fn invoked(name: &str, options: TokenStream) -> Self {
        Self {
            name: name.to_owned(),
            span: Span::call_site(),
            path: Vec::new(),
            options,
            source: Vec::new(),
        }
    }

    /// Those of a derive's input that have this name.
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
        let mut path = flatten(
            as_group(brackets, Delimiter::Bracket)
                .filter(|_| is_punct(pound, '#'))?
                .stream(),
        );
        let end = path
            .iter()
            .position(|token| !matches!(token, TokenTree::Ident(_)) && !is_punct(token, ':'));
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

    /// Keeps the import of an attribute in use, although another macro has acted for it.
    pub fn acknowledge(&self) -> TokenStream {
        let path = &self.path;
        if path.is_empty() {
            TokenStream::new()
        } else {
            quote!(#[allow(unused_imports)] use #(#path)* as _;)
        }
    }

    pub fn acknowledge_all(attributes: &[Self]) -> TokenStream {
        joined(attributes.iter().map(Self::acknowledge))
    }
}

impl ToTokens for Attribute {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.source);
    }
}

#[derive(Clone, Default)]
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
        let (mut items, mut rest) = (Vec::new(), tokens.as_slice());
        while !rest.is_empty() {
            let (attributes, tokens) = leading_attributes(rest);
            let ends = |at: &usize| match &tokens[*at..] {
                // Braces around a const generic argument.
                [TokenTree::Group(_), next, ..] if is_punct(next, '>') || is_punct(next, ',') => {
                    false
                }
                [token, ..] => is_punct(token, ';') || as_group(token, Delimiter::Brace).is_some(),
                [] => false,
            };
            let length = match tokens {
                [pound, bang, _, ..] if is_punct(pound, '#') && is_punct(bang, '!') => 3,
                _ => (0..tokens.len())
                    .find(ends)
                    .map_or(tokens.len(), |last| last + 1),
            };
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
        let visible = match before {
            [public, TokenTree::Group(_), ..] if is_word(public, "pub") => 2,
            [public, ..] if is_word(public, "pub") => 1,
            _ => 0,
        };
        let (visibility, head) = before.split_at(visible);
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

    pub fn has(&self, name: &str) -> bool {
        self.attributes
            .iter()
            .any(|attribute| attribute.name == name)
    }

    /// Removes the attributes that are `wanted`, and returns them.
    pub fn take(&mut self, wanted: fn(&Attribute) -> bool) -> Vec<Attribute> {
        self.attributes
            .extract_if(.., |attribute| wanted(attribute))
            .listed()
    }

    /// Its `#[cfg]`s, for what is generated beside it.
    pub fn conditions(&self) -> TokenStream {
        let mut conditions = TokenStream::new();
        conditions.append_all(
            self.attributes
                .iter()
                .filter(|attribute| attribute.name == "cfg"),
        );
        conditions
    }

    /// Its doc comment, without the space that follows each `///`.
    pub fn description(&self) -> String {
        let docs = self
            .attributes
            .iter()
            .filter(|attribute| attribute.name == "doc");
        let texts = docs
            .filter_map(|doc| syn::parse2::<syn::LitStr>(doc.options.clone()).ok())
            .listed();
        let joined = texts.iter().map(syn::LitStr::value).joined("\n");
        joined
            .lines()
            .map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end())
            .joined("\n")
            .trim()
            .to_owned()
    }

    pub fn set_body(&mut self, tokens: TokenStream) {
        if let Some(TokenTree::Group(body)) = self.tokens.last_mut() {
            *body = refill(body, tokens);
        }
    }
}

fn leading_attributes(mut tokens: &[TokenTree]) -> (Vec<Attribute>, &[TokenTree]) {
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
