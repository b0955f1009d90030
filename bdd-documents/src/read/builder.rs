//! Builds the tree from tokens, and checks its structure. It goes on after a mistake, to find the others.

use std::mem;

use bdd_runtime::Role;
use bdd_runtime::lean::{Listed, sort};

use super::language::{Language, NearMiss};
use super::limits::MAX_MISTAKES;
use super::lines::Line;
use super::swallowed;
use super::token::{Context, Token};
use super::{Cause, Mistake};
use crate::{Argument, At, Format, Kind, Meaning, Row, Section, Step, Tag};

pub(super) struct Builder {
    format: Format,
    /// The sections that are still open, outermost first.
    open: Vec<Section>,
    closed: Vec<Section>,
    /// Those that wait for their heading.
    tags: Option<Vec<Tag>>,
    /// The innermost section has had nothing but its description, whose lines these are.
    description: Option<Vec<(At, String)>>,
    /// That description has begun. As in Cucumber, a comment begins one too.
    described: bool,
    /// The table that is being read has had its mistake.
    ragged: bool,
    /// The first bullet since the last heading that reads like a step, but is in no scenario.
    stray_step: Option<At>,
    /// A heading without a keyword has ended a scenario that looks unfinished.
    cut_short: bool,
    comments: Vec<(u32, String)>,
    mistakes: Vec<Mistake>,
}

impl Builder {
    pub(super) fn new(format: Format) -> Self {
        let (open, closed, comments, mistakes) = Default::default();
        Self {
            format,
            open,
            closed,
            tags: None,
            description: None,
            described: false,
            ragged: false,
            stray_step: None,
            cut_short: false,
            comments,
            mistakes,
        }
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.mistakes.len() >= MAX_MISTAKES
    }

    pub(super) fn context(&self) -> Context {
        let current = self.open.last().filter(|_| self.tags.is_none());
        let is_block = |argument: &Argument| matches!(argument, Argument::DocString(_));
        Context {
            at_start: self.open.is_empty() && self.closed.is_empty() && self.tags.is_none(),
            step_fits: matches!(
                current,
                Some(Section {
                    kind: Kind::Background | Kind::Scenario,
                    ..
                })
            ),
            examples_fit: matches!(
                self.open.last(),
                Some(Section {
                    kind: Kind::Scenario | Kind::Examples,
                    ..
                })
            ),
            block_fits: current
                .and_then(|section| section.steps.last())
                .is_some_and(|step| !step.arguments.iter().any(is_block)),
            table_fits: current
                .is_some_and(|section| section.kind == Kind::Examples || !section.steps.is_empty()),
            describing: self.description.is_some(),
        }
    }

