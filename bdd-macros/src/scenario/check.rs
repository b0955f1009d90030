//! Finds what is wrong with a scenario. The rules that need types are the runtime's.

use bdd_syntax::order::{self, Keyword};
use proc_macro2::TokenTree;
use quote::quote;

use super::ast::{Body, Call, Examples, Marker, Scenario, Target, Title};
use super::statement::{self, Kind};
use crate::errors::{Errors, Parsed, either, write_or_remove};
use crate::head::Head;
use crate::item::Attribute;
use crate::item::Item;
use crate::signature::Source;
use crate::text::Text;
use crate::tokens::{flatten, is_punct, mentions, position_of, unraw};

const A_COLUMN: &str = "a column of this scenario's examples";

/// Checks a scenario that is a function.
pub fn scenario(
    Parsed {
        ast: scenario,
        errors,
    }: &mut Parsed<Scenario>,
) {
    attributes(scenario, errors);
    if let Some(function) = &scenario.head {
        head(function, scenario, errors);
    }
    if let Some(signature) = &scenario.with_state {
        signature.check_states_differ(errors);
    }
    if let Body::Calls(body) = &scenario.body {
        closure_steps(&body.calls, &scenario.examples.columns, A_COLUMN, errors);
    }
    // The rows cannot be judged while a parameter has no name.
    if !scenario.examples.columns.iter().any(String::is_empty) {
        rows(&scenario.examples, "a parameter of this scenario", errors);
    }
    if let Some(Title::Own(title)) = &scenario.settings.title {
        placeholders(title, &scenario.examples.columns, A_COLUMN, errors);
    }
    if let Body::Inline(body) = &scenario.body {
        for text in body
            .markers
            .iter()
            .filter_map(|marker| marker.text.as_ref())
        {
            placeholders(text, &scenario.examples.columns, A_COLUMN, errors);
        }
        if scenario.has_all_steps {
            for marker in &body.markers {
                runs_something(marker, errors);
            }
        }
    }
    step_order(scenario, errors);
}

/// A step that only declares things passes whatever they hold.
fn runs_something(marker: &Marker, errors: &mut Errors) {
    let tokens = flatten(marker.code.clone());
    let mut statements = statement::split(&tokens);
    statements.retain(|statement| !statement.tokens.iter().all(|token| is_punct(token, ';')));
    let Some((first, rest)) = statements
        .split_first()
        .filter(|(first, _)| first.kind == Kind::Item)
    else {
        return;
    };
    let item = Item {
        attributes: Vec::new(),
        tokens: first.tokens.to_vec(),
    };
    let mut code = rest.iter().filter(|statement| statement.kind != Kind::Item);
    let is_run = match item.name("fn") {
        Some(name) => code
            .flat_map(|statement| statement.tokens)
            .any(|token| mentions(token, &name.to_string())),
        None => code.next().is_some(),
    };
    if !is_run {
        let help = "mark the statement that calls or uses it, or move a step's function out of the scenario";
        errors.at(
            marker.span,
            format!("this step only declares an item, and runs none of it\nhelp: {help}"),
        );
    }
}

/// Refuses the attributes that would make the test's result untrue.
pub fn attributes(scenario: &Scenario, errors: &mut Errors) {
    for attribute in &scenario.attributes {
        let name = attribute.name.as_str();
        if name == "should_panic"
            || (name == "cfg_attr" && mentions(&attribute.options, "should_panic"))
        {
            let help = "expect an `Err` from one step, as in `when(fails(step()))`";
            errors.at(
                attribute.span,
                format!("`#[should_panic]` would also pass when a `given` breaks\nhelp: {help}"),
            );
        } else if attribute.makes_tests() {
            errors.over(attribute, already_a_test(attribute));
        }
    }
}

/// The error for an attribute that makes a test, with what takes its place.
pub fn already_a_test(attribute: &Attribute) -> String {
    let options = flatten(attribute.options.clone());
    let has = |tokens: &[TokenTree], word| tokens.iter().any(|token| token.to_string() == word);
    let help = if has(&attribute.path, "sqlx") {
        "for a database of its own, give a `State` an async constructor with `#[state(new = ..)]` that makes and \
         migrates one, and take that state in the steps"
    } else if has(&options, "start_paused") {
        "`#[scenario(start_paused)]` pauses Tokio's clock"
    } else if has(&attribute.path, "tokio") {
        "with the `tokio` feature of `bdd-story`, each scenario runs on a multi-threaded Tokio runtime"
    } else if has(&attribute.path, "test_log") {
        "with the `tracing` feature of `bdd-story`, events show under the steps"
    } else {
        "async steps need none, and `#[example(..)]` gives cases"
    };
    format!("a scenario is already a test\nhelp: remove this attribute; {help}")
}

