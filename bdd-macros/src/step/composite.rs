//! A step whose body is calls of other steps.

use bdd_syntax::order;
use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::ast::Step;
use crate::editor;
use crate::errors::Errors;
use crate::item::Item;
use crate::scenario::ast::{Calls, Target};
use crate::scenario::expand::{arms, step_number, without_await};
use crate::scenario::{check::closure_steps, parse::calls};
use crate::tokens::{flatten, group, is_word, unraw};
use crate::written;

/// The calls in a step's body, if it has any.
pub fn parse(item: &Item, errors: &mut Errors) -> Option<Calls> {
    calls::first_in(item)?;
    let body = item.outline("fn")?.body.stream();
    Some(calls::parse(&flatten(body), false, errors))
}

pub fn check(step: &Step, body: &Calls, errors: &mut Errors) {
    let signature = &step.signature;
    for (parameter, _) in signature.states() {
        let help = "let one of its steps take the state, or name the parameter in the text";
        errors.over(
            &parameter.ty,
            format!("a step that calls steps takes only arguments\nhelp: {help}"),
        );
    }
    if let Some(output) = &signature.output {
        let help = "remove the return type; later steps get what its steps return";
        errors.over(
            output,
            format!("a step that calls steps returns nothing itself\nhelp: {help}"),
        );
    }
    let keywords: Vec<_> = body.calls.iter().map(|call| call.keyword).collect();
    if let Err(order::Error::NothingToContinue { keyword, .. }) = order::roles(&keywords) {
        let name = keyword.name();
        errors.at(
            body.calls[0].word.span(),
            format!(
                "`{name}` has no step before it to continue\nhelp: write `given`, `when` or `then`"
            ),
        );
    }
    for call in &body.calls {
        if let Target::Function { path, .. } = &call.target
            && let [TokenTree::Ident(name)] = path.as_slice()
            && *name == signature.name
        {
            errors.at(
                name.span(),
                format!("`{name}` contains itself\nhelp: remove this call; it would never end"),
            );
        }
    }
    closure_steps(
        &body.calls,
        &signature.argument_names(),
        "an argument of this step",
        errors,
    );
}

/// Makes the user's function run its steps through the runtime. It is never async, because sync
/// steps must run outside `block_on`.
pub fn rewrite(item: &mut Item, step: &Step, body: &Calls, has_errors: bool) {
    item.tokens.retain(|token| !is_word(token, "async"));
    if has_errors && !editor::is_asking() {
        item.add_attribute(quote!(#[allow(unused)]));
        item.set_body(quote!(::core::unreachable!()));
        return;
    }
    let private = &step.private;
    let declarations = &body.declarations;
    let inner = Ident::new("inner", Span::mixed_site());
    let number = step_number();
    let run = if editor::is_asking() {
        // Signature help needs the arguments as they are written. Outside a closure they need no clones.
        let arms = arms(&body.calls, 0, private);
        quote!(let _ = #inner; match 0 { #(#arms)* _ => {} })
    } else {
        let names = step.signature.argument_names();
        let mut calls = body.calls.clone();
        for call in &mut calls {
            if let Target::Function { arguments, .. } = &mut call.target {
                let cloned = with_clones(arguments.stream(), &names);
                *arguments = group(Delimiter::Parenthesis, cloned, arguments.span());
            }
        }
        let arms = TokenStream::from_iter(arms(&calls, 0, private));
        quote!(#inner.run(&mut |#number| match #number { #arms _ => {} });)
    };
    item.set_body(without_await(quote! {
        #[allow(unused_imports)]
        use #private::{Step as _, Wait as _};
        let #inner = #private::Inner::take();
        #declarations
        #run
    }));
}

/// Clones each argument that is one of the composite's own, so that several steps can be given it.
fn with_clones(arguments: TokenStream, names: &[String]) -> TokenStream {
    let argument = |tokens: Vec<TokenTree>| match tokens.as_slice() {
        [TokenTree::Ident(name)] if names.contains(&unraw(name)) => {
            let span = Span::call_site().located_at(name.span());
            quote_spanned!(span=> ::core::clone::Clone::clone(&#name),)
        }
        _ => quote!(#(#tokens)*,),
    };
    written::split(arguments)
        .into_iter()
        .map(argument)
        .collect()
}
