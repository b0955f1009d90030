//! The sentences of command steps: a step is scanned for the words that count, and must fit the table in one way.

mod error;
mod forms;
mod lexicon;
mod scan;
mod sentence;
mod wording;

use std::ops::Range;

use bdd_documents::PickleStep;
use bdd_runtime::Role;

pub use self::error::{Error, ErrorKind, keyword};
use self::forms::Act;
pub use self::forms::{FORMS, Form, LEGEND};
use self::lexicon::{Mark, Token};
use self::scan::Scanned;
pub(crate) use self::sentence::noun;
pub use self::sentence::{Expected, Relation, Sentence, Status, Stream, Subject};
use self::wording::{Part, Slots, Wording};

/// What a step of a document says.
pub fn understand(step: &PickleStep<'_>) -> Result<Sentence, Error> {
    parse(&step.text, step.role, step.doc_string.is_some())
}

/// What a text says under a keyword. Without one, as after `*`, any will do.
pub fn parse(text: &str, role: Option<Role>, has_block: bool) -> Result<Sentence, Error> {
    read(text, role, has_block).map(|reading| reading.sentence)
}

pub(crate) struct Reading {
    pub(crate) sentence: Sentence,
    pub(crate) roles: &'static [Role],
    /// It has filler beyond the common words.
    pub(crate) loose: bool,
    /// It says `file` or `directory`.
    pub(crate) has_noun: bool,
}

pub(crate) fn read(text: &str, role: Option<Role>, has_block: bool) -> Result<Reading, Error> {
    let reading = scan::step(text, has_block).and_then(|scanned| only_reading(&scanned, role));
    let reading = reading.and_then(|it| {
        if it.sentence.takes_block() && !has_block {
            Err(ErrorKind::NoBlock)
        } else {
            Ok(it)
        }
    });
    reading.map_err(|kind| Error::new(kind, text, role))
}

/// For `run C or C`, each command and the step that runs it alone.
pub(crate) fn alternatives(step: &PickleStep<'_>) -> Vec<(String, String)> {
    let text = &step.text;
    let values = scan::values(text).unwrap_or_default();
    let [(first, _), .., (last, _)] = &*values else {
        return Vec::new();
    };
    let Ok(Sentence::Run { status, .. }) = understand(step) else {
        return Vec::new();
    };
    let (before, after) = (&text[..first.start], &text[last.end..]);
    // The word holds for all the commands, also if it stands between two.
    let is_lost = status.is_some()
        && ![before, after]
            .concat()
            .to_lowercase()
            .contains("successfully");
    let alone = |span: &Range<usize>| {
        [
            before,
            &text[span.clone()],
            if is_lost { " successfully" } else { "" },
            after,
        ]
        .concat()
    };
    values
        .iter()
        .map(|(span, command)| ((*command).to_owned(), alone(span)))
        .collect()
}

fn only_reading(scanned: &Scanned, role: Option<Role>) -> Result<Reading, ErrorKind> {
    let (mut found, mut kind) = (None::<Reading>, ErrorKind::NoForm);
    let has_noun = scanned
        .tokens
        .iter()
        .any(|token| matches!(token, Token::File | Token::Dir));
    for wording in wording::all()
        .iter()
        .filter(|wording| wording.marks.iter().all(|&mark| scanned.has(mark)))
    {
        // Or `the result is file F` would only check that F exists.
        if has_noun && wording.text.starts_with("there") && !scanned.says_there {
            continue;
        }
        let (mut fits, roles) = (Vec::new(), wording.form.roles);
        wording::fit(
            &wording.parts,
            &scanned.tokens,
            &Slots::default(),
            &mut fits,
        );
        for slots in fits {
            let unused = scanned
                .marks
                .iter()
                .find(|(mark, _)| !wording.uses(*mark, scanned));
            match (unused, role.is_none_or(|role| roles.contains(&role))) {
                (Some((_, word)), true) if kind == ErrorKind::NoForm => {
                    kind = ErrorKind::Unused(word.clone())
                }
                (Some(_), _) => {}
                // Any lone value fits that, so it says nothing of what was meant.
                (None, false) if wording.parts.ends_with(&[Part::Block]) => {}
                (None, false) => kind = ErrorKind::Keyword(roles),
                (None, true) => match (sentence(wording.form.act, slots, scanned)?, found.take()) {
                    (sentence, Some(other)) if other.sentence != sentence => {
                        return Err(ErrorKind::TwoReadings(Box::new([other.sentence, sentence])));
                    }
                    (sentence, _) => {
                        found = Some(Reading {
                            sentence,
                            roles,
                            loose: scanned.loose,
                            has_noun,
                        })
                    }
                },
            }
        }
    }
    found.ok_or(kind)
}