fn head(head: &Head, scenario: &Scenario, errors: &mut Errors) {
    if !head.generics.params.is_empty() {
        errors.over(
            &head.generics,
            "a scenario cannot be generic\nhelp: give it cases with `#[example(..)]`",
        );
    }
    if let Some(receiver) = &head.receiver {
        errors.over(&receiver.tokens, "a scenario cannot be a method");
    }
    for (index, parameter) in head.inputs.iter().enumerate() {
        if let Some(signature) = &scenario.with_state
            && matches!(signature.parameters[index].source, Source::State(_))
        {
            continue;
        }
        let Some(ident) = parameter.name() else {
            let pattern = &parameter.pattern;
            errors.over(
                quote!(#(#pattern)*),
                "examples bind parameters by name\nhelp: give this one a plain name",
            );
            return;
        };
        if !scenario.examples.are_declared {
            let name = unraw(ident);
            let help = format!(
                "add `#[example({name} = ..)]` below the attribute; state is for steps to take"
            );
            errors.at(
                ident.span(),
                format!("nothing gives `{name}` a value\nhelp: {help}"),
            );
        }
    }
}

/// Each row gives a value to each column, and to nothing else. `expected` says what a column is.
pub fn rows(examples: &Examples, expected: &str, errors: &mut Errors) {
    for row in &examples.rows {
        let unknown = row.unknown(&examples.columns);
        for name in &unknown {
            let help = write_or_remove(&examples.columns);
            errors.at(
                name.span(),
                format!("`{name}` is not {expected}\nhelp: {help}"),
            );
        }
        // An unknown name is most likely the missing one, misspelt.
        if !unknown.is_empty() {
            continue;
        }
        let missing: Vec<_> = examples
            .columns
            .iter()
            .filter(|column| row.get(column).is_none())
            .collect();
        let missing = if !missing.is_empty() {
            either(missing)
        } else if row.values.is_empty() {
            "anything".to_owned()
        } else {
            continue;
        };
        errors.at(
            row.span,
            format!("this example has no value for {missing}\nhelp: add `name = value`"),
        );
    }
}

/// Each placeholder is one of `names`. `expected` says what those are.
fn placeholders(text: &Text, names: &[String], expected: &str, errors: &mut Errors) {
    for name in text.placeholders() {
        if position_of(name, names).is_none() {
            text.report_unknown(name, expected, names, errors);
        }
    }
}

/// Checks the closures among `calls`, whose texts may show `names`.
pub fn closure_steps(calls: &[Call], names: &[String], expected: &str, errors: &mut Errors) {
    for call in calls {
        let Target::Closure(closure) = &call.target else {
            continue;
        };
        placeholders(&closure.text, names, expected, errors);
        closure.signature.check_states_differ(errors);
        for argument in closure.signature.arguments() {
            let help = "take state by `&`, by `&mut` or with `#[take]`; the closure can use the variables around it";
            errors.over(
                &argument.ty,
                format!("nothing can pass this to a closure\nhelp: {help}"),
            );
        }
    }
}

pub fn step_order(scenario: &Scenario, errors: &mut Errors) {
    if !scenario.has_all_steps {
        return;
    }
    let mut steps = scenario.body.keywords();
    let has_background = scenario
        .context
        .as_ref()
        .is_some_and(|context| context.has_background);
    if has_background && !steps.is_empty() {
        steps.insert(0, (Keyword::Given, scenario.name.span()));
    }
    let (keywords, spans): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
    let error = match order::roles(&keywords) {
        Ok(_) if scenario.settings.any_order => None,
        Ok(roles) => order::check(&roles).err(),
        Err(error) => Some(error),
    };
    if let Some(error) = error {
        errors.at(
            error
                .step()
                .map_or(scenario.name.span(), |step| spans[step]),
            error,
        );
    }
}
