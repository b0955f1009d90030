//! Why a document cannot be read.

use std::string::FromUtf8Error;
use std::{fmt, io};

use super::limits::{MAX_BARS, MAX_BYTES, MAX_ERRORS, MAX_EXPANDED_BYTES, MAX_STEPS};
use super::lines::Lines;
use super::page::Setting;
use crate::{At, Kind};

/// A file with more errors than this is hardly a document.
const ERRORS_SHOWN: usize = 50;
/// A longer line is cut off.
const CHARACTERS_SHOWN: usize = 200;

/// Every error of one file. It displays each as `file:line:column`, with the line.
#[derive(Debug)]
pub struct FileError {
    pub path: String,
    /// They are in the order of the text.
    pub errors: Vec<Error>,
    /// What the file holds, if the errors are in that.
    pub text: Option<String>,
    /// The line of each error that is shown.
    lines: Vec<String>,
}

/// One thing that is wrong with a document.
#[derive(Debug)]
pub struct Error {
    /// An error of the whole file is at line 0.
    pub at: At,
    pub kind: ErrorKind,
}

#[derive(Debug)]
pub enum ErrorKind {
    Io(io::Error),
    NotUtf8,
    UnknownFormat,
    TooLarge,
    TooManyCells,
    ExpandsTooFar,
    UnknownLanguage(String),
    NoFeature,
    /// A `.feature.md` has text, but none of its headings has a keyword.
    NoKeyword,
    NotAStep,
    /// It would be this keyword, but for its letter case or the space after it.
    Misspelt(&'static str),
    /// Steps or a table follow, so it was meant as a heading with this keyword.
    NotAHeading(&'static str),
    /// Prose in a scenario reads like a step.
    NoBullet,
    /// A scenario has only `Given` steps, and a transcript that none introduces.
    IdleTranscript,
    /// A heading, a step or a fence is only text on the page, as part of this.
    OnlyText(Setting),
    /// The line below a step makes it a heading or a table's header.
    Underlined,
    /// Only Markdown would take this for a fence.
    NotAFence,
    AttributesInList,
    /// AsciiDoc's `include::` or `ifdef::` stands in a scenario.
    Directive,
    /// A step follows a heading that ended its scenario.
    CutShort,
    StrayRow,
    ControlCharacter,
    NothingToContinue,
    NoTable,
    NoHeader,
    NoLastBar,
    /// An outline has this placeholder.
    NoExamples(String),
    /// No column has this name, and no step uses that column.
    UnknownPlaceholder {
        name: String,
        column: String,
    },
    SecondTable,
    MisplacedHeading(Kind),
    MisplacedStep,
    MisplacedArgument,
    StrayTags,
    SpaceInTag,
    RaggedTable {
        expected: usize,
        found: usize,
    },
    UnclosedBlock(String),
    /// A fenced block ends with its list item.
    BlockEndsEarly(String),
    DelimiterAfterText(String),
}

impl FileError {
    /// An error that has no place in the file.
    pub(super) fn whole(path: &str, kind: ErrorKind) -> Self {
        Self::new(path, "", vec![kind.at(At::default())])
    }

    pub(super) fn not_utf8(path: &str, error: &FromUtf8Error) -> Self {
        let bytes = error.as_bytes();
        // The `?` stands for the first bad byte, which may start a line.
        let start = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]) + "?";
        let at = Lines::new(&start).last().map(|line| line.at("?"));
        let error = ErrorKind::NotUtf8.at(at.unwrap_or_default());
        Self::new(path, &String::from_utf8_lossy(bytes), vec![error])
    }

    /// `errors` must be in the order of the text.
    pub(super) fn new(path: &str, text: &str, errors: Vec<Error>) -> Self {
        let mut rest = Lines::new(text).peekable();
        let mut lines = Vec::new();
        for error in errors.iter().take(ERRORS_SHOWN) {
            while rest.next_if(|line| line.number < error.at.line).is_some() {}
            let line = rest.peek().map_or("", |line| line.whole);
            lines.push(printable(line, CHARACTERS_SHOWN));
        }
        Self {
            path: path.to_owned(),
            errors,
            text: (!text.is_empty()).then(|| text.to_owned()),
            lines,
        }
    }
}

