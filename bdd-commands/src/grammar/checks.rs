//! What the forms that check a status or compare a text make of a step.

use super::wording::Said;
use super::{ErrorKind, Relation, Sentence, Status, Subject};

pub(super) fn failed(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Status(failure(&said)))
}

/// Any status but 0, unless the step denies it.
pub(super) fn failure(said: &Said<'_>) -> Status {
    Status {
        code: 0,
        negated: !said.has("not"),
    }
}

pub(super) fn succeeded(_: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Status(Status::SUCCESS))
}

pub(super) fn exit_code(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    let text = said.values[0];
    let Ok(code) = text.trim().parse::<u32>() else {
        return Err(ErrorKind::BadExitCode(text.to_owned()));
    };
    Ok(Sentence::Status(Status {
        code: code.into(),
        negated: said.has("not"),
    }))
}

pub(super) fn equals(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    compare(Relation::Equal, said.has("not"), said)
}

/// The `no` of `no output` denies nothing: the output equals nothing.
pub(super) fn silent(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    compare(Relation::Equal, false, said)
}

pub(super) fn looks_like(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    compare(Relation::LookLike, false, said)
}

pub(super) fn contains(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    compare(Relation::Contain, said.has("not"), said)
}

pub(super) fn matches(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    compare(Relation::Match, said.has("not"), said)
}

pub(super) fn json(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    let exact = !said.has("contain");
    compare(Relation::Json { exact }, false, said)
}

fn compare(relation: Relation, negated: bool, said: Said<'_>) -> Result<Sentence, ErrorKind> {
    let subject = match said.values.first() {
        Some(&name) => Subject::File(name.to_owned()),
        None => Subject::Stream(said.stream()),
    };
    Ok(Sentence::Compare {
        subject,
        relation,
        negated,
        unordered: said.has("unordered"),
        expected: said.expected,
    })
}
