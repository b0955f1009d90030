//! `#[before]`, `#[after]`, `#[before_all]` and `#[after_all]`.

use heck::ToUpperCamelCase;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::LitStr;

use crate::errors::Errors;
use crate::item::{Attribute, Item};
use crate::options::{Options, default_private};
use crate::registry::{enclose, place, register};
use crate::scenario::parse::calls;
use crate::shim::{self, MayReturn};
use crate::signature::Signature;
use crate::tokens::{optional, unraw};

struct Hook {
    /// The name of its attribute.
    moment: String,
    title: Option<LitStr>,
    tags: Option<LitStr>,
    signature: Signature,
    private: TokenStream,
}

pub fn attribute(mut item: Item, errors: &mut Errors) -> TokenStream {
    let attribute = item.attributes.remove(0);
    let Some(hook) = parse(&attribute, &item, errors) else {
        return item.into_token_stream();
    };
    check(&hook, errors);
    if let Some(word) = calls::first_in(&item) {
        let help = "put steps that come before each scenario in the story's `#[background]`";
        errors.at(
            word.span(),
            format!("a hook cannot call steps\nhelp: {help}"),
        );
        item.set_body(quote!(::core::unreachable!()));
    }
    if errors.is_empty() {
        let entry = expand(&hook);
        quote!(#item #entry)
    } else {
        item.remove_takes();
        quote!(#[allow(unused)] #item)
    }
}

fn parse(attribute: &Attribute, item: &Item, errors: &mut Errors) -> Option<Hook> {
    let moment = attribute.name.clone();
    let mut options = Options::of(attribute, errors);
    let title = options.text();
    let tags = match moment.as_str() {
        "before" | "after" => options.tag_expression(errors),
        _ => None,
    };
    let private = options.private(errors).unwrap_or_else(default_private);
    options.finish(&moment, errors);

    let Some(function) = item.outline("fn") else {
        errors.at(attribute.span, format!("`#[{moment}]` goes on a function"));
        return None;
    };
    let signature = errors.keep(Signature::parse(&function, "hook", None))?;
    Some(Hook {
        moment,
        title,
        tags,
        signature,
        private,
    })
}

fn check(hook: &Hook, errors: &mut Errors) {
    for parameter in hook.signature.taken() {
        errors.over(&parameter.ty, "a hook cannot take state by value\nhelp: remove `#[take]`, and take it by `&` or `&mut`");
    }
    hook.signature.check_not_generic("hook", errors);
    hook.signature.check_states_differ(errors);
    let outcomes = if hook.moment == "after" { 1 } else { 0 };
    for argument in hook.signature.arguments().iter().skip(outcomes) {
        let help = "take state by `&` or `&mut`; an `#[after]` hook may also take the `Outcome`";
        errors.over(
            &argument.ty,
            format!("nothing can pass this to a hook\nhelp: {help}"),
        );
    }
}

fn expand(hook: &Hook) -> TokenStream {
    let Hook {
        signature, private, ..
    } = hook;
    let kind = format_ident!("{}", hook.moment.to_upper_camel_case());
    let name = unraw(&signature.name);
    let title = optional(hook.title.as_ref());
    let tags = hook.tags.as_ref().map(LitStr::value).unwrap_or_default();
    let needs = shim::needs(signature, private);
    let place = place(signature.name.span(), private);
    let outcome = signature
        .arguments()
        .into_iter()
        .map(|argument| &argument.local);
    let call = shim::call(signature, MayReturn::Unit, private);
    let value = quote! {
        &#private::Hook {
            kind: #private::StepKind::#kind,
            name: #name,
            title: #title,
            tags: #tags,
            needs: #needs,
            module: ::core::module_path!(),
            place: #place,
            run: || { #(let #outcome = #private::outcome();)* #call },
        }
    };
    enclose(
        &register(quote!(HOOKS), quote!(Hook), value, private),
        private,
    )
}
