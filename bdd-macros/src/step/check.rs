//! Finds what is wrong with a step.

use super::ast::{INTEGERS, Step, Syntax, Wording, is_plain, is_string, type_name};
use super::composite;
use crate::errors::{Errors, Parsed};
use crate::signature::{Parameter, Signature};

pub fn check(Parsed { ast: step, errors }: &mut Parsed<Step>) {
    step.signature.check_not_generic("step", errors);
    for (index, used) in step.uses.iter().enumerate() {
        let is_repeated = step.uses[..index]
            .iter()
            .any(|earlier| earlier.role == used.role);
        // With a text of its own it is another wording, for documents.
        if is_repeated && used.wording.is_none() {
            errors.given_twice(used.attribute.span, format!("#[{}]", used.role.name()));
        }
    }
    for wording in step.wordings() {
        #[cfg(feature = "documents")]
        if let Some(message) = unclear_group(wording, &step.signature) {
            errors.at(wording.text.span, message);
            continue;
        }
        let misfits = placeholders_fit(wording, &step.signature);
        if misfits.is_empty() && wording.text.is_complete {
            other_arguments_fit(wording, &step.signature, errors);
        }
        errors.append(&misfits);
    }
    // After a misspelt placeholder or option, an argument can look like state.
    if errors.is_empty() {
        step.signature.check_states_differ(errors);
        if let Some(body) = &step.inner {
            composite::check(step, body, errors);
        }
    }
    let name = &step.signature.name;
    for itself in step.after.iter().filter(|path| path.is_ident(name)) {
        errors.over(
            itself,
            format!("`{name}` cannot come after itself\nhelp: name another step"),
        );
    }
    for tags in step.uses.iter().filter_map(|used| used.tags.as_ref()) {
        if !cfg!(feature = "documents") {
            errors.at(tags.span(), "`tags` on a step is for documents\nhelp: turn on the `documents` feature of `bdd-story`");
        }
    }
}

/// For a step that is not in a story that runs its steps top to bottom.
pub fn has_no_args(step: &Step, errors: &mut Errors) {
    for args in step.uses.iter().flat_map(|used| &used.args) {
        errors.at(
            args.span,
            "`args` is only for a story that runs its steps top to bottom\n\
             help: in a `#[scenario]`, pass the arguments in the call",
        );
    }
}

/// Cucumber counts only outermost groups, and cucumber-rs counts all. After a nested group they
/// disagree on what the next argument gets, so a position does not say what its author meant.
#[cfg(feature = "documents")]
fn unclear_group(wording: &Wording, signature: &Signature) -> Option<String> {
    if wording.syntax != Syntax::Regex {
        return None;
    }
    let numbers = crate::pattern::outermost_group_numbers(&wording.source);
    let (position, (number, slot)) = (1..)
        .zip(numbers.into_iter().zip(&wording.slots))
        .find(|(position, (number, slot))| position != number && slot.kind.is_some())?;
    let name = &signature.arguments().get(slot.argument).copied()?.name;
    Some(format!(
        "`{name}` could mean group {position} or group {number}, since a group before it is inside another\n\
         help: only outermost groups are arguments: capture those side by side, and write the other groups as `(?:..)`"
    ))
}

/// Each placeholder needs an argument of its own, with a type that it can give.
fn placeholders_fit(wording: &Wording, signature: &Signature) -> Errors {
    let Wording { text, slots, .. } = wording;
    let arguments = signature.arguments();
    let mut errors = Errors::default();
    for (index, (name, slot)) in text.placeholders().zip(slots).enumerate() {
        if slot.kind.is_none() {
            if slots[..index]
                .iter()
                .any(|earlier| earlier.argument == slot.argument)
            {
                errors.at(
                    text.span,
                    format!("`{{{name}}}` is in this text twice\nhelp: keep one of them"),
                );
            }
            continue;
        }
        match (arguments.get(slot.argument), slot.custom_type()) {
            (Some(argument), None) if !can_parse(name, argument) => {
                let parameter = &argument.name;
                let ty = type_name(&argument.ty);
                let help = format!("change the type, or write `{{{parameter}}}` to match by it");
                errors.at(
                    text.span,
                    format!("`{{{name}}}` does not fit `{parameter}: {ty}`\nhelp: {help}"),
                );
            }
            (Some(_), None) => {}
            // Only rustc can tell whether this is the name of the argument's type.
            (Some(argument), Some(_)) if cfg!(feature = "documents") && !is_plain(&argument.ty) => {
            }
            (_, Some(_)) => {
                let names = arguments.iter().map(|argument| argument.name.clone());
                let known: Vec<_> = names.filter(|name| !name.is_empty()).collect();
                let expected = format!("a parameter of `{}`", signature.name);
                text.report_unknown(name, &expected, &known, &mut errors);
            }
            (None, None) if wording.syntax == Syntax::Regex => {
                let group = index + 1;
                let help =
                    "add a parameter for it, or write `(?:..)` for a group that captures nothing";
                errors.at(
                    text.span,
                    format!("no argument is left for group {group}\nhelp: {help}"),
                );
            }
            (None, None) => errors.at(
                text.span,
                format!("no argument is left for `{{{name}}}`\nhelp: add a parameter for it"),
            ),
        }
    }
    errors
}

/// False if what a Cucumber type matches could hardly ever parse as the argument's type.
fn can_parse(kind: &str, argument: &Parameter) -> bool {
    let ty = type_name(&argument.ty);
    match kind {
        "float" | "double" | "bigdecimal" => ty != "bool" && !INTEGERS.contains(&ty.as_str()),
        "int" | "byte" | "short" | "long" | "biginteger" => ty != "bool",
        _ => true,
    }
}

/// The arguments that a pattern leaves out must come from a table or a doc string, and a step has at
/// most one of each.
fn other_arguments_fit(wording: &Wording, signature: &Signature, errors: &mut Errors) {
    // A plain text that only names parameters may be for code alone, which can pass anything.
    if wording.syntax == Syntax::Plain && wording.slots.iter().all(|slot| slot.kind.is_none()) {
        return;
    }
    let mut others = Vec::new();
    for (index, argument) in signature.arguments().into_iter().enumerate() {
        if wording.slots.iter().all(|slot| slot.argument != index) {
            others.push(argument);
        }
    }
    let plain: Vec<_> = others
        .iter()
        .copied()
        .filter(|argument| is_plain(&argument.ty))
        .collect();
    let scalar = plain.iter().find(|argument| !is_string(&argument.ty));
    let second_string = plain.get(1);
    if let Some(Parameter { name, .. }) = scalar.or(second_string).or(others.get(2)) {
        let what = match wording.syntax {
            Syntax::Regex => "outermost group",
            _ => "placeholder",
        };
        errors.at(
            wording.text.span,
            format!(
                "this pattern has no {what} for `{name}`\nhelp: add one, or remove the parameter"
            ),
        );
    }
}
