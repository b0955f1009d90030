//! Builds the tree from tokens, and checks its structure. It goes on after an error, to find the others.

use bdd_runtime::Role;

use super::language::{Language, NearMiss};
use super::limits::MAX_ERRORS;
use super::lines::Line;
use super::token::{Context, Token};
use super::{Error, ErrorKind, outlines, slips, transcripts};
use crate::{Argument, At, DocString, Format, Kind, Meaning, Row, Section, Step, Tag};

pub(super) struct Builder {
    format: Format,
    tree: Tree,
    /// The sections that are not in the tree yet, outermost first.
    open: Vec<Section>,
    /// The tags that wait for their heading.
    tags: Option<Vec<Tag>>,
    /// The description of the innermost section, as long as that section has nothing else.
    description: Option<Description>,
    /// The open scenario's `console` blocks that no step has taken.
    transcripts: Vec<DocString>,
    /// The current table already has an error for a row of the wrong width.
    is_ragged: bool,
    /// The first bullet since the last heading that reads like a step, but is in no scenario.
    stray_step: Option<At>,
    ended: Ended,
    errors: Vec<Error>,
}

/// What the last heading has ended. It tells whether a bullet below that heading is a lost step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ended {
    Nothing,
    /// A heading such as `Example` with no steps, which may be prose.
    Prose,
    Scenario,
    /// There is an error below the heading already.
    Refused,
}

#[derive(Default)]
pub(super) struct Tree {
    pub(super) sections: Vec<Section>,
    pub(super) comments: Vec<(u32, String)>,
}

#[derive(Default)]
struct Description {
    lines: Vec<(At, String)>,
    /// Blank lines count only after this. As in Cucumber, a comment begins a description too.
    has_begun: bool,
}