/// The start of `text`, without control characters and the marks that change the direction of text.
fn printable(text: &str, width: usize) -> String {
    let is_unsafe = |c: char| {
        (c.is_control() && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .take(width)
        .map(|c| {
            if is_unsafe(c) {
                char::REPLACEMENT_CHARACTER
            } else {
                c
            }
        })
        .collect()
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = printable(&self.path, usize::MAX);
        for (index, (error, line)) in self.errors.iter().zip(&self.lines).enumerate() {
            let at = error.at;
            let (what, help) = error.kind.explain();
            if index > 0 {
                writeln!(f)?;
            }
            write!(f, "{path}")?;
            if at.line > 0 {
                write!(f, ":{}:{}", at.line, at.column)?;
            }
            write!(f, ": {}", printable(&what, CHARACTERS_SHOWN))?;
            if !line.is_empty() {
                let before = line.chars().take(at.column.saturating_sub(1) as usize);
                let padding: String = before.map(|c| if c == '\t' { c } else { ' ' }).collect();
                write!(f, "\n  | {line}\n  | {padding}^")?;
            }
            write!(f, "\n  help: {}", printable(&help, CHARACTERS_SHOWN))?;
        }
        match self.errors.len() - self.lines.len() {
            0 => Ok(()),
            more if self.errors.len() >= MAX_ERRORS => {
                write!(f, "\n{path}: and at least {more} more")
            }
            more => write!(f, "\n{path}: and {more} more"),
        }
    }
}

impl std::error::Error for FileError {}

impl ErrorKind {
    pub(super) fn at(self, at: At) -> Error {
        Error { at, kind: self }
    }

    /// What is wrong, and what to do.
    pub fn explain(&self) -> (String, String) {
        let (what, help): (&str, &str) = match self {
            Self::NotUtf8 => ("this file is not UTF-8", "save it as UTF-8"),
            Self::Io(error) => (&error.to_string(), "check the path and its permissions"),
            Self::UnknownFormat => (
                "this is no kind of document",
                "name it `.feature`, `.feature.md`, `.md` or `.adoc`",
            ),
            Self::TooLarge => (
                &format!("this file is larger than {} MiB", MAX_BYTES >> 20),
                "split it",
            ),
            Self::TooManyCells => (
                &format!(
                    "this file has more than {MAX_BARS} bars (`|`), so its tables are too large"
                ),
                "split it, or let a step read the data from a file",
            ),
            Self::ExpandsTooFar => (
                &format!(
                    "by here the document expands past {MAX_STEPS} steps or {} MiB",
                    MAX_EXPANDED_BYTES >> 20
                ),
                "split it, or use fewer example rows",
            ),
            Self::UnknownLanguage(code) => (
                &format!("there is no language `{code}`"),
                "use a code such as `fr` or `zh-CN`",
            ),
            Self::NoFeature => (
                "expected `Feature:`",
                "start the document with one; another language needs `# language: CODE` first",
            ),
            Self::NotAStep => (
                "expected a step, a table, a doc string or a heading",
                "start a step with its keyword, or a comment with `#`",
            ),
            Self::Misspelt(word) => (
                "this keyword is misspelt, so the line would not count",
                &format!(
                    "write `{}` exactly so, with a plain space or a colon after it; if this is prose, reword it",
                    word.trim()
                ),
            ),
            Self::NotAHeading(word) => (
                "this is read as prose, so what follows it would not run as written",
                &format!(
                    "make it a heading that starts with `{word}:`; if this is prose, reword it"
                ),
            ),
            Self::IdleTranscript => (
                "this transcript would not run, since its scenario has steps",
                "put the step `- Then the terminal shows` above it; if it is only shown, give it another language",
            ),
            Self::NoBullet => (
                "a step without its bullet would not run",
                "start each step with `- `; if this is prose, reword it",
            ),
            Self::OnlyText(Setting::Paragraph) => (
                "on the rendered page this is only text, so it would not run as written",
                "put a blank line above it and a plain space after its marks, and indent it less; if this is prose, reword it",
            ),
            Self::OnlyText(Setting::Code) => (
                "on the rendered page this is an example of code, so it would not run as written",
                "unindent it to run it, or put it in a fenced block to show it",
            ),
            Self::OnlyText(Setting::Html) => (
                "on the rendered page this is part of some HTML, so it would not run as written",
                "to run it, write it as Markdown with a blank line after the HTML; to show it, put it in a fenced block",
            ),
            Self::OnlyText(Setting::Quote) => (
                "on the rendered page this is a quotation, so it would not run",
                "remove the `>` to run it, or put it in a fenced block to show it",
            ),
            Self::OnlyText(Setting::Condition) => (
                "a condition decides whether the rendered page has this",
                "move it out of the `ifdef::`, and choose scenarios by their tags",
            ),
            Self::Underlined => (
                "the line below makes this step a heading or a table's header",
                "put a blank line between them",
            ),
            Self::NotAFence => (
                "in AsciiDoc this starts no block, so the rendered page shows its lines as text",
                "put the block between lines of `----`, which are not indented",
            ),
            Self::AttributesInList => (
                "right below a list item, these attributes may not apply to what follows them",
                "put a blank line above them",
            ),
            Self::Directive => (
                "`include::` and conditions are not followed, so this scenario would not run as the page shows it",
                "write the text itself here, or end the scenario with a heading above this",
            ),
            Self::CutShort => (
                "the heading above ends the scenario, so this step would not run",
                "make that heading a line of prose, or start it with `Scenario:`; if this is prose, reword it",
            ),
            Self::StrayRow => (
                "this line is neither a row of the table above nor apart from it",
                "start it with `|`, indented like the others; if this is prose, put a blank line before it",
            ),
            Self::ControlCharacter => (
                "a control character may hide a step here",
                "remove colour codes, and save the file as UTF-8",
            ),
            Self::NoKeyword => (
                "no heading of this document is a feature or a scenario",
                "write `## Scenario: a title`; another language needs `<!-- language: CODE -->` first",
            ),
            Self::NothingToContinue => (
                "no step comes before this one",
                "start with `Given`, `When` or `Then`; if this is prose, reword it",
            ),
            Self::NoTable => (
                "these examples have no table",
                "give them a header and a row, each starting with `|`; in `.feature.md`, indent both by two spaces",
            ),
            Self::NoHeader => (
                "this row is read as the header, but it names no placeholder",
                "put a row above it with the names that the steps have in angle brackets",
            ),
            Self::NoLastBar => (
                "the last column of this table would be dropped",
                "end each row with `|`",
            ),
            Self::NoExamples(name) => (
                &format!("this outline has no examples, so `<{name}>` would stay as it is"),
                "add `Examples:` and a table; if the angle brackets are text, make it a plain scenario",
            ),
            Self::UnknownPlaceholder { name, column } => (
                &format!(
                    "the examples have no column for `<{name}>`, and no step uses their column `{column}`"
                ),
                "give both the same name in the table's first row; if the angle brackets are text, use or remove that column",
            ),
            Self::SecondTable => (
                "a second table cannot come here",
                "join the two, or put a heading between them",
            ),
            Self::MisplacedHeading(Kind::Rule) => {
                ("this rule belongs to no feature", "put it below one")
            }
            Self::MisplacedHeading(Kind::Feature) => (
                "a file has one feature",
                "move this one to a file of its own",
            ),
            Self::MisplacedHeading(Kind::Background) => (
                "a background cannot come here",
                "put one at most before the first scenario of its feature or rule; if this is prose, reword it",
            ),
            Self::MisplacedHeading(_) => (
                "these examples belong to no scenario",
                "put them below a scenario's steps",
            ),
            Self::MisplacedStep => (
                "this step belongs to no scenario",
                "put it below a scenario or a background, above any examples; if this is prose, reword it",
            ),
            Self::MisplacedArgument => (
                "no step can take this",
                "a step takes at most one table and one doc string, right below it",
            ),
            Self::StrayTags => (
                "the tags above belong to nothing",
                "follow them with a feature, a rule, a scenario or examples",
            ),
            Self::SpaceInTag => ("a tag cannot hold a space", "start each tag with `@`"),
            Self::RaggedTable { expected, found } => (
                &format!("this row has {found} cells, but the first has {expected}"),
                "end each cell with `|`, and write `\\|` for a bar inside one",
            ),
            Self::UnclosedBlock(delimiter) => (
                "this block is never closed",
                &format!("end it with a line of {delimiter}"),
            ),
            Self::BlockEndsEarly(delimiter) => (
                "on the rendered page this block ends with its list item, and not at a closing fence",
                &format!(
                    "indent all its lines as far as this one, and end it with a line of {delimiter}"
                ),
            ),
            Self::DelimiterAfterText(delimiter) => (
                &format!(
                    "{delimiter} after text does not end a doc string, so the steps below would be part of it"
                ),
                &format!("put each {delimiter} on a line of its own, and the text between them"),
            ),
        };
        (what.to_owned(), help.to_owned())
    }
}
