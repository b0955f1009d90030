//! `#[derive(Parameter)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, LitStr};

use crate::errors::Errors;
use crate::item::{Attribute, unraw};
use crate::options::{Options, default_private};
use crate::shim::place;
use crate::step::checked_regex;

pub fn expand(input: &DeriveInput) -> TokenStream {
    let (errors, ty) = (&mut Errors::default(), &input.ident);
    let (mut private, mut names, mut regexes) = (default_private(), Vec::new(), Vec::new());
    for attribute in Attribute::of_derive(input, "param") {
        let mut options = Options::of(&attribute, errors);
        names.extend(options.value::<LitStr>("name", "\"colour\"", errors));
        regexes.extend(options.value::<LitStr>("regex", "\"red|green\"", errors));
        private = options.private(errors).unwrap_or(private);
        options.finish("param", errors);
    }
    for extra in names.iter().skip(1).chain(regexes.iter().skip(1)) {
        errors.at(
            extra.span(),
            "this option is given twice\nhelp: keep one of them",
        );
    }

    let name = names
        .first()
        .map_or_else(|| unraw(ty).to_lowercase(), LitStr::value);
    let span = names.first().map_or(ty.span(), LitStr::span);
    if bdd_syntax::PARAMETER_TYPES.contains(&&*name) {
        errors.at(
            span,
            format!("`{{{name}}}` is one of Cucumber's own types\nhelp: choose another `name`"),
        );
    } else if name.contains(['{', '}', '(', ')', '\\', '/']) {
        errors.at(
            span,
            "a parameter's name cannot hold a brace, a parenthesis or a slash",
        );
    }
    match regexes.first() {
        Some(regex) => drop(checked_regex(regex, errors)),
        None if errors.count() > 0 => {}
        None => errors.at(
            ty.span(),
            "a parameter needs a regular expression\nhelp: add `#[param(regex = \"..\")]`",
        ),
    }

    let (regex, place) = (
        regexes.first().map(LitStr::value).unwrap_or_default(),
        place(ty.span(), &private),
    );
    let ((generics, arguments, bounds), errors) = (input.generics.split_for_impl(), errors.take());
    quote! {
        #[automatically_derived]
        impl #generics #private::text::Parameter for #ty #arguments #bounds {
            const TYPE: &'static #private::text::ParameterType =
                &#private::text::ParameterType { name: #name, regex: #regex, place: #place };
        }
        #errors
    }
}