impl Builder {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            tree: Tree::default(),
            open: Vec::new(),
            tags: None,
            description: None,
            transcripts: Vec::new(),
            is_ragged: false,
            stray_step: None,
            ended: Ended::Nothing,
            errors: Vec::new(),
        }
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }

    pub(super) fn context(&self) -> Context {
        // After tags, only a heading can come.
        let current = self.open.last().filter(|_| self.tags.is_none());
        let kind = current.map(|section| section.kind);
        let last_step = current.and_then(|section| section.steps.last());
        let is_block = |argument: &Argument| matches!(argument, Argument::DocString(_));
        Context {
            at_start: self.is_empty() && self.tags.is_none(),
            step_fits: matches!(kind, Some(Kind::Background | Kind::Scenario)),
            examples_fit: matches!(self.innermost_kind(), Some(Kind::Scenario | Kind::Examples)),
            block_fits: last_step.is_some_and(|step| !step.arguments.iter().any(is_block)),
            table_fits: kind == Some(Kind::Examples) || last_step.is_some(),
            in_description: self.description.is_some(),
        }
    }

    pub(super) fn add_error(&mut self, error: Error) {
        self.errors.push(error);
        self.ended = Ended::Refused;
    }

    pub(super) fn add(&mut self, line: Line<'_>, token: Token, language: &Language) {
        let is_gherkin = self.format == Format::Gherkin;
        let description_has_begun = self.description.as_ref().is_some_and(|it| it.has_begun);
        match token {
            Token::Nothing => {}
            Token::Blank if !description_has_begun => {}
            Token::Prose if !description_has_begun && self.format == Format::GherkinMarkdown => {}
            Token::Comment => self.add_comment(line),
            Token::Tags(tags) => {
                self.end_description(language);
                self.tags.get_or_insert_default().extend(tags);
            }
            Token::Heading {
                kind,
                at,
                keyword,
                title,
            } if self.depth(kind).is_some() => {
                self.end_description(language);
                self.open_section(kind, at, keyword, title, language);
            }
            Token::OtherHeading { nested } => self.end_scenario(nested, language),
            // Outside a feature, `Rule:` is a heading like any other.
            Token::Heading {
                kind: Kind::Rule, ..
            } if self.format.is_prose() => {
                self.end_scenario(false, language);
            }
            Token::Heading { kind, at, .. } if !is_gherkin => match self.tags.take() {
                Some(_) => self.add_error(ErrorKind::StrayTags.at(at)),
                None => self.add_error(ErrorKind::MisplacedHeading(kind).at(at)),
            },
            Token::Step(step) if self.context().step_fits => {
                self.end_description(language);
                self.add_step(step);
            }
            Token::Step(step) if !is_gherkin => {
                self.check_stray_step(&step);
                self.describe(line);
            }
            Token::Block(block) if self.context().block_fits => {
                let step = self
                    .current()
                    .steps
                    .last_mut()
                    .expect("a block fits after a step");
                step.arguments.push(Argument::DocString(block));
            }
            Token::Transcript(block) => {
                if self.open.last().is_some_and(transcripts::may_run_in) {
                    self.transcripts.push(block);
                }
            }
            Token::Table(rows) => {
                for row in rows {
                    self.add(line, Token::Row(row), language);
                }
            }
            Token::Row(row) if self.tags.is_none() && self.table().is_some() => {
                self.end_description(language);
                self.add_row(line, row);
            }
            _ if self.description.is_some() => self.describe(line),
            Token::Prose if !is_gherkin => {}
            unexpected => {
                let kind = self.why_unexpected(&unexpected, line, language);
                self.add_error(kind.at(line.start()));
            }
        }
    }

    /// The tree as far as it could be built, and the errors in the order of the text.
    /// `end` is the place after the last line.
    pub(super) fn finish(mut self, end: At, language: &Language) -> (Tree, Vec<Error>) {
        self.end_description(language);
        self.close_to(0, language);
        if self.tags.is_some() && !self.format.is_prose() && !self.has_given_up() {
            self.add_error(ErrorKind::StrayTags.at(end));
        }
        self.errors.sort_by_key(|error| error.at);
        self.tree.sections.shrink_to_fit();
        (self.tree, self.errors)
    }

    fn is_empty(&self) -> bool {
        self.open.is_empty() && self.tree.sections.is_empty()
    }

    fn innermost_kind(&self) -> Option<Kind> {
        self.open.last().map(|section| section.kind)
    }

    fn current(&mut self) -> &mut Section {
        self.open.last_mut().expect("a section is open")
    }

    /// How many open sections a heading of this kind would be inside, or `None` if it cannot come here.
    fn depth(&self, kind: Kind) -> Option<usize> {
        let inside = |parents: &[Kind]| {
            let parent = self
                .open
                .iter()
                .rposition(|section| parents.contains(&section.kind))?;
            Some(parent + 1)
        };
        let needs_feature = self.format == Format::Gherkin;
        match kind {
            Kind::Feature => (self.format.is_prose() || self.is_empty()).then_some(0),
            Kind::Rule => inside(&[Kind::Feature]),
            Kind::Scenario if needs_feature => inside(&[Kind::Feature, Kind::Rule]),
            Kind::Scenario => inside(&[Kind::Feature, Kind::Rule]).or(Some(0)),
            Kind::Examples => inside(&[Kind::Scenario]),
            // Only its steps will tell whether it is one.
            Kind::Background if self.format.is_prose() => self.depth(Kind::Scenario),
            Kind::Background => {
                let comes_first = match self.open.last() {
                    Some(parent) => {
                        matches!(parent.kind, Kind::Feature | Kind::Rule)
                            && parent.children.is_empty()
                    }
                    None => !needs_feature && self.is_empty(),
                };
                (comes_first && self.tags.is_none()).then_some(self.open.len())
            }
        }
    }

    fn open_section(
        &mut self,
        kind: Kind,
        at: At,
        keyword: &'static str,
        title: String,
        language: &Language,
    ) {
        self.ended = self.what_a_heading_ends();
        self.close_to(self.depth(kind).unwrap_or(0), language);
        self.open.push(Section {
            kind,
            at,
            keyword: keyword.into(),
            title,
            description: String::new(),
            tags: self.tags.take().unwrap_or_default(),
            steps: Vec::new(),
            rows: Vec::new(),
            children: Vec::new(),
        });
        self.description = Some(Description::default());
        self.is_ragged = false;
        self.stray_step = None;
    }

    /// Closes sections until only `depth` are open.
    fn close_to(&mut self, depth: usize, language: &Language) {
        // Every heading comes here, so the innermost section can get no more steps.
        let blocks = std::mem::take(&mut self.transcripts);
        if let Some(section) = self.open.last_mut().filter(|_| self.format.is_prose()) {
            self.errors
                .extend(transcripts::settle(section, blocks).err());
        }
        while self.open.len() > depth
            && let Some(mut section) = self.open.pop()
        {
            // An error in it may be why it lacks something.
            if self.errors.last().is_none_or(|last| last.at < section.at) {
                if self.format != Format::Gherkin {
                    self.errors.extend(slips::check_section(&section).err());
                }
                if section.kind == Kind::Scenario {
                    let levels = self.open.iter().map(|parent| &parent.children);
                    let firsts = levels
                        .chain([&self.tree.sections])
                        .filter_map(|level| level.first());
                    let backgrounds: Vec<_> =
                        firsts.filter(|it| it.kind == Kind::Background).collect();
                    self.errors
                        .extend(outlines::check(&section, &backgrounds, language).err());
                }
            }
            // The runner holds every document until the end, and spare capacity would be a quarter of it.
            section.steps.shrink_to_fit();
            section.children.shrink_to_fit();
            let siblings = match self.open.last_mut() {
                Some(parent) => &mut parent.children,
                None => &mut self.tree.sections,
            };
            if self.format.is_prose() && section.kind == Kind::Background {
                if section.steps.is_empty() {
                    continue;
                }
                if !section.tags.is_empty() {
                    self.errors.push(ErrorKind::StrayTags.at(section.at));
                } else if !siblings.is_empty() {
                    self.errors
                        .push(ErrorKind::MisplacedHeading(section.kind).at(section.at));
                }
            }
            siblings.push(section);
        }
    }

    fn what_a_heading_ends(&self) -> Ended {
        let Some(last) = self.open.last() else {
            return Ended::Nothing;
        };
        match last.kind {
            Kind::Feature | Kind::Rule => Ended::Nothing,
            Kind::Examples => Ended::Scenario,
            _ if last.steps.is_empty() && !last.keyword.starts_with("Scenario") => Ended::Prose,
            _ => Ended::Scenario,
        }
    }

    /// Ends the scenario at a heading that has no keyword.
    fn end_scenario(&mut self, heading_is_nested: bool, language: &Language) {
        self.end_description(language);
        let ended = self.what_a_heading_ends();
        if ended != Ended::Nothing || !heading_is_nested {
            self.ended = ended;
        }
        self.close_to(self.depth(Kind::Scenario).unwrap_or(0), language);
        self.tags = None;
        self.stray_step = None;
    }

    fn add_step(&mut self, step: Step) {
        if self.format.is_prose() && step.meaning == Meaning::Continues && self.has_no_step_yet() {
            self.add_error(ErrorKind::NothingToContinue.at(step.at));
        }
        self.is_ragged = false;
        self.current().steps.push(step);
    }

    /// A step that was refused still counts, so that one slip gives one error.
    fn has_no_step_yet(&self) -> bool {
        self.open.last().is_some_and(|section| {
            section.steps.is_empty() && self.errors.last().is_none_or(|error| error.at < section.at)
        })
    }

    /// Outside a scenario, a bullet may start with "When" and be prose.
    /// But not below the heading that ended a scenario, nor if it leads up to a `Then`.
    fn check_stray_step(&mut self, step: &Step) {
        let is_cut_off = match (self.ended, step.meaning) {
            (Ended::Refused, _) => return,
            // "When in doubt, ask" is advice. If a definition matches it, it is refused later.
            (Ended::Scenario, Meaning::Opens(Role::When)) => !step.text.contains(", "),
            (Ended::Scenario, _) => true,
            (Ended::Prose, Meaning::Opens(role)) => role != Role::When,
            _ => false,
        };
        let kind = self.innermost_kind();
        let in_scenario = matches!(kind, Some(Kind::Scenario | Kind::Background));
        if self.tags.is_some() && (in_scenario || !self.format.is_prose()) {
            self.tags = None;
            self.add_error(ErrorKind::StrayTags.at(step.at));
        } else if kind == Some(Kind::Examples) || (is_cut_off && self.description.is_some()) {
            self.add_error(ErrorKind::MisplacedStep.at(step.at));
        } else if is_cut_off {
            let first = self.stray_step.take().unwrap_or(step.at);
            self.add_error(ErrorKind::CutShort.at(first));
        } else if step.meaning != Meaning::Opens(Role::Then) {
            self.stray_step.get_or_insert(step.at);
        } else if let Some(first) = self.stray_step.take() {
            self.add_error(ErrorKind::MisplacedStep.at(first));
        }
    }

    /// The table that a row would join here. It begins one for a step that has none.
    fn table(&mut self) -> Option<&mut Vec<Row>> {
        let section = self.open.last_mut()?;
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

    fn add_row(&mut self, line: Line<'_>, row: Row) {
        if let [.., scenario, examples] = &self.open[..]
            && !self.format.is_prose()
            && examples.kind == Kind::Examples
            && examples.rows.is_empty()
            && outlines::lacks_last_bar(line.text, scenario)
        {
            self.add_error(ErrorKind::NoLastBar.at(row.at));
        }
        let rows = self.table().expect("a row fits");
        let found = row.cells.len();
        let expected = rows.first().map_or(found, |first| first.cells.len());
        if found == expected {
            rows.push(row);
        } else if !self.is_ragged {
            self.is_ragged = true;
            self.add_error(ErrorKind::RaggedTable { expected, found }.at(row.at));
        }
    }

    fn add_comment(&mut self, line: Line<'_>) {
        if let Some(description) = &mut self.description {
            description.has_begun = true;
        }
        if self.format == Format::Gherkin {
            self.tree
                .comments
                .push((line.number, line.whole.to_owned()));
        }
    }

    /// Adds the line to the description, if one is being read.
    fn describe(&mut self, line: Line<'_>) {
        if let Some(description) = &mut self.description {
            description.has_begun = true;
            description
                .lines
                .push((line.start(), line.whole.to_owned()));
        }
    }

    fn end_description(&mut self, language: &Language) {
        let Some(Description { mut lines, .. }) = self.description.take() else {
            return;
        };
        while lines.pop_if(|(_, text)| text.trim().is_empty()).is_some() {}
        if lines.is_empty() {
            return;
        }
        if self.format == Format::Gherkin {
            let checked = slips::check_description(self.current().kind, &lines, language);
            self.errors.extend(checked.err());
        }
        let lines: Vec<_> = lines.into_iter().map(|(_, text)| text).collect();
        self.current().description = lines.join("\n");
    }

    fn why_unexpected(&self, token: &Token, line: Line<'_>, language: &Language) -> ErrorKind {
        if matches!(token, Token::Prose)
            && let Some(NearMiss::Heading(keyword) | NearMiss::Step(keyword)) =
                language.near_miss(line.text)
        {
            return ErrorKind::Misspelt(keyword);
        }
        match token {
            _ if self.tags.is_some() => ErrorKind::StrayTags,
            _ if self.open.is_empty() => ErrorKind::NoFeature,
            Token::Heading { kind, .. } => ErrorKind::MisplacedHeading(*kind),
            Token::Step(_) => ErrorKind::MisplacedStep,
            Token::Row(_) | Token::Block(_) => ErrorKind::MisplacedArgument,
            _ => ErrorKind::NotAStep,
        }
    }
}
