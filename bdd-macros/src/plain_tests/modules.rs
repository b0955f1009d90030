//! Follows a crate's `mod` declarations, as rustc does.

use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::LitStr;

use crate::item::{Attribute, Item};
use crate::source;
use crate::tokens::{is_punct, is_word, unraw};

/// An item that is no module.
pub struct Found {
    pub item: Item,
    /// Its canonical path.
    pub file: PathBuf,
    /// When it is compiled, as in `#[cfg(..)]`.
    pub condition: TokenStream,
}

#[derive(Clone)]
struct Module {
    /// Its file, after those of the modules around it.
    files: Vec<PathBuf>,
    /// Where the files of its modules are.
    folder: PathBuf,
    /// Where a `#[path]` in it starts.
    path_start: PathBuf,
    condition: TokenStream,
}

/// The items of the crate that starts in `root`, but for those of files that can hold no test.
pub fn items_of_crate(root: &Path) -> Vec<Found> {
    let outside = Module {
        files: Vec::new(),
        folder: PathBuf::new(),
        path_start: PathBuf::new(),
        condition: quote!(all()),
    };
    let mut found = Vec::new();
    outside.read(root, folder_of(root), &mut found);
    found
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().map(Path::to_owned).unwrap_or_default()
}

impl Module {
    fn only_if(&self, condition: &TokenStream) -> Self {
        let outer = &self.condition;
        Self {
            condition: quote!(all(#outer, #condition)),
            ..self.clone()
        }
    }

    /// Reads the file of a module inside this one. The files of its own modules are in `folder`.
    fn read(mut self, file: &Path, folder: PathBuf, found: &mut Vec<Found>) {
        let Ok(canonical) = file.canonicalize() else {
            return;
        };
        if self.files.contains(&canonical) {
            return;
        }
        self.files.push(canonical);
        self.folder = folder;
        self.path_start = folder_of(file);
        let texts = [
            "test",
            "quickcheck",
            "serial",
            "parallel",
            "mod",
            "include!",
            "main!",
        ];
        self.walk(source::items_if_it_holds(file, &texts), found);
    }

    fn walk(mut self, items: Vec<Item>, found: &mut Vec<Found>) {
        for item in items {
            if let Some(inner) = as_inner_attribute(&item) {
                self = self.only_if(&inner.condition());
            } else if let Some(name) = module_name(&item) {
                self.only_if(&item.condition()).enter(&item, &name, found);
            } else if let Some(path) = included_path(&item) {
                let file = folder_of(self.file()).join(path);
                self.only_if(&item.condition())
                    .read(&file, folder_of(&file), found);
            } else {
                found.push(Found {
                    item,
                    file: self.file().to_owned(),
                    condition: self.condition.clone(),
                });
            }
        }
    }

    fn file(&self) -> &Path {
        self.files.last().expect("its items came from a file")
    }

    /// Walks the module that `item` declares, at each path that it may have.
    fn enter(mut self, item: &Item, name: &str, found: &mut Vec<Found>) {
        for (condition, attribute) in item.nested_attributes() {
            if attribute.name == "path"
                && let Ok(path) = syn::parse2::<LitStr>(attribute.options)
            {
                let path = self.path_start.join(path.value());
                let module = self.only_if(&condition);
                match item.members() {
                    Some(members) => module.walk_inline(members, path, found),
                    None => module.read(&path, folder_of(&path), found),
                }
                self = self.only_if(&quote!(not(#condition)));
            }
        }
        let folder = self.folder.join(name);
        if let Some(members) = item.members() {
            self.walk_inline(members, folder, found);
        } else {
            for file in [folder.with_extension("rs"), folder.join("mod.rs")] {
                self.clone().read(&file, folder.clone(), found);
            }
        }
    }

    fn walk_inline(mut self, members: Vec<Item>, folder: PathBuf, found: &mut Vec<Found>) {
        self.path_start.clone_from(&folder);
        self.folder = folder;
        self.walk(members, found);
    }
}

/// `#![..]`, as an empty item with that attribute on it.
fn as_inner_attribute(item: &Item) -> Option<Item> {
    let [pound, _bang, brackets] = item.tokens.as_slice() else {
        return None;
    };
    Some(Item {
        attributes: vec![Attribute::starting(&[pound.clone(), brackets.clone()])?],
        tokens: Vec::new(),
    })
}

/// The name in `mod name;` or `mod name { .. }`.
fn module_name(item: &Item) -> Option<String> {
    match item.tokens.as_slice() {
        [.., word, TokenTree::Ident(name), _] if is_word(word, "mod") => Some(unraw(name)),
        _ => None,
    }
}

/// The path in `include!("path");`.
fn included_path(item: &Item) -> Option<String> {
    match item.tokens.as_slice() {
        [word, bang, TokenTree::Group(path), ..]
            if is_word(word, "include") && is_punct(bang, '!') =>
        {
            Some(syn::parse2::<LitStr>(path.stream()).ok()?.value())
        }
        _ => None,
    }
}
