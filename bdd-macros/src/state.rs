//! `#[derive(State)]`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Path};

use crate::errors::Errors;
use crate::item::Attribute;
use crate::options::{Options, default_private};
use crate::shim::{finish, import_answers};
use crate::tokens::{respan, unraw};

struct State {
    /// A valid state has at most one.
    constructors: Vec<Constructor>,
    /// A second `given` may return it again.
    is_replaceable: bool,
    private: TokenStream,
}

struct Constructor {
    function: Path,
    is_shared: bool,
}

pub fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let state = parse(input, &mut errors);
    check(input, &state, &mut errors);
    expand(input, &state, &errors)
}

fn parse(input: &DeriveInput, errors: &mut Errors) -> State {
    let mut private = default_private();
    let mut constructors = Vec::new();
    let mut is_replaceable = false;
    for attribute in Attribute::of_derive(input, "state") {
        let mut options = Options::of(&attribute, errors);
        for (option, is_shared) in [("new", false), ("shared", true)] {
            if let Some(function) = options.value(option, "connect", errors) {
                constructors.push(Constructor {
                    function,
                    is_shared,
                });
            }
        }
        is_replaceable |= options.flag("replace", errors);
        private = options.private(errors).unwrap_or(private);
        options.finish("state", errors);
    }
    State {
        constructors,
        is_replaceable,
        private,
    }
}

fn check(input: &DeriveInput, state: &State, errors: &mut Errors) {
    for extra in state.constructors.iter().skip(1) {
        errors.over(
            &extra.function,
            "a state has one constructor\nhelp: keep either `new` or `shared`",
        );
    }
    if !input.generics.params.is_empty() {
        let name = &input.ident;
        let help = format!(
            "wrap each use in a struct of its own, and derive `State` for that instead of `{name}`"
        );
        errors.over(
            &input.generics,
            format!("a state cannot be generic\nhelp: {help}"),
        );
    }
}

/// Any errors stand in for the `KIND`, so that the steps which take this state add none.
fn expand(input: &DeriveInput, state: &State, errors: &Errors) -> TokenStream {
    let name = &input.ident;
    let private = &state.private;
    let kind = if errors.is_empty() {
        let text = unraw(name);
        let unique =
            quote!(::core::concat!(::core::module_path!(), " ", #text, " ", ::core::line!()));
        let origin = origin(name, state);
        let replaceable = state.is_replaceable.then(|| quote!(.replaceable()));
        quote!(#private::Kind::derived::<Self>(#text, #unique, #origin) #replaceable)
    } else {
        errors.to_token_stream()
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

fn origin(name: &Ident, state: &State) -> TokenStream {
    let private = &state.private;
    let Some(Constructor {
        function,
        is_shared,
    }) = state.constructors.first()
    else {
        return quote!(#private::Origin::Step);
    };
    let private = respan(private, function.span());
    let constructor = constructor(name, function, &private);
    if *is_shared {
        quote!(#private::Origin::shared::<#name>(#constructor))
    } else {
        quote!(#private::Origin::New(#constructor))
    }
}

/// Only the function's path is known here, so its parameters and its output are probed.
fn constructor(state: &Ident, function: &Path, private: &TokenStream) -> TokenStream {
    let span = Span::call_site().located_at(function.span());
    let answers = import_answers(private);
    let finish = finish(false, private, span);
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
