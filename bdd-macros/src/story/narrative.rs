//! What a story says about itself.

use bdd_syntax::lean::Listed;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::LitStr;

use crate::errors::Errors;
use crate::item::unraw;
use crate::options::{Options, default_private, optional};
use crate::shim::place;
use crate::text::Piece;

pub struct Story {
    pub private: TokenStream,
    title: Option<String>,
    title_prefix: String,
    narrative: Vec<String>,
    description: String,
    url: Option<LitStr>,
    image: Option<LitStr>,
    tags: Vec<LitStr>,
}

/// `text` without `prefix`, if it starts with those whole words in any letter case.
fn without<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    let whole = prefix.ends_with(':') || !rest.starts_with(char::is_alphanumeric);
    (start.eq_ignore_ascii_case(prefix) && whole).then_some(rest)
}

fn narrative(options: &mut Options, errors: &mut Errors) -> Vec<String> {
    const PARTS: [(&str, &str); 5] = [
        ("in_order_to", "In order to"),
        ("as_a", "As a"),
        ("as_an", "As an"),
        ("i_want", "I want"),
        ("so_that", "So that"),
    ];
    let spans = PARTS.map(|(name, _)| options.span(name));
    let mut lines = Vec::new();
    for (name, prefix) in PARTS {
        let Some(value) = options
            .value::<LitStr>(name, "\"..\"", errors)
            .map(|text| text.value())
        else {
            continue;
        };
        let written = if name.starts_with("as_") {
            &["As a", "As an", "As the"][..]
        } else {
            &[prefix]
        };
        let value = value.trim();
        lines.push(
            match written
                .iter()
                .find_map(|prefix| Some((prefix, without(prefix, value)?)))
            {
                Some((prefix, rest)) => format!("{prefix}{rest}"),
                None => format!("{prefix} {value}"),
            },
        );
    }

    let [in_order_to, as_a, as_an, i_want, so_that] = spans;
    for (first, second, names) in [
        (as_a, as_an, "`as_a` and `as_an`"),
        (in_order_to, so_that, "`in_order_to` and `so_that`"),
    ] {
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
    let missing = parts
        .iter()
        .filter(|part| part.1.is_none())
        .map(|part| part.0)
        .joined(" and ");
    // A misspelt part is reported as unknown, which says enough.
    if let Some(span) = parts
        .iter()
        .find_map(|part| part.1)
        .filter(|_| !missing.is_empty() && !options.has_unknown())
    {
        errors.at(
            span,
            format!("this narrative lacks {missing}\nhelp: give all three parts, or none"),
        );
    }
    lines
}

impl Story {
    pub fn parse(options: &mut Options, description: String, errors: &mut Errors) -> Self {
        let mut text = |name| options.value::<LitStr>(name, "\"..\"", errors);
        let (title, prefix, url, image) = (
            text("title"),
            text("title_prefix"),
            text("url"),
            text("image"),
        );
        let title_prefix = prefix.map_or("Story".to_owned(), |prefix| {
            prefix.value().trim_end_matches([':', ' ']).to_owned()
        });
        let title = title.or_else(|| options.text()).map(|title| {
            let title = title.value();
            without(&format!("{title_prefix}:"), &title)
                .unwrap_or(&title)
                .trim()
                .to_owned()
        });
        let (tags, private) = (
            options.tags(errors),
            options.private(errors).unwrap_or_else(default_private),
        );
        Self {
            private,
            title,
            title_prefix,
            narrative: narrative(options, errors),
            description,
            url,
            image,
            tags,
        }
    }

    /// The title of the scenario of a story that is its own.
    pub fn own_title(&self) -> Vec<Piece> {
        self.title.iter().cloned().map(Piece::Text).listed()
    }

    /// The static `plan`. `item` is empty for a module, and otherwise `name`.
    pub fn expand(&self, plan: &Ident, name: &Ident, item: &str) -> TokenStream {
        let Self {
            private,
            title_prefix,
            narrative,
            description,
            tags,
            ..
        } = self;
        let title = self
            .title
            .clone()
            .map_or_else(|| Piece::Name(unraw(name)), Piece::Text)
            .expand(private);
        let (url, image, place) = (
            optional(self.url.as_ref()),
            optional(self.image.as_ref()),
            place(name.span(), private),
        );
        quote! {
            static #plan: #private::StoryPlan = #private::StoryPlan {
                module: ::core::module_path!(),
                item: #item,
                title: #title,
                title_prefix: #title_prefix,
                narrative: &[#(#narrative),*],
                description: #description,
                url: #url,
                image: #image,
                tags: &[#(#tags),*],
                place: #place,
                lowered: ::std::sync::OnceLock::new(),
            };
        }
    }
}
