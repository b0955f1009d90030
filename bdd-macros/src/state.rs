//! `#[derive(State)]`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Path};

use crate::errors::Errors;
use crate::item::{Attribute, unraw};
use crate::options::{Options, default_private};
use crate::shim::{finish, import_answers, respan};

pub fn expand(input: &DeriveInput) -> TokenStream {
    let errors = &mut Errors::default();
    let name = &input.ident;
    let (mut private, mut constructors) = (default_private(), Vec::new());
    for attribute in Attribute::of_derive(input, "state") {
        let mut options = Options::of(&attribute, errors);
        for (option, shared) in [("new", false), ("shared", true)] {
            constructors.extend(
                options
                    .value::<Path>(option, "connect", errors)
                    .map(|path| (path, shared)),
            );
        }
        private = options.private(errors).unwrap_or(private);
        options.finish("state", errors);
    }
    for (path, _) in constructors.iter().skip(1) {
        errors.over(
            path,
            "a state has one constructor\nhelp: keep either `new` or `shared`",
        );
    }
    if !input.generics.params.is_empty() {
        let help = format!(
            "wrap each use in a struct of its own, and derive `State` for that instead of `{name}`"
        );
        errors.over(
            &input.generics,
            format!("a state cannot be generic\nhelp: {help}"),
        );
    }

    let origin = match constructors.first() {
        None => quote!(#private::Origin::Step),
        Some((path, shared)) => {
            let private = respan(&private, path.span());
            let constructor = constructor(name, path, &private);
            if *shared {
                quote!(#private::Origin::shared::<#name>(#constructor))
            } else {
                quote!(#private::Origin::New(#constructor))
            }
        }
    };
    let text = unraw(name);
    let unique = quote!(::core::concat!(::core::module_path!(), " ", #text, " ", ::core::line!()));
    let kind = if errors.count() == 0 {
        quote!(#private::Kind::derived::<Self>(#text, #unique, #origin))
    } else {
        errors.take()
    };
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let bounds = bounds.map(|bounds| &bounds.predicates);
    quote! {
        #[automatically_derived]
        impl #generics #private::State for #name #arguments where Self: 'static, #bounds {
            const KIND: #private::Kind = { #kind };
        }
    }
}

/// Only the function's path is known here, so its parameters and its output are probed.
fn constructor(state: &Ident, function: &Path, private: &TokenStream) -> TokenStream {
    let span = Span::call_site().located_at(function.span());
    let (answers, finish) = (import_answers(private), finish(false, private, span));
    quote_spanned! {span=>
        #private::Constructor {
            needs: || {
                #answers
                let (__probes, __mutable) = #private::parameters(&#function);
                let (__a, __b, __c, __d, __e, __f) = __probes;
                let __kinds = [(&&__a).kind(), (&&__b).kind(), (&&__c).kind(), (&&__d).kind(), (&&__e).kind(), (&&__f).kind()];
                #private::needs(__kinds, __mutable)
            },
            run: || {
                #answers
                let mut __leases = #private::leases(&#function);
                let __returned = #private::Function::call(#function, &mut __leases);
                let __returned = #private::holding::<#state, _>((&&#private::Probe::of(&__returned)).awaited(__returned));
                #finish
            },
        }
    }
}
