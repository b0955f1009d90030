//! `bdd lsp`, as an editor meets it.

mod completion;
mod documents;
mod editor;
mod package;
mod protocol;
mod typing;
