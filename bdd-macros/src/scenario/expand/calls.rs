//! What the order rules are told of each call.

use bdd_syntax::order::Role;
use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::body::{punct, push_member};
use crate::scenario::ast::{Call, Closure, Target};
use crate::shim;
use crate::text::{Piece, Text};
use crate::tokens::{group, position_of, respan, variant};

/// `<an_account>::STEP.given(earlier)`, spanned so that an error underlines the user's statement.
pub fn added_to(earlier: TokenStream, call: &Call, private: &TokenStream) -> TokenStream {
    let span = call.word.span();
    let mut tokens = signature(call, private);
    if matches!(call.target, Target::Closure(_)) {
        let private = respan(private, span);
        let step = quote_spanned!(span=> #private::ClosureStep(&const { #(#tokens)* }));
        tokens = step.into_iter().collect();
    }
    tokens[0].set_span(span);
    tokens.push(punct('.', Spacing::Alone, span));
    tokens.push(call.word.clone().into());
    tokens.push(group(Delimiter::Parenthesis, earlier, call.parentheses).into());
    TokenStream::from_iter(tokens)
}

/// The runtime's `Sequence`, for a composite with the arguments `names` or for a background.
pub fn sequence(
    calls: &[Call],
    names: &[String],
    span: Span,
    private: &TokenStream,
) -> TokenStream {
    let mut role = Role::Given;
    let inner = calls.iter().map(|call| {
        role = call.keyword.role().unwrap_or(role);
        let span = call.word.span();
        let private = respan(private, span);
        let signature = signature(call, &private);
        let keyword = variant(call.keyword, span);
        let role = variant(role.keyword(), span);
        let arguments =
            quote!(&const { #(#signature)* }, #private::Keyword::#keyword, #private::Role::#role);
        let arguments = group(Delimiter::Parenthesis, arguments, call.parentheses);
        quote_spanned!(span=> #private::Call::inner #arguments)
    });
    let written = written(calls, names);
    let private = respan(private, span);
    quote_spanned! {span=> {
        #[allow(unused_imports)]
        use #private::Step as _;
        #private::Sequence::new(&const { [#(#inner),*] }, #written, &[#(#names),*])
    }}
}

/// The runtime's `Signature` of the step, inside any `fails(..)` and `within(..)`.
fn signature(call: &Call, private: &TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    match &call.target {
        Target::Function { path, written, .. } => {
            push_member(path, "STEP", &mut tokens);
            // Only rustc knows whether a comma after a `|` or a `<` ends an argument.
            let is_countable = !written.iter().any(|argument| argument.contains(['|', '<']));
            if is_countable && written.iter().any(|argument| argument.starts_with('&')) {
                let count = written.len();
                tokens.extend(quote_spanned!(call.parentheses=> .passed(#count)));
            }
        }
        Target::Closure(closure) => {
            let Closure { text, signature } = &**closure;
            let name = text.spelt();
            tokens.extend(shim::unnamed_signature(&name, signature, private));
        }
    }
    if call.fails {
        tokens.extend(quote!(.fails()));
    }
    if let Some(limit) = call.within {
        let millis = u64::try_from(limit.as_millis()).unwrap_or(u64::MAX);
        tokens.extend(quote!(.within(#private::Duration::from_millis(#millis))));
    }
    tokens
}

/// The `written` of the runtime's `Plan`, which describes the format and says why it is one string.
pub fn written(calls: &[Call], names: &[String]) -> String {
    let step = |call: &Call| match &call.target {
        Target::Function { written, .. } => written.join("\0"),
        Target::Closure(closure) => written_text(&closure.text, names),
    };
    calls.iter().map(step).collect::<Vec<_>>().join("\u{1}")
}

/// The same for the text of one inline step or closure, whose placeholders are among `names`.
pub fn written_text(text: &Text, names: &[String]) -> String {
    let pieces = text.pieces(|wanted| position_of(wanted, names));
    let write = |piece| match piece {
        Piece::Text(words)
        | Piece::Name(words)
        | Piece::Counted {
            uncounted: words, ..
        } => words.replace('\0', "\\0").replace('\u{1}', "\\u{1}"),
        Piece::Value(index) | Piece::Trailing(index) => format!("\0{index}\0"),
    };
    pieces.into_iter().map(write).collect()
}
