//! Why a document cannot be read.

use std::string::FromUtf8Error;
use std::{fmt, io};

use bdd_runtime::lean::Listed;

use super::limits::MAX_MISTAKES;
use super::lines::Lines;
use super::{MAX_BYTES, MAX_EXPANDED_BYTES, MAX_STEPS};
use crate::{At, Kind};

/// How many mistakes of a file are shown. More than this, and it is hardly a document.
const SHOWN: usize = 50;
/// How much of a line is shown.
const WIDTH: usize = 200;

/// Every mistake of one file. It displays each as `file:line:column`, with the line.
#[derive(Debug)]
pub struct Unreadable {
    pub path: String,
    /// One that concerns the whole file is at line 0.
    pub mistakes: Vec<Mistake>,
    /// What the file holds, if the mistakes are in that.
    pub text: Option<String>,
    /// The line of each mistake that is shown.
    lines: Vec<String>,
}

#[derive(Debug)]
pub struct Mistake {
    pub at: At,
    pub cause: Cause,
}

#[derive(Debug)]
pub enum Cause {
    Io(io::Error),
    NotUtf8,
    UnknownFormat,
    TooLarge,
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
    /// A `Then` follows a heading that ended its scenario.
    CutShort,
    StrayRow,
    ControlCharacter,
    NothingToContinue,
    NoTable,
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
}

impl Unreadable {
    pub(super) fn whole(path: &str, cause: Cause) -> Self {
        Self::new(
            path,
            "",
            vec![Mistake {
                at: At::default(),
                cause,
            }],
        )
    }

    pub(super) fn not_utf8(path: &str, error: &FromUtf8Error) -> Self {
        let (bytes, valid) = (error.as_bytes(), error.utf8_error().valid_up_to());
        // The mark stands for the first bad byte, which may start a line.
        let before = String::from_utf8_lossy(&bytes[..valid]) + "?";
        let at = Lines::new(&before)
            .last()
            .map(|line| line.at("?"))
            .unwrap_or_default();
        Self::new(
            path,
            &String::from_utf8_lossy(bytes),
            vec![Mistake {
                at,
                cause: Cause::NotUtf8,
            }],
        )
    }

    /// `mistakes` are in order.
    pub(super) fn new(path: &str, text: &str, mistakes: Vec<Mistake>) -> Self {
        let mut lines = Lines::new(text).peekable();
        let line = |mistake: &Mistake| {
            while lines
                .next_if(|line| line.number < mistake.at.line)
                .is_some()
            {}
            lines
                .peek()
                .map(|line| printable(line.whole, WIDTH))
                .unwrap_or_default()
        };
        let text = (!text.is_empty()).then(|| text.to_owned());
        Self {
            path: path.to_owned(),
            lines: mistakes.iter().take(SHOWN).map(line).listed(),
            text,
            mistakes,
        }
    }
}

/// The start of `text`, without the characters that a terminal would act on or reorder a line for.
fn printable(text: &str, width: usize) -> String {
    let acts = |c: char| {
        (c.is_control() && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .take(width)
        .map(|c| {
            if acts(c) {
                char::REPLACEMENT_CHARACTER
            } else {
                c
            }
        })
        .collect()
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = printable(&self.path, usize::MAX);
        for (index, (Mistake { at, cause }, line)) in
            self.mistakes.iter().zip(&self.lines).enumerate()
        {
            let (what, help) = cause.explain();
            let (what, help) = (printable(&what, WIDTH), printable(&help, WIDTH));
            write!(f, "{}{path}", if index == 0 { "" } else { "\n" })?;
            if at.line > 0 {
                write!(f, ":{}:{}", at.line, at.column)?;
            }
            write!(f, ": {what}")?;
            if !line.is_empty() {
                let before = line.chars().take(at.column.saturating_sub(1) as usize);
                let padding: String = before.map(|c| if c == '\t' { c } else { ' ' }).collect();
                write!(f, "\n  | {line}\n  | {padding}^")?;
            }
            write!(f, "\n  help: {help}")?;
        }
        match self.mistakes.len() - self.lines.len() {
            0 => Ok(()),
            more if self.mistakes.len() >= MAX_MISTAKES => {
                write!(f, "\n{path}: and at least {more} more")
            }
            more => write!(f, "\n{path}: and {more} more"),
        }
    }
}

impl std::error::Error for Unreadable {}

impl Cause {
    /// What is wrong, and what to do.
    pub(crate) fn explain(&self) -> (String, String) {
        let (what, help) = match self {
            Self::NotUtf8 => ("this file is not UTF-8", "save it as UTF-8"),
            Self::Io(error) => {
                return (
                    error.to_string(),
                    "check the path and its permissions".to_owned(),
                );
            }
            Self::UnknownFormat => (
                "this is no kind of document",
                "name it `.feature`, `.feature.md`, `.md` or `.adoc`",
            ),
            Self::TooLarge => {
                return (
                    format!("this file is larger than {} MiB", MAX_BYTES >> 20),
                    "split it".to_owned(),
                );
            }
            Self::ExpandsTooFar => {
                let what = format!(
                    "by here the document expands past {MAX_STEPS} steps or {} MiB",
                    MAX_EXPANDED_BYTES >> 20
                );
                return (what, "split it, or use fewer example rows".to_owned());
            }
            Self::UnknownLanguage(code) => {
                return (
                    format!("there is no language `{code}`"),
                    "use a code such as `fr` or `zh-CN`".to_owned(),
                );
            }
            Self::NoFeature => (
                "expected `Feature:`",
                "start the document with one; another language needs `# language: CODE` first",
            ),
            Self::NotAStep => (
                "expected a step, a table, a doc string or a heading",
                "start a step with its keyword, or a comment with `#`",
            ),
            Self::Misspelt(word) => {
                let help = format!(
                    "write `{}` exactly so, with a plain space or a colon after it; if this is prose, reword it",
                    word.trim()
                );
                return (
                    "this keyword is misspelt, so the line would not count".to_owned(),
                    help,
                );
            }
            Self::NotAHeading(word) => {
                let help = format!(
                    "make it a heading that starts with `{word}:`; if this is prose, reword it"
                );
                return (
                    "this is read as prose, so what follows it would not run as written".to_owned(),
                    help,
                );
            }
            Self::NoBullet => (
                "a step without its bullet would not run",
                "start each step with `- `; if this is prose, reword it",
            ),
            Self::CutShort => (
                "the heading above ends the scenario, so this step would not run",
                "make that heading a line of prose; if this is prose, reword it",
            ),
            Self::StrayRow => (
                "this row would be left out of the table above",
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
                "these examples have no rows",
                "give them a header and a row, each starting with `|`; in `.feature.md`, indent both by two spaces",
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
            Self::RaggedTable { expected, found } => {
                let what = format!("this row has {found} cells, but the first has {expected}");
                return (
                    what,
                    "end each cell with `|`, and write `\\|` for a bar inside one".to_owned(),
                );
            }
            Self::UnclosedBlock(delimiter) => {
                return (
                    "this block is never closed".to_owned(),
                    format!("end it with a line of {delimiter}"),
                );
            }
        };
        (what.to_owned(), help.to_owned())
    }
}
