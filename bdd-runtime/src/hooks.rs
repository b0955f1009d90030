//! Finds the hooks that apply, and runs them.

use std::mem;
use std::sync::{Arc, Mutex};

use crate::frame::Frame;
use crate::progress::Progress;
use crate::registry::{self, StoryPlan};
use crate::state::Need;
use crate::{ExtensionError, Extensions, Pipeline, Scenario, Step, StepKind, TagExpression, lock};

pub(crate) struct Hook {
    /// Its entry in an attempt, before it has run.
    pub(crate) entry: Step,
    pub(crate) needs: &'static [Need],
    run: fn(),
    /// The module of the story that it is in.
    scope: Option<&'static str>,
    tags: TagExpression,
}

/// The hooks of every scenario come first, then those of stories, each by file path and then line.
pub(crate) struct Hooks(Vec<Hook>);

impl Hooks {
    pub(crate) fn registered(extensions: &Extensions) -> Result<Self, ExtensionError> {
        let mut hooks = Vec::new();
        for hook in registry::hooks() {
            let text = match hook.title {
                Some(title) => title.to_owned(),
                None => extensions.humanize(hook.name)?,
            };
            let mut entry = Step::around(hook.kind, text, hook.place.clone());
            entry.definition = Some(hook.place.clone());
            hooks.push(Hook {
                entry,
                needs: hook.needs,
                run: hook.run,
                scope: StoryPlan::around(hook.module).map(|story| story.module),
                tags: hook.tags.parse().expect("the macro parsed this expression"),
            });
        }
        hooks.sort_by(|a, b| (a.scope, &a.entry.place).cmp(&(b.scope, &b.entry.place)));
        Ok(Self(hooks))
    }

    /// The hooks of a kind, in the order that they run. Those that clean up run in reverse.
    fn of(&self, kind: StepKind) -> Vec<&Hook> {
        let mut hooks: Vec<_> = self
            .0
            .iter()
            .filter(|hook| hook.entry.kind == kind)
            .collect();
        if matches!(kind, StepKind::After | StepKind::AfterAll) {
            hooks.reverse();
        }
        hooks
    }

    /// The hooks of a kind that apply to `scenario`.
    pub(crate) fn around(&self, kind: StepKind, scenario: &Scenario) -> Vec<&Hook> {
        let mut hooks = self.of(kind);
        hooks.retain(|hook| {
            hook.scope
                .is_none_or(|scope| registry::is_within(scenario.module, scope))
                && hook.tags.matches(&scenario.tags)
        });
        hooks
    }
}

impl Frame {
    pub(crate) fn run_hook(&self, hook: &Hook) {
        self.progress().begin(hook.entry.clone());
        let result = self.perform(hook.needs, None, false, &mut || (hook.run)());
        self.progress().end(result);
    }
}

/// Runs every `#[before_all]` hook, also after one that fails.
pub(crate) fn before_all(pipeline: &'static Pipeline) -> Vec<Step> {
    once_per_process(pipeline, |frame| {
        for hook in pipeline.hooks.of(StepKind::BeforeAll) {
            frame.run_hook(hook);
        }
    })
}

/// Runs every `#[after_all]` hook whose shared state was made, then drops that state.
pub(crate) fn after_all(pipeline: &'static Pipeline) -> Vec<Step> {
    once_per_process(pipeline, |frame| {
        // A hook that takes a scenario's state is run all the same, so that its mistake is reported.
        let was_never_made = |need: &Need| need.kind.is_shared() && !frame.has(&need.kind);
        let mut hooks = pipeline.hooks.of(StepKind::AfterAll);
        hooks.retain(|hook| !hook.needs.iter().any(was_never_made));
        for hook in hooks {
            frame.run_hook(hook);
        }
        frame.drop_each(|| pipeline.shared.pop());
    })
}

fn once_per_process(pipeline: &'static Pipeline, work: impl FnMut(&Frame)) -> Vec<Step> {
    let progress = Arc::new(Mutex::new(Progress::default()));
    Frame::enter(pipeline, None, progress.clone(), work);
    let mut hooks = mem::take(&mut lock(&progress).entries);
    crate::log::add_shared(&mut hooks);
    hooks
}
