//! `#[before]`, `#[after]`, `#[before_all]` and `#[after_all]`.

use bdd_syntax::tags::TagExpression;
use heck::ToUpperCamelCase;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::LitStr;

use crate::errors::Errors;
use crate::item::{Item, unraw};
use crate::options::{Options, default_private, optional};
use crate::shim::{Accept, enclose, place, register};
use crate::signature::{Parameter, Signature};

pub fn expand(mut item: Item, errors: &mut Errors) -> TokenStream {
    let attribute = item.attributes.remove(0);
    let moment = attribute.name.as_str();
    let mut options = Options::of(&attribute, errors);
    let title = optional(options.text());
    let per_scenario = !moment.ends_with("_all");
    let tags = per_scenario
        .then(|| options.value::<LitStr>("tags", "\"@db and not @fake\"", errors))
        .flatten();
    if let Some(tags) = &tags
        && let Err(malformed) = tags.value().parse::<TagExpression>()
    {
        errors.at(tags.span(), malformed);
    }
    let private = options.private(errors).unwrap_or_else(default_private);
    options.finish(moment, errors);

    let Some(function) = item.outline("fn") else {
        errors.at(attribute.span, format!("`#[{moment}]` goes on a function"));
        return item.into_token_stream();
    };
    let Some(signature) = Signature::parse(&function, "hook", None, errors) else {
        return item.into_token_stream();
    };
    signature.check_states(errors);
    for argument in signature.arguments().skip(usize::from(moment == "after")) {
        let help = "take state by `&` or `&mut`; an `#[after]` hook may also take the `Outcome`";
        errors.over(
            &argument.ty,
            format!("nothing can pass this to a hook\nhelp: {help}"),
        );
    }
    if errors.count() > 0 {
        return quote!(#[allow(dead_code)] #item);
    }

    let outcome = signature
        .arguments()
        .map(|Parameter { local, .. }| quote!(let #local = #private::outcome();));
    let (kind, name) = (
        format_ident!("{}", moment.to_upper_camel_case()),
        unraw(&signature.name),
    );
    let tags = tags.map(|tags| tags.value()).unwrap_or_default();
    let (needs, place) = (
        signature.needs(&private),
        place(signature.name.span(), &private),
    );
    let shim = signature.shim(Accept::Unit, &private);
    let hook = quote! {
        &#private::Hook {
            kind: #private::StepKind::#kind,
            name: #name,
            title: #title,
            tags: #tags,
            needs: #needs,
            module: ::core::module_path!(),
            place: #place,
            run: || { #(#outcome)* #shim },
        }
    };
    let entry = enclose(
        &register(quote!(HOOKS), quote!(Hook), hook, &private),
        &private,
    );
    quote!(#item #entry)
}
