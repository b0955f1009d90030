//! Finds the finished sections in which steps or rows have become description.

use bdd_runtime::Role;
use bdd_runtime::lean::Listed;

use super::language::{Language, NearMiss};
use super::{Cause, Mistake, spelling};
use crate::{At, Kind, Meaning, Section};

/// Among prose, a section whose content is in the wrong form would pass for an empty one.
pub(super) fn by_prose(section: &Section) -> Option<Mistake> {
    let steps = || {
        section
            .description
            .lines()
            .filter(|line| spelling::is_unmarked_step(line.trim(), true))
    };
    let leads_to_then = || steps().skip(1).any(|line| line.contains("Then"));
    let cause = match section.kind {
        Kind::Feature if section.keyword.is_empty() && section.children.is_empty() => {
            Cause::NoKeyword
        }
        Kind::Examples if section.rows.len() < 2 => Cause::NoTable,
        Kind::Scenario | Kind::Background if section.steps.is_empty() && leads_to_then() => {
            Cause::NoBullet
        }
        _ => return None,
    };
    Some(Mistake {
        at: section.at,
        cause,
    })
}

/// Gherkin reads any line after a heading as description, so a misspelt keyword there would drop
/// steps without a word. This finds the descriptions that can hardly be anything else.
pub(super) fn by_description(
    kind: Kind,
    lines: &[(At, String)],
    language: &Language,
) -> Option<Mistake> {
    let lines = lines
        .iter()
        .map(|(at, text)| (*at, text.trim()))
        .filter(|(_, text)| !text.is_empty())
        .listed();
    let meaning = |text| language.step(text).map(|(_, meaning, _)| meaning);
    let &(at, first) = lines.first()?;
    if matches!(kind, Kind::Scenario | Kind::Background) {
        if lines
            .iter()
            .all(|(_, text)| spelling::step_in(language, text).is_some())
        {
            return Some(Mistake {
                at,
                cause: Cause::Misspelt(spelling::step_in(language, first)?),
            });
        }
    } else if lines.iter().all(|(_, text)| meaning(text).is_some())
        && lines
            .iter()
            .any(|(_, text)| meaning(text) == Some(Meaning::Opens(Role::Then)))
    {
        return Some(Mistake {
            at,
            cause: Cause::MisplacedStep,
        });
    }
    lines.windows(2).find_map(|pair| {
        let ((at, text), (_, next)) = (pair[0], pair[1]);
        matches!(language.near_miss(next), Some(NearMiss::Step(_))).then_some(())?;
        Some(Mistake {
            at,
            cause: Cause::Misspelt(spelling::heading_in(language, text)?),
        })
    })
}
