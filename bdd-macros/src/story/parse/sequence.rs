//! Reads a story whose steps run top to bottom, and writes the scenario that calls them.

use bdd_syntax::order::Keyword;
use proc_macro2::{Delimiter, Ident, TokenStream};
use quote::{format_ident, quote};

use crate::errors::{Errors, Parsed};
use crate::item::Item;
use crate::options::Bindings;
use crate::scenario::ast::{Body, Call, Calls, Examples, Scenario, Settings, Target, Title};
use crate::story::ast::{Form, Sequence, SequenceStep};
use crate::tokens::{group, same_name, unraw};
use crate::{editor, scenario, step};

/// `items` are those inside `story`, and `owner` is its type if it is an `impl` block.
pub fn parse(
    story: &mut Item,
    mut items: Vec<Item>,
    owner: Option<&TokenStream>,
    name: &Ident,
    mut settings: Settings,
    private: &TokenStream,
) -> Form {
    let mut errors = Errors::default();
    let mut examples = scenario::parse::examples(story, &mut errors);
    let attributes = scenario::parse::test_attributes(story);
    // Conditions and lints are for the story's items as well as for its test.
    let shared = attributes
        .iter()
        .filter(|attribute| attribute.is_lint() || attribute.name == "cfg");
    story.attributes.extend(shared.cloned());

    let mut steps = Vec::new();
    let mut has_all_steps = true;
    for (item, function) in items
        .iter_mut()
        .enumerate()
        .filter(|(_, item)| item.is_step())
    {
        let Some(mut step) = errors.keep(step::parse(function, owner, private)) else {
            has_all_steps = false;
            continue;
        };
        step.ast.is_in_sequence = true;
        let method = &step.ast.signature.name;
        let marker = match owner {
            Some(_) => format_ident!("__{name}_{method}", span = method.span()),
            None => method.clone(),
        };
        let condition = function.attribute("cfg").map(|cfg| cfg.span);
        steps.push(SequenceStep {
            step,
            marker,
            item,
            condition,
        });
    }
    name_markers_in_after(&mut steps, owner);
    let calls = calls(&steps, &mut examples);
    // The columns go in the order that the first row gives them.
    if let Some(row) = examples.rows.first() {
        examples.columns.sort_by_key(|column| {
            row.values
                .iter()
                .position(|(name, _)| same_name(&unraw(name), column))
        });
    }

    settings.title.get_or_insert(Title::Name);
    let ast = Scenario {
        name: name.clone(),
        parentheses: name.span(),
        head: None,
        with_state: None,
        context: None,
        settings,
        description: String::new(),
        examples,
        attributes,
        body: Body::Calls(Calls {
            calls,
            ..Calls::default()
        }),
        has_all_steps,
        private: private.clone(),
    };
    Form::Sequence(Box::new(Sequence {
        is_impl: owner.is_some(),
        items,
        steps,
        scenario: Parsed { ast, errors },
    }))
}

/// A method's marker has another name than the method, which is what `after(..)` names.
fn name_markers_in_after(steps: &mut [SequenceStep], owner: Option<&TokenStream>) {
    let markers: Vec<_> = steps
        .iter()
        .map(|one| (one.step.ast.signature.name.clone(), one.marker.clone()))
        .collect();
    for SequenceStep {
        step, marker: own, ..
    } in steps
    {
        for (path, function) in step.ast.after.iter_mut().zip(&mut step.ast.after_functions) {
            if let Some((_, marker)) = markers
                .iter()
                .find(|(method, marker)| path.is_ident(method) && marker != own)
            {
                if let Some(owner) = owner {
                    let owner = editor::hide(owner.clone());
                    *function = quote!(#owner::#path);
                }
                *path = marker.clone().into();
            }
        }
    }
}

/// A step runs once for each `args(..)` of each attribute, or once for an attribute without any.
fn calls(steps: &[SequenceStep], examples: &mut Examples) -> Vec<Call> {
    let mut calls = Vec::new();
    let mut previous_role = None;
    for SequenceStep { step, marker, .. } in steps {
        for used in &step.ast.uses {
            let span = used.attribute.span;
            for args in &used.runs() {
                let keyword = if previous_role == Some(used.role) {
                    Keyword::And
                } else {
                    used.role.keyword()
                };
                previous_role = Some(used.role);
                let (values, written): (Vec<_>, _) = step
                    .ast
                    .signature
                    .arguments()
                    .iter()
                    .map(|parameter| argument(&parameter.name, args, examples))
                    .unzip();
                calls.push(Call {
                    keyword,
                    word: Ident::new(keyword.name(), span),
                    parentheses: span,
                    target: Target::Function {
                        path: vec![marker.clone().into()],
                        arguments: group(Delimiter::Parenthesis, quote!(#(#values),*), args.span),
                        written,
                    },
                    is_written: false,
                    fails: false,
                    within: None,
                });
            }
        }
    }
    calls
}

/// The value of an argument, and its source. One that `args` lacks becomes a column of the examples.
fn argument(name: &str, args: &Bindings, examples: &mut Examples) -> (TokenStream, String) {
    if let Some(value) = args.get(name) {
        return (value.clone(), args.written(name).to_owned());
    }
    let column = name.trim_start_matches('_').to_owned();
    if !examples.columns.contains(&column) {
        examples.columns.push(column.clone());
    }
    (examples.value(name), column)
}
