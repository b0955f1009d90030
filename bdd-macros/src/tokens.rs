//! Small questions about tokens, and small changes to them.

use bdd_syntax::order::Keyword;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

pub fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

pub fn is_word(token: &TokenTree, wanted: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == wanted)
}

/// Whether the token can be part of a path such as `a::b`.
pub fn is_in_path(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(_)) || is_punct(token, ':')
}

pub fn as_group(token: &TokenTree, delimiter: Delimiter) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

pub fn group(delimiter: Delimiter, tokens: TokenStream, span: Span) -> Group {
    let mut group = Group::new(delimiter, tokens);
    group.set_span(span);
    group
}

/// The same delimiters and span around other tokens.
pub fn refill(old: &Group, tokens: TokenStream) -> Group {
    group(old.delimiter(), tokens, old.span())
}

/// The tokens, without the invisible groups that `macro_rules!` puts around its fragments.
///
/// rustc ignores such groups in what a macro returns, so `$sum * 2` needs real parentheses to keep
/// its meaning.
pub fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        let Some(invisible) = as_group(&token, Delimiter::None) else {
            tokens.push(token);
            continue;
        };
        let fragment = flatten(invisible.stream());
        if has_operator(&fragment) {
            let fragment = TokenStream::from_iter(fragment);
            tokens.push(Group::new(Delimiter::Parenthesis, fragment).into());
        } else {
            tokens.extend(fragment);
        }
    }
    tokens
}

/// Whether a fragment is an expression with an operator. Some types and patterns pass too, but
/// parentheses do them no harm.
fn has_operator(fragment: &[TokenTree]) -> bool {
    const STATEMENT_WORDS: [&str; 19] = [
        "async", "const", "enum", "extern", "fn", "for", "if", "impl", "let", "match", "mod",
        "pub", "static", "struct", "trait", "type", "unsafe", "use", "while",
    ];
    let [first, .., last] = fragment else {
        return false;
    };
    let is_statement =
        is_punct(first, '#') || STATEMENT_WORDS.iter().any(|word| is_word(first, word));
    if is_statement || is_punct(last, '>') {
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
    is_punct(first, '!') || fragment.windows(2).any(is_operator)
}

/// Whether a word occurs in the tokens, at any depth.
pub fn mentions(tokens: impl ToTokens, wanted: &str) -> bool {
    tokens
        .into_token_stream()
        .into_iter()
        .any(|token| match token {
            TokenTree::Group(group) => mentions(group.stream(), wanted),
            token => is_word(&token, wanted),
        })
}

/// An identifier as text, without its `r#`.
pub fn unraw(ident: &Ident) -> String {
    syn::ext::IdentExt::unraw(ident).to_string()
}

/// Compares names of parameters. One keeps its name when an underscore marks it as unused.
pub fn same_name(a: &str, b: &str) -> bool {
    a.trim_start_matches('_') == b.trim_start_matches('_')
}

/// Where `wanted` stands among the names of parameters.
pub fn position_of(wanted: &str, names: &[String]) -> Option<usize> {
    names.iter().position(|name| same_name(name, wanted))
}

/// The name of a variant of the runtime's `Keyword`, or of the `Role` that it opens.
pub fn variant(keyword: Keyword, span: Span) -> Ident {
    Ident::new(keyword.spaced().trim_end(), span)
}

/// Spells out `Self` as `owner`, for tokens that leave their `impl` block.
pub fn replace_self(tokens: TokenStream, owner: Option<&TokenStream>) -> TokenStream {
    let Some(ty) = owner else {
        return tokens;
    };
    let replace = |token: TokenTree| match &token {
        TokenTree::Group(group) => {
            refill(group, replace_self(group.stream(), owner)).into_token_stream()
        }
        _ if is_word(&token, "Self") => ty.clone(),
        _ => token.into(),
    };
    tokens.into_iter().map(replace).collect()
}

/// Gives generated tokens the span of one of the user's.
pub fn respan(tokens: &TokenStream, span: Span) -> TokenStream {
    let moved = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = refill(group, respan(&group.stream(), span)).into();
        }
        if is_word(&token, "$crate") {
            // Its span also says which crate it is.
            token.set_span(token.span().located_at(span));
        } else {
            token.set_span(span);
        }
        token
    };
    tokens.clone().into_iter().map(moved).collect()
}

/// An `Option` as an expression.
pub fn optional(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
