//! `#[story]`, on a module, an `impl` block or a function.

mod ast;
mod check;
mod context;
mod expand;
mod imports;
mod parse;

use proc_macro2::TokenStream;

pub use self::context::stray_background;
use crate::context::Context;
use crate::editor;
use crate::errors::Errors;
use crate::item::Item;
use crate::serial;

pub fn attribute(mut item: Item, errors: &mut Errors) -> TokenStream {
    let attributes = item.take(|attribute| attribute.name == "story");
    for repeated in &attributes[1..] {
        errors.given_twice(repeated.span, "#[story]");
    }
    let mut output = attributes[0].use_import();
    output.extend(serial::refuse_on_modules(&item));
    let outer = Context::take(&mut item);
    let mut story = parse::story(&attributes[0], &mut item, outer, errors);
    // In an editor the name may be half typed, and the scenarios must stay to complete it.
    if !editor::is_asking()
        && let Some(error) = story.as_ref().and_then(imports::unknown_step)
    {
        errors.push(error);
        story = None;
    }
    match story {
        Some(mut story) => {
            check::story(&mut story, errors);
            output.extend(expand::story(&story, item));
        }
        None => output.extend(expand::without_story(item)),
    }
    output
}