    pub(super) fn take(&mut self, line: Line<'_>, token: Token, language: &Language) {
        match token {
            Token::Nothing => {}
            Token::Blank if !self.described => {}
            Token::Prose if !self.described && self.format == Format::GherkinMarkdown => {}
            Token::Comment => {
                self.described = self.description.is_some();
                if self.format == Format::Gherkin {
                    self.comments.push((line.number, line.whole.to_owned()));
                }
            }
            Token::Mistake(mistake) => self.mistakes.push(mistake),
            Token::Tags(mut tags) => {
                self.end_description(language);
                self.tags.get_or_insert_default().append(&mut tags);
            }
            Token::Heading {
                kind,
                at,
                keyword,
                title,
            } if self.depth(kind).is_some() => {
                self.end_description(language);
                self.close_to(self.depth(kind).unwrap_or_default());
                let (tags, description) = (self.tags.take().unwrap_or_default(), String::new());
                let (steps, rows, children) = Default::default();
                self.open.push(Section {
                    kind,
                    at,
                    keyword,
                    title,
                    description,
                    tags,
                    steps,
                    rows,
                    children,
                });
                (self.description, self.ragged) = (Some(Vec::new()), false);
                (self.stray_step, self.cut_short) = (None, false);
            }
            Token::OtherHeading { nested } => self.end_scenario(nested, language),
            Token::Heading {
                kind: Kind::Rule, ..
            } if self.format.is_prose() => self.end_scenario(false, language),
            Token::Step(step) if self.context().step_fits => {
                self.end_description(language);
                self.ragged = false;
                if self.format.is_prose()
                    && step.meaning == Meaning::Continues
                    && self.is_first_step()
                {
                    self.mistakes.push(Mistake {
                        at: step.at,
                        cause: Cause::NothingToContinue,
                    });
                }
                self.current().steps.push(step);
            }
            Token::Step(step) if self.format != Format::Gherkin => {
                self.step_outside_scenario(line, &step)
            }
            Token::Table(rows) => {
                for row in rows {
                    self.take(line, Token::Row(row), language);
                }
            }
            Token::Block(block) if self.context().block_fits => {
                self.current()
                    .steps
                    .last_mut()
                    .expect("a block fits after a step")
                    .arguments
                    .push(Argument::DocString(block));
            }
            Token::Row(row)
                if self.tags.is_none() && self.open.last_mut().and_then(table).is_some() =>
            {
                self.end_description(language);
                self.add_row(row);
            }
            Token::Heading { kind, at, .. } if self.format != Format::Gherkin => {
                let cause = if self.tags.take().is_some() {
                    Cause::StrayTags
                } else {
                    Cause::MisplacedHeading(kind)
                };
                self.mistakes.push(Mistake { at, cause });
            }
            _ if self.description.is_some() => self.describe(line),
            Token::Prose if self.format != Format::Gherkin => {}
            unexpected => {
                let cause = self.misplaced(&unexpected, line, language);
                self.mistakes.push(Mistake {
                    at: line.start(),
                    cause,
                });
            }
        }
    }

    /// A step that was refused still counts, so that one slip gives one mistake.
    fn is_first_step(&self) -> bool {
        self.open.last().is_some_and(|section| {
            section.steps.is_empty()
                && self
                    .mistakes
                    .last()
                    .is_none_or(|mistake| mistake.at < section.at)
        })
    }

    fn end_scenario(&mut self, nested: bool, language: &Language) {
        self.end_description(language);
        let checks = |section: &Section| {
            section
                .steps
                .iter()
                .any(|step| step.meaning == Meaning::Opens(Role::Then))
        };
        self.cut_short = nested
            || self
                .open
                .last()
                .is_some_and(|last| last.kind == Kind::Scenario && !checks(last));
        self.close_to(self.depth(Kind::Scenario).unwrap_or_default());
        (self.tags, self.stray_step) = (None, None);
    }

    /// A bullet may start with "When" and be prose. One that leads to a `Then` has lost its heading.
    fn step_outside_scenario(&mut self, line: Line<'_>, step: &Step) {
        let (at, cause) = match self.open.last().map(|section| section.kind) {
            kind if self.tags.is_some()
                && (!self.format.is_prose()
                    || matches!(kind, Some(Kind::Scenario | Kind::Background))) =>
            {
                self.tags = None;
                (Some(step.at), Cause::StrayTags)
            }
            Some(Kind::Examples) => (Some(step.at), Cause::MisplacedStep),
            _ if step.meaning != Meaning::Opens(Role::Then) => {
                self.stray_step.get_or_insert(step.at);
                (None, Cause::MisplacedStep)
            }
            _ if mem::take(&mut self.cut_short) => {
                (self.stray_step.take().or(Some(step.at)), Cause::CutShort)
            }
            _ => (self.stray_step.take(), Cause::MisplacedStep),
        };
        self.mistakes.extend(at.map(|at| Mistake { at, cause }));
        if self.description.is_some() {
            self.describe(line);
        }
    }

    fn current(&mut self) -> &mut Section {
        self.open.last_mut().expect("a section is open")
    }

