//! Reads a step that is a text and a closure: `"it is paid", |order: &Order| assert!(order.paid)`.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::LitStr;

use crate::errors::Errors;
use crate::head::{Head, without_takes};
use crate::scenario::ast::Closure;
use crate::signature::Signature;
use crate::text::Text;
use crate::tokens::{as_group, is_punct, is_word};

/// Whether the tokens start as a closure does.
pub fn starts(tokens: &[TokenTree]) -> bool {
    let is_mode = |token: &&TokenTree| is_word(token, "async") || is_word(token, "move");
    let first = tokens.iter().find(|token| !is_mode(token));
    first.is_some_and(|bar| is_punct(bar, '|'))
}

pub fn parse(text: &LitStr, tokens: &[TokenTree], errors: &mut Errors) -> syn::Result<Closure> {
    let mut parts = tokens.splitn(3, |token| is_punct(token, '|'));
    let modes = parts.next().unwrap_or_default();
    let inputs = TokenStream::from_iter(parts.next().unwrap_or_default().to_vec());
    let rest = parts.next().unwrap_or_default();
    let span = Span::call_site().located_at(text.span());
    let (output, body) = match rest {
        [minus, angle, output @ .., block] if is_punct(minus, '-') && is_punct(angle, '>') => {
            (Some(quote!(-> #(#output)*)), quote!(#block))
        }
        [block] if as_group(block, Delimiter::Brace).is_some() => (None, quote!(#block)),
        _ => (None, quote!({ #(#rest)* })),
    };
    let name = Ident::new("closure", span);
    let mut head: Head = syn::parse2(quote!(fn #name(#inputs) #output)).map_err(|_| {
        let help = "write each as in `|order: &Order|`; the types say which state it takes";
        syn::Error::new_spanned(
            &inputs,
            format!("a closure's parameters need their types\nhelp: {help}"),
        )
    })?;
    head.is_async = modes.iter().any(|mode| is_word(mode, "async"));
    let inputs = without_takes(inputs);
    let mut signature = Signature::of(head, "step", None)?;
    signature.callee = quote_spanned!(span=> (#(#modes)* |#inputs| #output #body));
    Ok(Closure {
        text: Text::parse(text, errors),
        signature,
    })
}
