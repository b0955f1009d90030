//! One section of the binary, in which the linker gathers an entry for each thing that the macros register.
//!
//! linkme works in the same way. But it spends three macro calls, a function and two closures on each
//! entry, and users would pay for those with each step definition on every edit.

#![allow(
    unsafe_code,
    reason = "only the linker can gather statics from all crates"
)]

use std::any::Any;
use std::hint::black_box;
use std::slice;

/// MSVC's linker may put zeros between entries, which read as `None`. An entry is as large as its
/// alignment, so the zeros always make whole entries.
#[repr(C, align(16))]
pub struct Entry(pub Option<&'static (dyn Any + Sync)>);

/// An ELF linker defines a symbol at each end of a section. That of illumos does so only after `set_`.
#[cfg(not(any(windows, target_vendor = "apple")))]
mod platform {
    #[doc(hidden)]
    #[macro_export]
    macro_rules! __section {
        () => {
            "set_bdd_entries"
        };
    }

    unsafe extern "Rust" {
        #[link_name = "__start_set_bdd_entries"]
        pub(super) static START: super::Entry;
        #[link_name = "__stop_set_bdd_entries"]
        pub(super) static END: super::Entry;
    }
}

/// Apple's linker does too. The first byte keeps LLVM from adding an underscore to the symbol.
#[cfg(target_vendor = "apple")]
mod platform {
    #[doc(hidden)]
    #[macro_export]
    macro_rules! __section {
        () => {
            "__DATA,__bdd_entries,regular,no_dead_strip"
        };
    }

    unsafe extern "Rust" {
        #[link_name = "\x01section$start$__DATA$__bdd_entries"]
        pub(super) static START: super::Entry;
        #[link_name = "\x01section$end$__DATA$__bdd_entries"]
        pub(super) static END: super::Entry;
    }
}

/// Windows' linkers define no such symbols, but sort the parts of a section by what follows the `$`.
#[cfg(windows)]
mod platform {
    #[doc(hidden)]
    #[macro_export]
    macro_rules! __section {
        () => {
            ".bdd$b"
        };
    }

    #[unsafe(link_section = ".bdd$a")]
    pub(super) static START: super::Entry = super::Entry(None);
    #[unsafe(link_section = ".bdd$c")]
    pub(super) static END: super::Entry = super::Entry(None);
}

/// Each copy of this crate in a binary has this entry, so the section is never empty either.
#[used]
#[unsafe(link_section = crate::__section!())]
static VERSION: Entry = Entry(Some(&env!("CARGO_PKG_VERSION")));

/// The registered values of one type, in no particular order.
pub(crate) fn registered<T: Any>() -> Vec<&'static T> {
    // MinGW's linker drops an entry that nothing refers to.
    black_box(&VERSION);
    let versions = of_type::<&str>();
    assert!(
        !versions.is_empty(),
        "the linker has dropped the section that holds bdd's steps and scenarios"
    );
    assert!(
        versions.len() == 1,
        "this binary holds several copies of bdd, {versions:?}, and none can see the steps of another\n\
         help: `cargo tree --duplicates` shows which crates ask for each"
    );
    of_type()
}

fn of_type<T: Any>() -> Vec<&'static T> {
    let values = entries().iter().filter_map(|entry| entry.0);
    values
        .filter_map(|value| (value as &dyn Any).downcast_ref())
        .collect()
}

fn entries() -> &'static [Entry] {
    // The optimiser must not take `START` for all there is to read.
    let start = black_box(&raw const platform::START);
    let end = black_box(&raw const platform::END);
    let length = (end.addr() - start.addr()) / size_of::<Entry>();
    // SAFETY: between its ends the section holds only entries and zeros, and nothing writes to it.
    unsafe { slice::from_raw_parts(start, length) }
}