    /// How many open sections a heading of this kind would be inside, if it can come here.
    fn depth(&self, kind: Kind) -> Option<usize> {
        let inside = |wanted: &[Kind]| {
            self.open
                .iter()
                .rposition(|section| wanted.contains(&section.kind))
                .map(|index| index + 1)
        };
        match kind {
            Kind::Feature if self.format.is_prose() => Some(0),
            Kind::Feature => (self.open.is_empty() && self.closed.is_empty()).then_some(0),
            Kind::Rule => inside(&[Kind::Feature]),
            Kind::Scenario => inside(&[Kind::Feature, Kind::Rule])
                .or((self.format != Format::Gherkin).then_some(0)),
            Kind::Examples => inside(&[Kind::Scenario]),
            Kind::Background => {
                let first = match self.open.last() {
                    Some(last) => {
                        matches!(last.kind, Kind::Feature | Kind::Rule) && last.children.is_empty()
                    }
                    None => self.format != Format::Gherkin && self.closed.is_empty(),
                };
                (first && self.tags.is_none()).then_some(self.open.len())
            }
        }
    }

    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(mut section) = self.open.pop()
        {
            if self.format != Format::Gherkin && !self.ragged {
                self.mistakes.extend(swallowed::by_prose(&section));
            }
            // The runner holds every document until the end, and spare capacity would be a quarter of it.
            section.steps.shrink_to_fit();
            section.children.shrink_to_fit();
            self.open
                .last_mut()
                .map_or(&mut self.closed, |parent| &mut parent.children)
                .push(section);
        }
    }

    fn add_row(&mut self, row: Row) {
        let Some(rows) = self.open.last_mut().and_then(table) else {
            return;
        };
        match rows
            .first()
            .map(|first| first.cells.len())
            .filter(|&expected| expected != row.cells.len())
        {
            None => rows.push(row),
            Some(_) if self.ragged => {}
            Some(expected) => {
                self.ragged = true;
                self.mistakes.push(Mistake {
                    at: row.at,
                    cause: Cause::RaggedTable {
                        expected,
                        found: row.cells.len(),
                    },
                });
            }
        }
    }

    fn describe(&mut self, line: Line<'_>) {
        self.described = true;
        self.description
            .get_or_insert_default()
            .push((line.start(), line.whole.to_owned()));
    }

    fn end_description(&mut self, language: &Language) {
        self.described = false;
        let Some(mut lines) = self.description.take().filter(|lines| !lines.is_empty()) else {
            return;
        };
        while lines.pop_if(|(_, text)| text.trim().is_empty()).is_some() {}
        if self.format == Format::Gherkin {
            let mistake = swallowed::by_description(self.current().kind, &lines, language);
            self.mistakes.extend(mistake);
        }
        self.current().description = lines.into_iter().map(|(_, text)| text).joined("\n");
    }

    fn misplaced(&self, token: &Token, line: Line<'_>, language: &Language) -> Cause {
        if let (Token::Prose, Some(NearMiss::Heading(word) | NearMiss::Step(word))) =
            (token, language.near_miss(line.text))
        {
            return Cause::Misspelt(word);
        }
        match token {
            _ if self.tags.is_some() => Cause::StrayTags,
            _ if self.open.is_empty() => Cause::NoFeature,
            Token::Heading { kind, .. } => Cause::MisplacedHeading(*kind),
            Token::Step(_) => Cause::MisplacedStep,
            Token::Row(_) | Token::Block(_) => Cause::MisplacedArgument,
            _ => Cause::NotAStep,
        }
    }

    /// The sections, the comments and the mistakes.
    pub(super) fn finish(
        mut self,
        end: At,
        language: &Language,
    ) -> (Vec<Section>, Vec<(u32, String)>, Vec<Mistake>) {
        self.end_description(language);
        self.close_to(0);
        if self.tags.is_some() && !self.format.is_prose() && !self.has_given_up() {
            self.mistakes.push(Mistake {
                at: end,
                cause: Cause::StrayTags,
            });
        }
        sort(&mut self.mistakes, &|a, b| a.at.cmp(&b.at));
        self.closed.shrink_to_fit();
        (self.closed, self.comments, self.mistakes)
    }
}

/// The table that a row would join here, begun if need be.
fn table(section: &mut Section) -> Option<&mut Vec<Row>> {
    if section.kind == Kind::Examples {
        return Some(&mut section.rows);
    }
    let arguments = &mut section.steps.last_mut()?.arguments;
    if !arguments
        .iter()
        .any(|argument| matches!(argument, Argument::Table(_)))
    {
        arguments.push(Argument::Table(Vec::new()));
    }
    match arguments.last_mut()? {
        Argument::Table(rows) => Some(rows),
        Argument::DocString(_) => None,
    }
}
