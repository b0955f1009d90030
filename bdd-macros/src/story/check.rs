//! Finds what is wrong with a story, and with its steps and scenarios.

use proc_macro2::Ident;

use super::ast::{Form, Member, Module, Sequence, SequenceStep, Story};
use super::context;
use crate::errors::{Errors, Parsed, write_or_remove};
use crate::item::Item;
use crate::options::Bindings;
use crate::scenario::ast::Examples;
use crate::scenario::parse::calls;
use crate::signature::Signature;
use crate::tokens::mentions;
use crate::{scenario, step};

/// The errors of the story's scenarios are added to `errors` too. Those of a step stay with it.
pub fn story(story: &mut Story, errors: &mut Errors) {
    if let Some(background) = &mut story.background {
        context::check_background(background);
    }
    let background = story.background.as_ref().map(|background| &background.item);
    match &mut story.form {
        Form::Function(scenario) => {
            scenario::check::scenario(scenario);
            errors.append(&scenario.errors);
        }
        Form::Module(form) => module(form, &story.name, background, errors),
        Form::Sequence(form) => {
            sequence(form);
            errors.append(&form.scenario.errors);
        }
    }
}

fn module(module: &mut Module, name: &Ident, background: Option<&Item>, errors: &mut Errors) {
    if !module.calls_macros {
        if !module.has_scenarios {
            let help = "add a `#[scenario]`, or steps to run top to bottom";
            errors.at(
                name.span(),
                format!("this story has nothing to run\nhelp: {help}"),
            );
        }
        private_steps_are_called(&module.members, background, errors);
    }
    for scenario in module
        .members
        .iter_mut()
        .filter_map(|member| member.scenario.as_mut())
    {
        scenario::check::scenario(scenario);
        errors.append(&scenario.errors);
    }
}

fn private_steps_are_called(members: &[Member], background: Option<&Item>, errors: &mut Errors) {
    let may_call = |Member { item, scenario }: &&Member| {
        scenario.is_some()
            || item.has("story")
            || item.outline("fn").is_none()
            || (item.is_step() && calls::first_in(item).is_some())
    };
    let callers = members.iter().filter(may_call).map(|caller| &caller.item);
    let callers: Vec<_> = callers.chain(background).collect();
    for member in members.iter().filter(|member| member.item.is_step()) {
        if let Some(function) = member.item.outline("fn")
            && function.visibility.is_empty()
            && let Some(step) = function.name()
        {
            let name = step.to_string();
            let mut tokens = callers
                .iter()
                .filter(|&&caller| !std::ptr::eq(caller, &member.item))
                .flat_map(|caller| &caller.tokens);
            if !tokens.any(|token| mentions(token, &name)) {
                let help = "call it from a scenario, remove it, or make it `pub`";
                errors.at(
                    step.span(),
                    format!("no scenario of this story calls `{step}`\nhelp: {help}"),
                );
            }
        }
    }
}

fn sequence(sequence: &mut Sequence) {
    let Parsed {
        ast: scenario,
        errors,
    } = &mut sequence.scenario;
    scenario::check::attributes(scenario, errors);
    for declared in &mut sequence.steps {
        step::check(&mut declared.step);
        step::rewrite(&mut sequence.items[declared.item], &declared.step);
        sequence_step(declared, &scenario.examples, errors);
    }
    scenario::check::rows(
        &scenario.examples,
        "an argument that a step of this story lacks",
        errors,
    );
    if scenario.has_all_steps && sequence.steps.is_empty() {
        errors.at(
            scenario.name.span(),
            "this story has nothing to run\nhelp: mark its methods as steps",
        );
    } else {
        scenario::check::step_order(scenario, errors);
    }
}

fn sequence_step(declared: &SequenceStep, examples: &Examples, errors: &mut Errors) {
    if let Some(span) = declared.condition {
        errors.at(
            span,
            "the order cannot be checked if a step may be missing\nhelp: put `#[cfg]` on the story",
        );
    }
    let step = &declared.step.ast;
    for (index, used) in step.uses.iter().enumerate() {
        let is_repeated = step.uses[..index]
            .iter()
            .any(|earlier| earlier.role == used.role);
        // Without a text, it is an error of the step itself.
        if is_repeated && used.wording.is_some() {
            let name = used.role.name();
            let help = "to run the step again, repeat `args(..)` in one attribute";
            errors.at(
                used.attribute.span,
                format!("`#[{name}]` is given twice\nhelp: {help}"),
            );
        }
        for args in &used.runs() {
            arguments(args, &step.signature, examples, errors);
        }
    }
}

/// `args` names only arguments of the step, and all of them unless there are examples.
fn arguments(args: &Bindings, signature: &Signature, examples: &Examples, errors: &mut Errors) {
    let step = &signature.name;
    let names: Vec<_> = signature
        .arguments()
        .iter()
        .map(|argument| &argument.name)
        .collect();
    let missing: Vec<_> = names
        .iter()
        .filter(|name| args.get(name).is_none())
        .collect();
    let unknown = args.unknown(&names);
    for name in &unknown {
        let help = write_or_remove(&missing);
        errors.at(
            name.span(),
            format!("`{name}` is not an argument of `{step}`\nhelp: {help}"),
        );
    }
    // An unknown name is most likely the missing one, misspelt.
    if unknown.is_empty() && examples.rows.is_empty() {
        for name in missing {
            let column = name.trim_start_matches('_');
            let help = format!(
                "add `args({column} = ..)` here, or `#[example({column} = ..)]` below `#[story]`"
            );
            errors.at(
                args.span,
                format!("nothing gives `{name}` a value\nhelp: {help}"),
            );
        }
    }
}
