//! The `#[example(..)]` rows of a scenario.

use bdd_syntax::lean::Listed;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use syn::LitStr;

use crate::errors::{Errors, either};
use crate::head::Input;
use crate::item::{Item, unraw};
use crate::options::{Bindings, same_name};

#[derive(Default)]
pub struct Examples {
    pub columns: Vec<String>,
    pub rows: Vec<Bindings>,
    /// Some row was written, even if none could be read.
    declared: bool,
}

/// The parameter of a scenario's body that holds the index of the row.
pub fn row_index() -> Ident {
    Ident::new("row", Span::mixed_site())
}

impl Examples {
    pub fn take(item: &mut Item, errors: &mut Errors) -> Self {
        let attributes = item.take(|attribute| attribute.name == "example");
        let declared = !attributes.is_empty();
        let rows = attributes
            .into_iter()
            .filter_map(|row| Bindings::parse(row.span, row.options, None, errors))
            .listed();
        Self {
            columns: Vec::new(),
            rows,
            declared,
        }
    }

    /// Makes a function's parameters the columns.
    pub fn bind(&mut self, parameters: &[Input], errors: &mut Errors) {
        for parameter in parameters {
            let Some(ident) = parameter.name() else {
                let pattern = &parameter.pattern;
                errors.over(
                    quote!(#(#pattern)*),
                    "examples bind parameters by name\nhelp: give this one a plain name",
                );
                self.columns.push(String::new());
                return;
            };
            let name = unraw(ident);
            if !self.declared {
                let help = format!(
                    "add `#[example({name} = ..)]` below the attribute; state is for steps to take"
                );
                errors.at(
                    ident.span(),
                    format!("nothing gives `{name}` a value\nhelp: {help}"),
                );
            }
            self.columns.push(name);
        }
        self.check("a parameter of this scenario", errors);
    }

    /// Reports each row's unknown names, or if it has none, the columns that it lacks.
    pub fn check(&self, expected: &str, errors: &mut Errors) {
        for row in &self.rows {
            let before = errors.count();
            for (name, _) in &row.values {
                if !self
                    .columns
                    .iter()
                    .any(|column| same_name(column, &unraw(name)))
                {
                    let help = if self.columns.is_empty() {
                        "remove it".into()
                    } else {
                        format!("write {}", either(&self.columns))
                    };
                    errors.at(
                        name.span(),
                        format!("`{name}` is not {expected}\nhelp: {help}"),
                    );
                }
            }
            let missing = self
                .columns
                .iter()
                .filter(|column| row.get(column).is_none())
                .listed();
            if errors.count() == before && (!missing.is_empty() || row.values.is_empty()) {
                let missing = if missing.is_empty() {
                    "anything".to_owned()
                } else {
                    either(missing)
                };
                errors.at(
                    row.span,
                    format!("this example has no value for {missing}\nhelp: add `name = value`"),
                );
            }
        }
    }

    /// An expression for a column's value in the row that is running.
    pub fn value(&self, column: &str) -> TokenStream {
        let arms = self.rows.iter().enumerate().filter_map(|(index, row)| {
            let (index, value) = (Literal::usize_unsuffixed(index), row.get(column)?);
            Some(quote!(#index => #value,))
        });
        let row = row_index();
        quote!(match #row { #(#arms)* _ => ::core::unreachable!() })
    }

    /// Each row's values as a report shows them: as written, but a string without its quotes.
    pub fn shown(&self) -> TokenStream {
        let show = |row: &Bindings, column: &str| match row
            .get(column)
            .cloned()
            .map(syn::parse2::<LitStr>)
        {
            Some(Ok(text)) => text.value(),
            _ => row.written(column).to_owned(),
        };
        let rows = self.rows.iter().map(|row| {
            let values = self.columns.iter().map(|column| show(row, column));
            quote!(&[#(#values),*])
        });
        quote!(&[#(#rows),*])
    }
}
