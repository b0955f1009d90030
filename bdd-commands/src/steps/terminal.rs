//! Runs the commands of a transcript, and checks each.

use bdd_runtime::Place;

use super::likeness::Likeness;
use super::perform::{Block, Task};
use super::{Commands, Error};
use crate::Settings;
use crate::compare::{decode, encode, excerpt};
use crate::process::{Status, Streams};
use crate::transcript::{self, Exchange, without_spacing};
use crate::update::{ErrorKind, Wish};

pub(super) fn read<'a>(block: &'a Block, settings: &Settings) -> Result<Vec<Exchange<'a>>, Error> {
    transcript::read(&block.text, settings.bbt)
        .map_err(|(index, error)| at(block, index, Error::Transcript(error)))
}

/// It stops at the first command that differs, unless `--update` will rewrite that one.
pub(super) fn replay(task: &Task, state: &mut Commands) -> Result<(), Error> {
    let block = task.block.as_ref().expect("the grammar asks for it");
    let will_rewrite = task.location(state).is_some();
    let mut findings = Vec::new();
    let mut rewritten = String::new();
    for exchange in read(block, &state.steps.settings)? {
        let here = |error| at(block, exchange.index, error);
        let Replayed { finding, revised } = replay_one(&exchange, block, state).map_err(here)?;
        findings.extend(finding);
        let wish = match revised {
            Ok(text) if findings.is_empty() || will_rewrite => {
                rewritten += &text;
                continue;
            }
            // Nothing will be rewritten, so `correct` fails the step whatever the wish is.
            Ok(_) => Wish::Keep,
            Err(kind) => Wish::Refuse(kind),
        };
        return task.correct(findings.join("\n"), wish, state).map_err(here);
    }
    if findings.is_empty() {
        return task.confirm(state);
    }
    task.correct(findings.join("\n"), Wish::Hold(&encode(&rewritten)), state)
}

/// What came of one command.
struct Replayed {
    /// What differs, if anything does.
    finding: Option<String>,
    /// The command and its output as `--update` would write them.
    revised: Result<String, ErrorKind>,
}

fn replay_one(
    exchange: &Exchange<'_>,
    block: &Block,
    state: &mut Commands,
) -> Result<Replayed, Error> {
    let command = exchange.command;
    state.start(command, state.saved.words(command)?, Streams::Together)?;
    let (_, finished) = state.last()?;
    let printed = decode(&finished.merged);
    let status = finished.status;
    let code = match status {
        // Windows has codes of 32 bits without a sign. Only a crash whose code is written down is expected.
        Status::Code(code) if !status.is_crash() || code as u32 == exchange.code => code as u32,
        _ => {
            return Err(Error::Unmet(format!(
                "`{command}` {status}\nit printed:{}",
                excerpt(&printed)
            )));
        }
    };
    let likeness = Likeness {
        written: &decode(exchange.output.as_bytes()),
        block: &block.text,
        saved: &state.saved,
        settings: &state.steps.settings,
    };
    let mismatch = likeness.mismatch(without_spacing(&printed));
    let wrong_code = (code != exchange.code).then(|| {
        format!(
            "`{command}` {status}, but code {} was expected",
            exchange.code
        )
    });
    let finding = match (wrong_code, &mismatch) {
        (None, None) => None,
        (Some(wrong_code), None) => Some(wrong_code),
        (Some(wrong_code), Some(it)) => {
            Some(format!("{wrong_code}, and its output differs:{}", it.diff))
        }
        (None, Some(it)) => Some(format!("the output of `{command}` differs:{}", it.diff)),
    };
    let output = mismatch.map_or(Ok(exchange.output.to_owned()), |it| it.revised);
    let revised = output.and_then(|output| {
        let text = exchange.rewritten(code, &output);
        text.map_err(|line| ErrorKind::OtherMeaning(line.to_owned()))
    });
    Ok(Replayed { finding, revised })
}

/// Gives an error the place of one of the block's lines.
fn at(block: &Block, index: usize, error: Error) -> Error {
    let place = Place {
        line: block.fence.line + 1 + index as u32,
        ..block.fence.clone()
    };
    Error::At(place, Box::new(error))
}
