//! Reads a document: a small lexer for each format feeds one builder, which checks the structure.

mod asciidoc;
mod asciidoc_table;
mod builder;
mod bullets;
mod emphasis;
mod error;
mod gherkin;
mod gherkin_markdown;
mod language;
mod limits;
mod lines;
mod markdown;
mod outlines;
mod page;
mod prose;
mod slips;
mod spelling;
mod token;
mod transcripts;
mod typing;

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use self::asciidoc::AsciiDoc;
use self::builder::Builder;
pub use self::error::{Error, ErrorKind, FileError};
use self::gherkin::Gherkin;
use self::gherkin_markdown::GherkinMarkdown;
pub use self::limits::{MAX_BYTES, MAX_STEPS};
use self::lines::Lines;
use self::markdown::Markdown;
pub use self::page::Setting;
use self::prose::Prose;
pub use self::spelling::differ_by;
use self::token::Lexer;
pub use self::typing::{Typing, typing};
use crate::{At, Document, Format};

/// Reads the file at `path`, which also says what format it has.
pub fn file(path: &str) -> Result<Document, FileError> {
    file_as(Path::new(path), path)
}

/// Reads the file at `location`, and calls it `path` in the document and in errors.
pub fn file_as(location: &Path, path: &str) -> Result<Document, FileError> {
    let bytes =
        read_to_limit(location).map_err(|error| FileError::whole(path, ErrorKind::Io(error)))?;
    if bytes.len() > MAX_BYTES {
        return Err(FileError::whole(path, ErrorKind::TooLarge));
    }
    let content = String::from_utf8(bytes).map_err(|error| FileError::not_utf8(path, &error))?;
    text(path, content)
}

/// Stops one byte past the limit, so that a huge file is refused quickly.
fn read_to_limit(location: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut file = File::open(location)?.take(MAX_BYTES as u64 + 1);
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads `text` as the document at `path`.
pub fn text(path: &str, text: String) -> Result<Document, FileError> {
    match despite_errors(path, text) {
        (Some(document), errors) if errors.is_empty() => Ok(document),
        (document, errors) => {
            let text = document.as_ref().map_or("", |document| &document.text);
            Err(FileError::new(path, text, errors))
        }
    }
}

/// What can be read of `text`, and its errors. A document that has any must not run.
pub fn despite_errors(path: &str, text: String) -> (Option<Document>, Vec<Error>) {
    let refused = |kind: ErrorKind| (None, vec![kind.at(At::default())]);
    let Some(format) = Format::of(path) else {
        return refused(ErrorKind::UnknownFormat);
    };
    if text.len() > MAX_BYTES {
        return refused(ErrorKind::TooLarge);
    }
    if limits::has_too_many_cells(&text) {
        return refused(ErrorKind::TooManyCells);
    }
    let (mut lines, mut lexer) = start_reading(format, &text);
    let mut builder = Builder::new(format);
    while !builder.has_given_up()
        && let Some(line) = lines.next()
    {
        match lexer.token(line, &mut lines, builder.context()) {
            Ok(token) => builder.add(line, token, lexer.language()),
            Err(error) => builder.add_error(error),
        }
    }
    let end = At {
        line: lines.number() + 1,
        column: 1,
    };
    let (mut tree, mut errors) = builder.finish(end, lexer.language());
    if let Err(error) = limits::check(&tree.sections) {
        // Its pickles would be too many to make.
        tree.sections.clear();
        if errors.is_empty() {
            errors.push(error);
        }
    }
    let document = Document {
        path: path.to_owned(),
        format,
        language: lexer.language().code,
        sections: tree.sections,
        comments: tree.comments,
        surroundings: lexer.surroundings(),
        text: text.into(),
    };
    (Some(document), errors)
}

/// The bytes of each line of a document, without its ending or a byte order mark.
pub fn line_spans(text: &str) -> Vec<Range<usize>> {
    Lines::new(text)
        .map(|line| line.offset..line.end())
        .collect()
}

/// The lines after any front matter, and the lexer for them.
fn start_reading(format: Format, text: &str) -> (Lines<'_>, Box<dyn Lexer + '_>) {
    let mut lines = Lines::new(text);
    if format != Format::Gherkin {
        let end = markdown::front_matter_end(text);
        while lines.next_before(end).is_some() {}
    }
    let markdown = || Markdown::new(text, lines.offset());
    let lexer: Box<dyn Lexer> = match format {
        Format::Gherkin => Box::new(Gherkin::new()),
        Format::GherkinMarkdown => Box::new(GherkinMarkdown::new(text, markdown())),
        Format::Markdown => Box::new(Prose::new(markdown())),
        Format::AsciiDoc => Box::new(Prose::new(AsciiDoc::default())),
    };
    (lines, lexer)
}