impl Wording {
    /// Whether it has the word, or the word can only describe something, as in `I run the new C on an empty list`.
    fn uses(&self, mark: Mark, scanned: &Scanned) -> bool {
        use Act::*;
        self.marks.contains(&mark)
            || match (mark, self.form.act) {
                (Mark::Not | Mark::Successfully | Mark::Unordered, _) => false,
                (_, Run | RunWell | Fails) => true,
                (_, Act::Error) => !scanned.has(Mark::Not),
                (Mark::New, Equals | Contains | Matches) => true,
                (Mark::Exactly, Equals | Write | ExitCode) => !scanned.has(Mark::Not),
                _ => false,
            }
    }
}

fn sentence(act: Act, slots: Slots<'_>, scanned: &Scanned) -> Result<Sentence, ErrorKind> {
    let Slots {
        values,
        stream,
        is_dir,
        expected,
    } = slots;
    let (negated, expected) = (
        scanned.has(Mark::Not),
        expected.unwrap_or(Expected::Nothing),
    );
    if act != Act::Matches && values.iter().any(|value| value.trim().is_empty()) {
        return Err(ErrorKind::BlankValue);
    }
    let mut values: Vec<_> = values.into_iter().map(str::to_owned).collect();
    let pattern = values.pop_if(|_| act == Act::Matches);
    let name = values.first().cloned();
    let subject = name.clone().map_or(
        Subject::Stream(stream.unwrap_or(Stream::Both)),
        Subject::File,
    );
    let unordered = scanned.has(Mark::Unordered);
    let compare = |relation, expected, negated| Sentence::Compare {
        subject,
        relation,
        expected,
        negated,
        unordered,
    };
    let (name, zero) = (name.unwrap_or_default(), |negated| Status {
        code: 0,
        negated,
    });
    Ok(match act {
        Act::Write => Sentence::Write {
            file: name,
            content: expected,
            executable: scanned.has(Mark::Executable),
        },
        Act::MakeDir => Sentence::MakeDir {
            path: name,
            anew: scanned.has(Mark::New) || scanned.has(Mark::Empty),
        },
        Act::Remove => Sentence::Remove { path: name, is_dir },
        Act::Exists => Sentence::Exists {
            path: name,
            is_dir,
            negated,
        },
        Act::Input => Sentence::Input(expected),
        Act::Variable if name.contains(['=', '\0']) => return Err(ErrorKind::BadVariable(name)),
        Act::Variable => Sentence::Variable {
            name,
            value: expected,
        },
        Act::Run => Sentence::Run {
            commands: values,
            status: scanned.has(Mark::Successfully).then(|| zero(false)),
        },
        Act::RunWell => Sentence::Run {
            commands: values,
            status: Some(zero(false)),
        },
        Act::Fails => Sentence::Run {
            commands: values,
            status: Some(zero(!negated)),
        },
        Act::Error => Sentence::Status(zero(!negated)),
        Act::Success => Sentence::Status(zero(false)),
        Act::ExitCode => {
            let code: u32 = name
                .trim()
                .parse()
                .map_err(|_| ErrorKind::BadExitCode(name))?;
            Sentence::Status(Status {
                code: code.into(),
                negated,
            })
        }
        Act::Equals | Act::Empty => compare(Relation::Equal, expected, negated),
        Act::Silent => compare(Relation::Equal, expected, false),
        Act::Contains => compare(Relation::Contain, expected, negated),
        Act::Matches => compare(
            Relation::Match,
            Expected::Value(pattern.unwrap_or_default()),
            negated,
        ),
    })
}
