//! The lexer of `.md` and `.adoc` files, where scenarios stand among prose.

use super::asciidoc::AsciiDoc;
use super::language::Language;
use super::lines::{Line, Lines};
use super::spelling::{self, Last, STEP_KEYWORDS, Suspect};
use super::token::{self, Context, Lexer, Token};
use super::{Cause, Mistake, markdown};
use crate::{At, Format, Kind, Step, Tag};

/// Each keyword, and whether it needs its colon to be told from prose.
const HEADINGS: [(&str, Kind, bool); 8] = [
    ("Scenario Outline", Kind::Scenario, true),
    ("Scenario Template", Kind::Scenario, true),
    ("Scenario", Kind::Scenario, false),
    ("Example", Kind::Scenario, false),
    ("Examples", Kind::Examples, false),
    ("Feature", Kind::Feature, false),
    ("Background", Kind::Background, false),
    ("Rule", Kind::Rule, true),
];

pub(super) struct Prose {
    language: &'static Language,
    asciidoc: Option<AsciiDoc>,
    /// The last scenario is called an outline, or has what may be a placeholder.
    is_outline: bool,
    table: Table,
    suspect: Suspect,
    /// The number of marks of the last heading, if it is a scenario's or a background's.
    level: Option<usize>,
    last: Last,
}

/// What a table would be here.
#[derive(Clone, Copy)]
enum Table {
    Prose,
    /// That of the step right above, with so many rows read.
    OfStep(usize),
    OfExamples(usize),
    AfterExamples,
}

impl Lexer for Prose {
    fn token<'a>(&mut self, line: Line<'a>, rest: &mut Lines<'a>, context: Context) -> Token {
        let block = self
            .asciidoc
            .as_mut()
            .and_then(|asciidoc| asciidoc.token(line, rest));
        match block.or_else(|| {
            Some(markdown::fence(line, rest)?.map_or_else(Token::Mistake, Token::Block))
        }) {
            Some(Token::Block(_)) if !context.block_fits => return Token::Nothing,
            Some(Token::Table(rows)) => {
                let token = self.table(line, |_| Token::Table(rows));
                self.end_table();
                return token;
            }
            Some(token) => return token,
            None if line.text.is_empty() => return Token::Blank,
            None => {}
        }
        let text = if self.asciidoc.is_some() {
            Ok(line.text.into())
        } else {
            markdown::uncommented(line, rest)
        };
        match text {
            Ok(text) if text.is_empty() => Token::Nothing,
            Ok(text) if text.starts_with('|') => {
                self.table(line, |before| row(line, &text, before))
            }
            Ok(text) => {
                self.end_table();
                let token = self
                    .heading(line, &text, context)
                    .or_else(|| self.step(line, &text, context));
                let slip = || self.last.slip(line, &text, context).map(Token::Mistake);
                token
                    .or_else(slip)
                    .or_else(|| tags(line.start(), &text))
                    .unwrap_or_else(|| {
                        self.suspect.prose(line.start(), &text);
                        Token::Prose
                    })
            }
            Err(mistake) => Token::Mistake(mistake),
        }
    }

    fn language(&self) -> &'static Language {
        self.language
    }
}

impl Prose {
    pub(super) fn new(format: Format) -> Self {
        let (language, asciidoc) = (
            Language::english(),
            (format == Format::AsciiDoc).then(AsciiDoc::default),
        );
        Self {
            language,
            asciidoc,
            is_outline: false,
            table: Table::Prose,
            suspect: Suspect::default(),
            level: None,
            last: Last::default(),
        }
    }

    fn heading(&mut self, line: Line<'_>, text: &str, context: Context) -> Option<Token> {
        let mark = text
            .chars()
            .next()
            .filter(|&mark| mark == '#' || (mark == '=' && self.asciidoc.is_some()))?;
        let marked = text.trim_start_matches(mark);
        let (at, level) = (
            line.within(text, marked.trim_start()),
            text.len() - marked.len(),
        );
        // The marks may be repeated after the title.
        let bare = marked.trim_end().trim_end_matches(mark);
        let heading = markdown::unemphasized(
            if bare.ends_with(char::is_whitespace) {
                bare
            } else {
                marked
            }
            .trim(),
        );
        let found = HEADINGS
            .into_iter()
            .find_map(|(keyword, kind, needs_colon)| {
                let rest = after(&heading, keyword)?.trim_start();
                let title = rest.strip_prefix(':');
                let counts = match kind {
                    Kind::Examples => context.examples_fit && (self.is_outline || title.is_some()),
                    _ => title.is_some() || !needs_colon,
                };
                counts.then(|| (keyword, kind, title.unwrap_or(rest).trim().to_owned()))
            });
        let Some((keyword, kind, title)) = found else {
            self.suspect.heading(at, &heading);
            // `#12` and `====` are no headings.
            return marked.starts_with(char::is_whitespace).then(|| {
                self.table = Table::Prose;
                self.level = self.level.filter(|&outer| outer < level);
                Token::OtherHeading {
                    nested: self.level.is_some(),
                }
            });
        };
        self.suspect.clear();
        self.level = matches!(kind, Kind::Scenario | Kind::Background).then_some(level);
        self.is_outline =
            kind == Kind::Examples || keyword.contains(' ') || has_placeholder(&title);
        self.table = if kind == Kind::Examples {
            Table::OfExamples(0)
        } else {
            Table::Prose
        };
        Some(Token::Heading {
            kind,
            at,
            keyword: keyword.into(),
            title,
        })
    }

