//! The code that makes an item known to the runtime.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::shim::import_answers;
use crate::tokens::respan;

/// The runtime's `Place` of a token.
pub fn place(span: Span, private: &TokenStream) -> TokenStream {
    respan(&quote!(#private::Place::caller()), span)
}

/// Adds `value`, a reference to a `ty`, to one of the runtime's lists.
pub fn register(
    list: TokenStream,
    ty: TokenStream,
    value: TokenStream,
    private: &TokenStream,
) -> TokenStream {
    let anchor = cfg!(feature = "mingw").then(anchor);
    quote! {
        #[#private::linkme::distributed_slice(#private::#list)]
        #[linkme(crate = #private::linkme)]
        static __ENTRY: ::core::option::Option<&#private::#ty> = ::core::option::Option::Some(#value);
        #anchor
    }
}

/// MinGW's linker drops a static that nothing refers to, even a `#[used]` one
/// (<https://github.com/dtolnay/linkme/issues/25>). It keeps what runs before `main`, so that refers to the entry.
fn anchor() -> TokenStream {
    quote! {
        #[cfg(all(windows, target_env = "gnu"))]
        #[used]
        #[unsafe(link_section = ".CRT$XCU")]
        static __ANCHOR: extern "C" fn() = {
            extern "C" fn keep() {
                ::core::hint::black_box(&__ENTRY);
            }
            keep
        };
    }
}

/// Hides generated items from the user's names and lints.
pub fn enclose(items: &TokenStream, private: &TokenStream) -> TokenStream {
    enclose_at(Span::call_site(), items, private)
}

/// The same, in a constant that has `span`. The `shim` module says what that saves.
pub fn enclose_at(span: Span, items: &TokenStream, private: &TokenStream) -> TokenStream {
    let answers = respan(&import_answers(private), span);
    let constant = quote_spanned!(span=> const _: () = { #answers #items };);
    quote! {
        #[allow(dead_code, unused_qualifications, unused_variables, clippy::all, clippy::pedantic, clippy::nursery)]
        #constant
    }
}
