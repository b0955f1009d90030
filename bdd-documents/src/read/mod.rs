//! Reads a document: a small lexer for each format feeds one builder, which checks the structure.

mod asciidoc;
mod builder;
mod error;
mod gherkin;
mod gherkin_markdown;
mod language;
mod limits;
mod lines;
mod markdown;
mod prose;
mod spelling;
mod swallowed;
mod token;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use self::builder::Builder;
pub use self::error::{Cause, Mistake, Unreadable};
pub use self::limits::{MAX_BYTES, MAX_EXPANDED_BYTES, MAX_STEPS};
use self::lines::Lines;
pub use self::spelling::differ_by;
use self::token::Lexer;
use crate::{At, Document, Format};

/// Reads the file at `path`, which also says what format it has.
pub fn file(path: &str) -> Result<Document, Unreadable> {
    file_as(Path::new(path), path)
}

/// Reads the file at `location` as the document at `path`.
pub fn file_as(location: &Path, path: &str) -> Result<Document, Unreadable> {
    let mut bytes = Vec::new();
    let cause = match File::open(location)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
    {
        Ok(size) if size > MAX_BYTES => Cause::TooLarge,
        Ok(_) => match String::from_utf8(bytes) {
            Ok(text) => return self::text(path, text),
            Err(error) => return Err(Unreadable::not_utf8(path, &error)),
        },
        Err(error) => Cause::Io(error),
    };
    Err(Unreadable::whole(path, cause))
}

/// Reads `text` as the document at `path`.
pub fn text(path: &str, text: String) -> Result<Document, Unreadable> {
    let format = Format::of(path).ok_or_else(|| Unreadable::whole(path, Cause::UnknownFormat))?;
    if text.len() > MAX_BYTES {
        return Err(Unreadable::whole(path, Cause::TooLarge));
    }
    let mut lexer: Box<dyn Lexer> = match format {
        Format::Gherkin => Box::new(gherkin::Gherkin::default()),
        Format::GherkinMarkdown => Box::new(gherkin_markdown::GherkinMarkdown::default()),
        Format::Markdown | Format::AsciiDoc => Box::new(prose::Prose::new(format)),
    };
    let (mut lines, mut builder) = (Lines::new(&text), Builder::new(format));
    while !builder.has_given_up()
        && let Some(line) = lines.next()
    {
        let token = lexer.token(line, &mut lines, builder.context());
        builder.take(line, token, lexer.language());
    }
    let (sections, comments, mut mistakes) = builder.finish(
        At {
            line: lines.number() + 1,
            column: 1,
        },
        lexer.language(),
    );
    if mistakes.is_empty() {
        mistakes.extend(limits::check(&sections));
    }
    if !mistakes.is_empty() {
        return Err(Unreadable::new(path, &text, mistakes));
    }
    Ok(Document {
        path: path.to_owned(),
        format,
        language: lexer.language().code,
        sections,
        comments,
        text: text.into(),
    })
}
