//! Keeps an inline step from dropping what looks like a check.
//!
//! rustc knows which values must be used, so its lint finds a `Result` or a future. It has nothing
//! against a `bool`, so the statements of a `then` are asked for their type.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{TokenStreamExt, quote, quote_spanned};

use crate::scenario::statement::{self, Kind, Statement};
use crate::tokens::{as_group, flatten, group, is_punct, is_word, refill, respan};

/// The attribute for the function of an inline scenario.
pub fn lint() -> TokenStream {
    quote! {
        #[deny(
            unused_must_use,
            reason = "this step would pass whatever the value is: assert it, add `?` or `.unwrap()` to a `Result`, or `.await` a future"
        )]
    }
}

/// The code of a `then`, where a statement that drops a `bool` does not compile.
pub fn refusing_bools(code: &TokenStream, private: &TokenStream) -> TokenStream {
    statements(code.clone(), true, private)
}

fn statements(code: TokenStream, mut is_marked: bool, private: &TokenStream) -> TokenStream {
    let tokens = flatten(code);
    let mut output = TokenStream::new();
    for Statement {
        attributes,
        tokens,
        kind,
    } in statement::split(&tokens)
    {
        output.append_all(attributes);
        match (kind, tokens) {
            (Kind::Item, _) => output.append_all(tokens),
            (Kind::Dropped, [expression @ .., end]) if is_marked || !changes_a_set(expression) => {
                output.extend(probed(expression, private));
                output.append(end.clone());
            }
            _ => output.extend(with_blocks_checked(tokens, private)),
        }
        is_marked = false;
    }
    output
}

/// Whether it ends in `.insert(..)` or `.remove(..)`, whose `bool` is beside the point.
fn changes_a_set(expression: &[TokenTree]) -> bool {
    matches!(expression, [.., method, _] if is_word(method, "insert") || is_word(method, "remove"))
}

fn with_blocks_checked(tokens: &[TokenTree], private: &TokenStream) -> TokenStream {
    let mut output = TokenStream::new();
    // A macro's input may not be Rust, and a constant cannot call the probe.
    let mut is_opaque = false;
    for token in tokens {
        match as_group(token, Delimiter::Brace) {
            Some(block) if !is_opaque => {
                output.append(refill(block, statements(block.stream(), false, private)));
            }
            _ => output.append(token.clone()),
        }
        is_opaque = is_punct(token, '!') || is_word(token, "const");
    }
    output
}

/// An expression with the same value, so that rustc's lint still sees it. In a `match`, temporaries
/// live as long as they did, and in a tuple a struct needs no parentheses.
fn probed(expression: &[TokenTree], private: &TokenStream) -> TokenStream {
    // Errors are to underline the user's statement, so the `match` starts and ends where that does.
    let start = expression[0].span();
    let end = expression[expression.len() - 1].span();
    let value = Ident::new("value", Span::mixed_site().located_at(start));
    let expression = with_blocks_checked(expression, private);
    let private = respan(private, start);
    let arm = quote_spanned! {start=>
        (#value,) => {
            #[allow(unused_imports)]
            use #private::answers::*;
            (&&&#private::Probe::of(&#value)).dropped();
            #value
        }
    };
    let arms = group(Delimiter::Brace, arm, end);
    let lints = quote! {
        #[allow(unreachable_code, unused_qualifications, unused_variables, clippy::all, clippy::pedantic, clippy::nursery)]
    };
    quote_spanned!(start=> #lints match (#expression,) #arms)
}
