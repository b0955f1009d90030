//! A scenario expands to a plan in a static, and a `#[test]` that hands it to the runtime.
//!
//! Every token here is paid for by every scenario on every edit, so there are few.

mod batch;
mod body;
mod calls;
mod dropped;
mod plan;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub use self::batch::Batch;
pub use self::body::{arms, step_number, without_await};
pub use self::calls::sequence;
use super::ast::{Body, Scenario};
use crate::editor;
use crate::errors::Parsed;
use crate::item::Attribute;
use crate::tokens::unraw;

/// A scenario with a static of its own. `story` is the static of its story. Without one, it belongs
/// to whichever story is around its module.
pub fn alone(scenario: &Parsed<Scenario>, story: Option<&Ident>) -> TokenStream {
    let (definition, plan) = own_static(scenario, &scenario.ast.name.to_string(), story);
    let tests = match plan {
        Some(plan) => tests(&scenario.ast, &plan),
        None => stand_in(&scenario.ast),
    };
    quote!(#definition #tests)
}

/// An empty function in place of a scenario with errors. A test attribute above ours still calls it.
fn stand_in(scenario: &Scenario) -> TokenStream {
    let name = &scenario.name;
    let conditions = attributes_where(scenario, |attribute| attribute.name == "cfg");
    quote!(#conditions #[allow(dead_code)] fn #name() {})
}

/// A scenario that shares the static of `batch` if it can.
pub fn in_batch(scenario: &Parsed<Scenario>, story: &Ident, batch: &mut Batch) -> TokenStream {
    if !scenario.errors.is_empty() || scenario.ast.attributes.iter().any(goes_on_static) {
        return alone(scenario, Some(story));
    }
    let scenario = &scenario.ast;
    let plan = plan::add(scenario, &scenario.name.to_string(), Some(story), batch);
    tests(scenario, &plan)
}

/// The scenario's static, and the path of its plan. `test` is the test's name inside the module,
/// with any `r#`, as libtest spells it.
///
/// A scenario with errors has no plan. Its body is still there for rustc to check and for an editor
/// to complete in, but one error leads to no second.
pub fn own_static(
    Parsed {
        ast: scenario,
        errors,
    }: &Parsed<Scenario>,
    test: &str,
    story: Option<&Ident>,
) -> (TokenStream, Option<TokenStream>) {
    let attributes = attributes_where(scenario, goes_on_static);
    let mut batch = Batch::new(&unraw(&scenario.name));
    let plan = plan::add(scenario, test, story, &mut batch);
    if errors.is_empty() {
        (batch.expand(&attributes, &scenario.private), Some(plan))
    } else {
        (batch.expand_bodies(&attributes, &scenario.private), None)
    }
}

/// The runtime's `Background`. The user's code is first, since rust-analyzer completes only where
/// typing changes nothing before the cursor.
pub fn background(background: &Scenario) -> TokenStream {
    let Body::Calls(body) = &background.body else {
        unreachable!("a background without errors is calls");
    };
    let private = &background.private;
    let steps = editor::hide(sequence(&body.calls, &[], background.name.span(), private));
    let name = format_ident!("__background");
    let function = body::function(background, &name);
    let lints = attributes_where(background, Attribute::is_lint);
    quote! {
        #private::Background {
            run: {
                #[allow(unused_imports)]
                use #private::Step as _;
                #lints #function
                #name
            },
            steps: #steps,
        }
    }
}

/// One test, or a module with one for each example and copy. `plan` is the plan's path from beside it.
pub fn tests(scenario: &Scenario, plan: &TokenStream) -> TokenStream {
    test_or_module(scenario, &scenario.name, &scenario.test_names(), plan, 0)
}

/// What such a module holds. `index` is the number of the module among those of its level.
pub fn inner_tests(
    scenario: &Scenario,
    levels: &[Vec<Ident>],
    plan: &TokenStream,
    index: usize,
) -> TokenStream {
    let names = &levels[0];
    let test = |(offset, name)| {
        test_or_module(
            scenario,
            name,
            &levels[1..],
            plan,
            index * names.len() + offset,
        )
    };
    names.iter().enumerate().map(test).collect()
}

fn test_or_module(
    scenario: &Scenario,
    name: &Ident,
    levels: &[Vec<Ident>],
    plan: &TokenStream,
    index: usize,
) -> TokenStream {
    if levels.is_empty() {
        return test(scenario, name, plan, index);
    }
    let conditions = attributes_where(scenario, |attribute| attribute.name == "cfg");
    let tests = inner_tests(scenario, levels, &quote!(super::#plan), index);
    quote!(#conditions #[cfg(test)] mod #name { #[allow(unused_imports)] use super::*; #tests })
}

fn test(scenario: &Scenario, name: &Ident, plan: &TokenStream, index: usize) -> TokenStream {
    let private = &scenario.private;
    let attributes = attributes_where(scenario, |attribute| !attribute.is_lint());
    // By its path, since the name may be that of another crate's attribute.
    quote!(#[::core::prelude::v1::test] #attributes fn #name() { #private::run(&#plan, #index) })
}

/// The user's code is inside the static, so conditions and lints go on it.
fn goes_on_static(attribute: &Attribute) -> bool {
    attribute.name == "cfg" || attribute.is_lint()
}

fn attributes_where(scenario: &Scenario, wanted: fn(&Attribute) -> bool) -> TokenStream {
    let attributes = scenario
        .attributes
        .iter()
        .filter(|attribute| wanted(attribute));
    quote!(#(#attributes)*)
}
