//! Where the headings, steps and mistakes of a document are in its text. That takes no definitions.

use bdd_documents::{At, Document, Kind, Section, read};
use bdd_runner::editor::{Analysis, Diagnostic, Heading, Span, Step};
use bdd_runtime::Role;

pub struct Layout<'a> {
    text: &'a str,
    lines: Vec<Span>,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Self {
        Self {
            text,
            lines: read::line_spans(text),
        }
    }

    /// The outline, the steps and the mistakes of the text.
    pub fn analysis(&self, document: Option<&Document>, errors: &[read::Error]) -> Analysis {
        let mut analysis = Analysis::default();
        for error in errors {
            let (what, help) = error.kind.explain();
            analysis.diagnostics.push(Diagnostic {
                span: self.rest_of_line(error.at),
                message: format!("{what}\nhelp: {help}"),
                wordings: Vec::new(),
                snippet: None,
            });
        }
        if let Some(document) = document {
            analysis.outline = self.headings(&document.sections, self.lines.len());
            self.add_steps(&document.sections, None, &mut analysis.steps);
        }
        analysis
    }

    pub fn text(&self, span: &Span) -> &'a str {
        &self.text[span.clone()]
    }

    /// The index of the one of `steps` that starts on this line.
    pub fn step_on(&self, line: u32, steps: &[Step]) -> Option<usize> {
        let line = self.lines.get((line as usize).checked_sub(1)?)?;
        let index = steps.partition_point(|step| step.span.start < line.start);
        (steps.get(index)?.span.start <= line.end).then_some(index)
    }

    /// From a place to the last visible character of its line. A place below the text means its last line.
    pub fn rest_of_line(&self, at: At) -> Span {
        let index = at.line.saturating_sub(1) as usize;
        let Some(line) = self.lines.get(index).or(self.lines.last()) else {
            return 0..0;
        };
        let visible = self.text[line.clone()].trim_end();
        let mut starts = visible.char_indices().map(|(start, _)| start);
        let start = starts.nth(at.column.saturating_sub(1) as usize);
        line.start + start.unwrap_or(visible.len())..line.start + visible.len()
    }

    /// `last_line` is that of the section which holds these.
    fn headings(&self, sections: &[Section], last_line: usize) -> Vec<Heading> {
        let first_line = |section: &Section| {
            let tagged = section.tags.first().map_or(u32::MAX, |tag| tag.at.line);
            tagged.min(section.at.line)
        };
        let mut headings = Vec::new();
        for (index, section) in sections.iter().enumerate() {
            let next = sections.get(index + 1);
            let last_line = next.map_or(last_line, |next| first_line(next) as usize - 1);
            let line = self.rest_of_line(section.at);
            let start = self.lines[first_line(section) as usize - 1].start;
            let end = self.lines[last_line.max(1) - 1].end;
            headings.push(Heading {
                kind: section.kind,
                keyword: section.keyword.to_string(),
                title: section.title.clone(),
                span: start..self.text[..end].trim_end().len().max(line.end),
                line,
                children: self.headings(&section.children, last_line),
            });
        }
        headings
    }

    /// `opening` is the role that a first `And` continues: that of a background's last step.
    fn add_steps(&self, sections: &[Section], mut opening: Option<Role>, steps: &mut Vec<Step>) {
        for section in sections {
            let mut role = opening;
            for step in &section.steps {
                role = step.meaning.role_after(role);
                let span = self.rest_of_line(step.at);
                let text = self.text_of(step, &span);
                steps.push(Step {
                    span,
                    text,
                    role,
                    definitions: Vec::new(),
                });
            }
            if section.kind == Kind::Background {
                opening = role;
            }
            self.add_steps(&section.children, opening, steps);
        }
    }

    /// What follows the keyword on a step's first line, and any emphasis around that keyword.
    fn text_of(&self, step: &bdd_documents::Step, span: &Span) -> Span {
        let line = &self.text[span.clone()];
        let keyword = step.keyword.trim_end();
        let rest = line.split_once(keyword).map_or(line, |(_, rest)| rest);
        let first = &step.text[..step.wraps_at.unwrap_or(step.text.len())];
        match rest.rfind(first) {
            Some(start) => {
                let start = span.end - rest.len() + start;
                start..start + first.len()
            }
            None => span.end - rest.trim_start_matches(['*', '_']).trim_start().len()..span.end,
        }
    }
}

/// Many a README has the heading `Example` or `Feature` above some prose, and that is none.
pub fn has_scenario(document: &Document) -> bool {
    fn is_or_has_one(section: &Section) -> bool {
        !section.steps.is_empty()
            || section.keyword.to_ascii_lowercase().starts_with("scenario")
            || section.children.iter().any(is_or_has_one)
    }
    document.sections.iter().any(is_or_has_one)
}
