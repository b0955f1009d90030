//! Reads a document: a small lexer for each format feeds one builder, which checks the structure.

mod builder;
mod error;
mod gherkin;
mod language;
mod limits;
mod lines;
mod token;

use std::fs::File;
use std::io::Read;

use self::builder::Builder;
pub use self::error::{Cause, Mistake, Unreadable};
pub use self::limits::{MAX_BYTES, MAX_EXPANDED_BYTES, MAX_STEPS};
use self::lines::Lines;
use self::token::Lexer;
use crate::{At, Document, Format};

/// Reads the file at `path`, which also says what format it has.
pub fn file(path: &str) -> Result<Document, Unreadable> {
    let mut text = String::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 4).read_to_string(&mut text));
    match read {
        Ok(_) => self::text(path, text),
        Err(error) => Err(Unreadable::whole(path, Cause::Io(error))),
    }
}

/// Reads `text` as the document at `path`.
pub fn text(path: &str, text: String) -> Result<Document, Unreadable> {
    let format = Format::of(path).ok_or_else(|| Unreadable::whole(path, Cause::UnknownFormat))?;
    if text.len() > MAX_BYTES {
        return Err(Unreadable::whole(path, Cause::TooLarge));
    }
    let mut lexer: Box<dyn Lexer> = match format {
        Format::Gherkin => Box::new(gherkin::Gherkin::default()),
        _ => return Err(Unreadable::whole(path, Cause::UnknownFormat)),
    };
    let (mut lines, mut builder) = (Lines::new(&text), Builder::new(format));
    while let Some(line) = lines.next() {
        let token = lexer.token(line, &mut lines, builder.context());
        builder.take(line, token, lexer.language());
    }
    let (sections, comments, mut mistakes) =
        builder.finish(At { line: lines.number() + 1, column: 1 }, lexer.language());
    if mistakes.is_empty() {
        mistakes.extend(limits::check(&sections));
    }
    if !mistakes.is_empty() {
        return Err(Unreadable::new(path, &text, mistakes));
    }
    Ok(Document { path: path.to_owned(), format, language: lexer.language().code, sections, comments, text })
}
