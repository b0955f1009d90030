//! The wordings of one runner, and what its findings mean in a text.

use std::collections::HashMap;

use bdd_commands::grammar::FORMS;
use bdd_runner::editor::{Analysis, Definition, Diagnostic, Findings, Problem, Step};

use super::layout::Layout;
use super::rewording;

#[derive(Default)]
pub struct Catalogue {
    /// In the order by which the runner's findings number them.
    definitions: Vec<Definition>,
    has_command_steps: bool,
}

impl Catalogue {
    pub fn new(definitions: Vec<Definition>, has_command_steps: bool) -> Self {
        Self {
            definitions,
            has_command_steps,
        }
    }

    /// Adds this runner's findings to an analysis. `test` is its name, if other tests run the document too.
    pub fn add(
        &self,
        findings: Findings,
        test: Option<&str>,
        layout: &Layout<'_>,
        analysis: &mut Analysis,
    ) {
        for (line, index) in findings.uses {
            if let Some(step) = layout.step_on(line, &analysis.steps)
                && let Some(definition) = self.definitions.get(index)
            {
                let known = &mut analysis.steps[step].definitions;
                if !known.iter().any(|it| it.location == definition.location) {
                    known.push(definition.clone());
                }
            }
        }
        for problem in findings.problems {
            let step = layout.step_on(problem.at.line, &analysis.steps);
            let step = step.map(|index| &analysis.steps[index]);
            let wordings = step.map(|step| self.rewordings(&problem, step, layout));
            let note = test.map(|test| format!("\nnote: in the test `{test}`"));
            analysis.diagnostics.push(Diagnostic {
                span: match step {
                    Some(step) if !step.text.is_empty() => step.text.clone(),
                    _ => layout.rest_of_line(problem.at),
                },
                message: problem.message + &note.unwrap_or_default(),
                wordings: wordings.unwrap_or_default(),
                snippet: problem.snippet,
            });
        }
    }

    fn rewordings(&self, problem: &Problem, step: &Step, layout: &Layout<'_>) -> Vec<String> {
        if problem.snippet.is_none() {
            return Vec::new();
        }
        let text = layout.text(&step.text);
        let nearest = problem.nearest.and_then(|it| self.definitions.get(it));
        let mut wordings = Vec::from_iter(nearest.map(|it| rewording::fill(&it.parts, text)));
        if self.has_command_steps {
            wordings.extend(rewording::command_steps(text, step.role));
        }
        wordings.retain(|wording| wording != text);
        wordings
    }
}

/// Each wording once, with all of its keywords.
pub fn merged<'a>(catalogues: impl IntoIterator<Item = &'a Catalogue>) -> Vec<Definition> {
    let mut all = Vec::<Definition>::new();
    let mut indices = HashMap::new();
    let mut has_command_steps = false;
    for catalogue in catalogues {
        has_command_steps |= catalogue.has_command_steps;
        for definition in &catalogue.definitions {
            let place = definition.location.as_ref().map(|it| (&it.file, it.line));
            let index = *indices
                .entry((&definition.pattern, place))
                .or_insert_with(|| {
                    all.push(definition.clone());
                    all.len() - 1
                });
            for role in &definition.roles {
                if !all[index].roles.contains(role) {
                    all[index].roles.push(*role);
                }
            }
        }
    }
    for form in FORMS.iter().filter(|_| has_command_steps) {
        all.extend(form.wordings.iter().map(|&wording| Definition {
            roles: form.roles.to_vec(),
            pattern: wording.to_owned(),
            parts: rewording::command_parts(wording),
            doc: form.meaning.to_owned(),
            location: None,
        }));
    }
    all
}
