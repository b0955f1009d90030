//! Refuses the attributes of `serial_test` on a module of scenarios.
//!
//! They look for `#[test]`s in the module, find none yet, and vanish. Only the source file still
//! shows that they were there.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::errors::error_if;
use crate::item::{Attribute, Item};
use crate::source;
use crate::tokens::mentions;

/// An attribute that has no effect. It holds no tokens, since those end with a macro's call.
struct Misplaced {
    attribute: String,
    module: String,
    /// When it applies, as in `#[cfg(..)]`.
    condition: String,
    /// The story or scenario that reports it.
    reporter: String,
}

thread_local! {
    /// Each scenario asks, so a file is read once for each time that it is changed.
    static FILES: RefCell<HashMap<(PathBuf, SystemTime), Vec<Misplaced>>> = RefCell::default();
}

pub fn is_attribute(attribute: &Attribute) -> bool {
    let names = ["serial", "file_serial", "parallel", "file_parallel"];
    names.contains(&attribute.name.as_str())
}

/// The errors that this story or scenario has to report.
pub fn refuse_on_modules(item: &Item) -> TokenStream {
    let (Some(name), Some(file)) = (item.any_name(), Span::call_site().unwrap().local_file())
    else {
        return TokenStream::new();
    };
    let Ok(modified) = file.metadata().and_then(|metadata| metadata.modified()) else {
        return TokenStream::new();
    };
    FILES.with_borrow_mut(|files| {
        let all = files
            .entry((file, modified))
            .or_insert_with_key(|(file, _)| of_file(file));
        let own = all.iter().filter(|misplaced| name == misplaced.reporter);
        own.map(|misplaced| error(misplaced, name.span())).collect()
    })
}

fn error(misplaced: &Misplaced, span: Span) -> TokenStream {
    let Misplaced {
        attribute,
        module,
        condition,
        ..
    } = misplaced;
    let message = format!(
        "`#[{attribute}]` on the module `{module}` does not reach its scenarios\n\
         help: write `#[scenario(serial)]` on each in its place, or move it below each `#[scenario]`"
    );
    error_if(&condition.parse().unwrap_or_default(), span, message)
}

fn of_file(file: &Path) -> Vec<Misplaced> {
    let texts = [
        "serial]",
        "serial(",
        "serial)]",
        "parallel]",
        "parallel(",
        "parallel)]",
    ];
    let mut found = Vec::new();
    find(&source::items_if_it_holds(file, &texts), &mut found);
    found
}

fn find(items: &[Item], found: &mut Vec<Misplaced>) {
    for item in items {
        let (Some(module), Some(members)) = (item.name("mod"), item.members()) else {
            continue;
        };
        if let Some((condition, attribute)) = item.find_nested(is_attribute)
            && let Some(reporter) = first_unguarded(item)
        {
            let is_compiled = item.condition();
            found.push(Misplaced {
                attribute: attribute.name,
                module: module.to_string(),
                condition: quote!(all(#is_compiled, #condition)).to_string(),
                reporter: reporter.to_string(),
            });
        }
        find(&members, found);
    }
}

/// The name of the first story or scenario in `item` with a test that nothing makes serial.
fn first_unguarded(item: &Item) -> Option<Ident> {
    let members = item.members().unwrap_or_default();
    let is_ours = |attribute: &Attribute| matches!(attribute.name.as_str(), "story" | "scenario");
    let Some(ours) = item.attributes.iter().position(is_ours) else {
        return members.iter().find_map(first_unguarded);
    };
    let is_a_test = !members.iter().any(|member| mentions(member, "scenario"));
    let is_unguarded = if is_a_test {
        // A test gets the attributes below ours, and that one may have the option.
        let guards = |attribute: &Attribute| {
            is_attribute(attribute) || (is_ours(attribute) && mentions(attribute, "serial"))
        };
        !item.attributes[ours..].iter().any(guards)
    } else {
        members
            .iter()
            .any(|member| first_unguarded(member).is_some())
    };
    item.any_name().filter(|_| is_unguarded)
}
