//! `#[derive(Parameter)]`.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{DeriveInput, LitStr};

use crate::errors::Errors;
use crate::item::Attribute;
use crate::options::{Options, default_private};
use crate::pattern;
use crate::registry::place;
use crate::tokens::unraw;

struct Parameter {
    name: String,
    name_span: Span,
    regex: Option<LitStr>,
    private: TokenStream,
}

pub fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let parameter = parse(input, &mut errors);
    check(input, &parameter, &mut errors);
    let implementation = expand(input, &parameter);
    quote!(#implementation #errors)
}

fn parse(input: &DeriveInput, errors: &mut Errors) -> Parameter {
    let mut private = default_private();
    let mut names = Vec::<LitStr>::new();
    let mut regexes = Vec::<LitStr>::new();
    for attribute in Attribute::of_derive(input, "param") {
        let mut options = Options::of(&attribute, errors);
        names.extend(options.value("name", "\"colour\"", errors));
        regexes.extend(options.value("regex", "\"red|green\"", errors));
        private = options.private(errors).unwrap_or(private);
        options.finish("param", errors);
    }
    for extra in names.iter().skip(1).chain(regexes.iter().skip(1)) {
        errors.at(
            extra.span(),
            "this option is given twice\nhelp: keep one of them",
        );
    }
    let (name, name_span) = match names.first() {
        Some(name) => (name.value(), name.span()),
        None => (unraw(&input.ident).to_lowercase(), input.ident.span()),
    };
    Parameter {
        name,
        name_span,
        regex: regexes.into_iter().next(),
        private,
    }
}

fn check(input: &DeriveInput, parameter: &Parameter, errors: &mut Errors) {
    let name = parameter.name.as_str();
    if bdd_syntax::PARAMETER_TYPES.contains(&name) {
        errors.at(
            parameter.name_span,
            format!("`{{{name}}}` is one of Cucumber's own types\nhelp: choose another `name`"),
        );
    } else if name.contains(['{', '}', '(', ')', '\\', '/']) {
        errors.at(
            parameter.name_span,
            "a parameter's name cannot hold a brace, a parenthesis or a slash",
        );
    }
    if let Some(regex) = &parameter.regex {
        errors.keep(pattern::check_parameter_regex(regex));
    } else if errors.is_empty() {
        // A misspelt `regex` has its own error.
        errors.at(
            input.ident.span(),
            "a parameter needs a regular expression\nhelp: add `#[param(regex = \"..\")]`",
        );
    }
}

fn expand(input: &DeriveInput, parameter: &Parameter) -> TokenStream {
    let Parameter {
        name,
        regex,
        private,
        ..
    } = parameter;
    let ty = &input.ident;
    let regex = regex.as_ref().map(LitStr::value).unwrap_or_default();
    let place = place(ty.span(), private);
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #generics #private::text::Parameter for #ty #arguments #bounds {
            const TYPE: &'static #private::text::ParameterType =
                &#private::text::ParameterType { name: #name, regex: #regex, place: #place };
        }
    }
}
