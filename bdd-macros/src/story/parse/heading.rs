//! Reads what a story says about itself.

use syn::LitStr;

use crate::errors::Errors;
use crate::options::Options;
use crate::scenario::parse::SETTINGS;
use crate::story::ast::Heading;

/// Reads all but the narrative.
pub fn parse(options: &mut Options, description: String, errors: &mut Errors) -> Heading {
    let mut string = |name| options.value::<LitStr>(name, "\"..\"", errors);
    let title = string("title");
    let title_prefix = match string("title_prefix") {
        Some(prefix) => prefix.value().trim_end_matches([':', ' ']).to_owned(),
        None => "Story".to_owned(),
    };
    let url = string("url");
    let image = string("image");
    let title = title.or_else(|| options.text()).map(|title| {
        let title = title.value();
        let rest = strip_words(&title, &format!("{title_prefix}:"));
        rest.unwrap_or(&title).trim().to_owned()
    });
    Heading {
        title,
        title_prefix,
        narrative: Vec::new(),
        description,
        url,
        image,
        tags: options.tags(errors),
    }
}

/// Each option of a narrative, and the words that may open its line. The first are the default.
const PARTS: [(&str, &[&str]); 5] = [
    ("in_order_to", &["In order to"]),
    ("as_a", &["As a", "As an", "As the"]),
    ("as_an", &["As an", "As a", "As the"]),
    ("i_want", &["I want"]),
    ("so_that", &["So that"]),
];

/// The lines of the narrative.
pub fn narrative(options: &mut Options, errors: &mut Errors) -> Vec<String> {
    let [in_order_to, as_a, as_an, i_want, so_that] = PARTS.map(|(name, _)| options.span(name));
    let mut lines = Vec::new();
    for (name, openings) in PARTS {
        if let Some(value) = options.value::<LitStr>(name, "\"..\"", errors) {
            lines.push(line(value.value().trim(), openings));
        }
    }

    let synonyms = [
        (as_a, as_an, "`as_a` and `as_an`"),
        (in_order_to, so_that, "`in_order_to` and `so_that`"),
    ];
    for (first, second, names) in synonyms {
        if let (Some(_), Some(span)) = (first, second) {
            errors.at(
                span,
                format!("{names} say the same thing\nhelp: keep one of them"),
            );
        }
    }
    let parts = [
        ("`as_a`", as_a.or(as_an)),
        ("`i_want`", i_want),
        ("`so_that`", so_that.or(in_order_to)),
    ];
    let missing: Vec<_> = parts
        .iter()
        .filter(|(_, span)| span.is_none())
        .map(|(name, _)| *name)
        .collect();
    // A misspelt part is reported as an unknown option, which says enough.
    if let Some(span) = parts.iter().find_map(|(_, span)| *span)
        && !missing.is_empty()
        && !options.has_other_than(&SETTINGS)
    {
        let missing = missing.join(" and ");
        errors.at(
            span,
            format!("this narrative lacks {missing}\nhelp: give all three parts, or none"),
        );
    }
    lines
}

/// The text after its opening words, which the user may have written too.
fn line(text: &str, openings: &[&str]) -> String {
    for opening in openings {
        if let Some(rest) = strip_words(text, opening) {
            return format!("{opening}{rest}");
        }
    }
    format!("{} {text}", openings[0])
}

/// `text` without `prefix`, if it starts with those whole words in any letter case.
fn strip_words<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    let is_whole = prefix.ends_with(':') || !rest.starts_with(char::is_alphanumeric);
    (start.eq_ignore_ascii_case(prefix) && is_whole).then_some(rest)
}
