//! Reads Cucumber Expressions and regular expressions as the parts of a text.

use bdd_syntax::pattern::expression::{self, Node};
use bdd_syntax::pattern::regex::{self, Outline};
use syn::LitStr;

use crate::step::first_form;
use crate::text::Part;

pub fn expression_parts(literal: &LitStr) -> syn::Result<Vec<Part>> {
    let nodes = expression::parse(&literal.value())
        .map_err(|error| syn::Error::new(literal.span(), error))?;
    let part = |node| match node {
        Node::Parameter(name) => Part::Placeholder(name),
        node => Part::Words(first_form(&node)),
    };
    Ok(nodes.into_iter().map(part).collect())
}

fn checked_regex(literal: &LitStr) -> syn::Result<Outline> {
    let source = literal.value();
    let outline = Outline::of(&source);
    let cause = match regex_lite::Regex::new(&source) {
        Ok(regex) if regex.captures_len() == outline.groups.len() + 1 => return Ok(outline),
        Ok(_) => "its groups are unclear, because of a comment or a `{0}`".to_owned(),
        Err(error) => error.to_string(),
    };
    let message = format!("this regular expression cannot be used: {cause}");
    Err(syn::Error::new(literal.span(), message))
}

/// `FromStr` gets all that a custom type's expression matches. A lone group with more around it
/// reads as if it chose the value, and in cucumber-rs it does.
pub fn check_parameter_regex(literal: &LitStr) -> syn::Result<()> {
    let is_text = |part: &regex::Part| match part {
        regex::Part::Anchor | regex::Part::Group(_) => false,
        regex::Part::Text(_) => true,
        regex::Part::Varies(sample) => sample.as_deref() != Some(""),
    };
    let Outline { parts, .. } = checked_regex(literal)?;
    if count_groups(&parts) == 1 && parts.iter().any(is_text) {
        return Err(syn::Error::new(
            literal.span(),
            "`FromStr` gets the whole match, not only this expression's group\n\
             help: write the group as `(?:..)`, and let `from_str` remove what stands around the value",
        ));
    }
    Ok(())
}

/// For each outermost group, its number among all groups. They are counted from 1, as they open.
pub fn outermost_group_numbers(source: &str) -> Vec<usize> {
    (1..)
        .zip(Outline::of(source).groups)
        .filter(|(_, group)| group.parent.is_none())
        .map(|(number, _)| number)
        .collect()
}

fn count_groups(parts: &[regex::Part]) -> usize {
    let is_group = |part: &&regex::Part| matches!(part, regex::Part::Group(_));
    parts.iter().filter(is_group).count()
}

/// A placeholder for each outermost group. There are words between them only if the whole
/// expression reads as a sentence.
pub fn regex_parts(literal: &LitStr) -> syn::Result<Vec<Part>> {
    let Outline { groups, parts, .. } = checked_regex(literal)?;
    let placeholder =
        |group: &regex::Group| Part::Placeholder(group.name.clone().unwrap_or_default());
    let outermost: Vec<_> = groups
        .iter()
        .filter(|group| group.parent.is_none())
        .map(placeholder)
        .collect();
    if count_groups(&parts) != outermost.len() {
        return Ok(outermost);
    }
    let part = |part| match part {
        regex::Part::Anchor => Some(Part::Words(String::new())),
        regex::Part::Text(words) => Some(Part::Words(words)),
        regex::Part::Varies(sample) => sample.map(Part::Words),
        regex::Part::Group(index) => Some(placeholder(&groups[index])),
    };
    let sentence: Option<_> = parts.into_iter().map(part).collect();
    Ok(sentence.unwrap_or(outermost))
}