    fn step(&mut self, line: Line<'_>, text: &str, context: Context) -> Option<Token> {
        // AsciiDoc nests a list by repeating its mark.
        let nesting = if self.asciidoc.is_some() {
            text.len() - text.trim_start_matches('*').len()
        } else {
            0
        };
        let item = markdown::bullet(&text[nesting.saturating_sub(1)..])
            .or_else(|| text.strip_prefix('-'))?;
        let (at, item) = (line.within(text, item), markdown::unemphasized(item));
        let found = STEP_KEYWORDS
            .into_iter()
            .find_map(|keyword| Some((keyword, after(&item, keyword.trim_end())?)));
        let Some((keyword, text)) = found.filter(|(_, text)| !text.starts_with(':')) else {
            let keyword = context.step_fits.then(|| spelling::step(&item))??;
            return Some(Token::Mistake(Mistake {
                at,
                cause: Cause::Misspelt(keyword),
            }));
        };
        if let Some(mistake) = self.suspect.before_step() {
            return Some(Token::Mistake(mistake));
        }
        if context.step_fits {
            self.is_outline |= has_placeholder(text);
            (self.table, self.last) = (Table::OfStep(0), Last::Step(line.number));
        }
        let (_, meaning, _) = self.language.step(keyword)?;
        Some(Token::Step(Step {
            at,
            keyword: keyword.into(),
            meaning,
            text: text.trim().to_owned(),
            arguments: Vec::new(),
        }))
    }

    /// The token of a row or a whole table. `read` is told how many rows came before.
    fn table(&mut self, line: Line<'_>, read: impl FnOnce(usize) -> Token) -> Token {
        match &mut self.table {
            Table::OfStep(rows) | Table::OfExamples(rows) => {
                *rows += 1;
                self.last = Last::Row(line.number);
                read(*rows - 1)
            }
            Table::AfterExamples => {
                self.table = Table::Prose;
                Token::Mistake(Mistake {
                    at: line.start(),
                    cause: Cause::SecondTable,
                })
            }
            Table::Prose if self.is_outline => self
                .suspect
                .before_table()
                .map_or(Token::Prose, Token::Mistake),
            Table::Prose => Token::Prose,
        }
    }

    fn end_table(&mut self) {
        self.table = match self.table {
            Table::OfStep(_) => Table::Prose,
            Table::OfExamples(1..) => Table::AfterExamples,
            table => table,
        };
    }
}

/// What follows `keyword`, if that is how `text` starts, in any letter case.
fn after<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    let ends = |c: char| c.is_whitespace() || matches!(c, ':' | '`');
    (start.eq_ignore_ascii_case(keyword) && rest.chars().next().is_none_or(ends)).then_some(rest)
}

fn has_placeholder(text: &str) -> bool {
    text.split_once('<')
        .is_some_and(|(_, rest)| rest.contains('>'))
}

/// In Markdown, a row's last bar may be left out.
fn row(line: Line<'_>, text: &str, before: usize) -> Token {
    let text = text.trim_end();
    let escapes = text
        .strip_suffix('|')
        .map(|rest| rest.len() - rest.trim_end_matches('\\').len());
    let bar = if escapes.is_some_and(|count| count % 2 == 0) {
        ""
    } else {
        " |"
    };
    markdown::row_token(token::cells(line.start(), &format!("{text}{bar}")), before)
}

/// A line of nothing but tags, with or without backticks.
fn tags(mut at: At, text: &str) -> Option<Token> {
    let mut tags = Vec::new();
    for word in text.split(char::is_whitespace) {
        let name = word.trim_matches('`');
        if name.len() > 1 && name.starts_with('@') {
            let column = at.column + u32::from(word.starts_with('`'));
            tags.push(Tag {
                at: At { column, ..at },
                name: name.to_owned(),
            });
        } else if !word.is_empty() {
            return None;
        }
        at.column += word.chars().count() as u32 + 1;
    }
    Some(Token::Tags(tags))
}
