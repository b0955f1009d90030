//! Finds the hooks that apply, and runs them.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use crate::frame::{Frame, Progress};
use crate::generated::{HOOKS, StoryPlan, contains};
use crate::lean::Listed;
use crate::{Config, Scenario, Session, Step, StepKind, TagExpression, lean, lock};

pub(crate) struct Hook {
    pub(crate) step: Step,
    run: fn(),
    /// The module of the story that it is in.
    scope: Option<&'static str>,
    tags: TagExpression,
}

/// In the order that they open: those of every scenario before a story's, then as in the source.
pub(crate) struct Hooks(Vec<Hook>);

impl Hooks {
    pub(crate) fn registered(config: &Config) -> Result<Self, String> {
        let mut hooks = Vec::new();
        for hook in HOOKS.iter().filter_map(Option::as_ref) {
            let text = hook
                .title
                .map_or_else(|| config.humanize(hook.name), |title| Ok(title.to_owned()))?;
            let mut step = Step::around(hook.kind, text, hook.place.clone());
            step.definition = Some(hook.place.clone());
            step.needs = Cow::Borrowed(hook.needs);
            let scope = StoryPlan::around(hook.module).map(|story| story.module);
            let tags = hook.tags.parse().expect("the macro parsed this expression");
            hooks.push(Hook {
                step,
                run: hook.run,
                scope,
                tags,
            });
        }
        lean::sort(&mut hooks, &|a: &Hook, b| {
            (a.scope, &a.step.place).cmp(&(b.scope, &b.step.place))
        });
        Ok(Self(hooks))
    }

    /// Those that close run in the reverse order of those that open.
    fn of(&self, kind: StepKind, applies: impl Fn(&Hook) -> bool) -> Vec<&Hook> {
        let mut hooks = self
            .0
            .iter()
            .filter(|hook| hook.step.kind == kind && applies(hook))
            .listed();
        if matches!(kind, StepKind::After | StepKind::AfterAll) {
            hooks.reverse();
        }
        hooks
    }

    /// The hooks to run before and after a scenario.
    pub(crate) fn around(&self, scenario: &Scenario) -> (Vec<&Hook>, Vec<&Hook>) {
        if self.0.is_empty() {
            return (Vec::new(), Vec::new());
        }
        let applies = |hook: &Hook| {
            hook.scope
                .is_none_or(|scope| contains(scope, scenario.module))
                && hook.tags.matches(&scenario.tags)
        };
        (
            self.of(StepKind::Before, applies),
            self.of(StepKind::After, applies),
        )
    }
}

impl Frame {
    pub(crate) fn run_hook(&self, hook: &Hook) {
        self.progress().begin(hook.step.clone());
        let result = self.perform(&hook.step, &mut || (hook.run)());
        self.progress().end(result);
    }
}

/// Runs every `#[before_all]` hook, also past one that fails.
pub(crate) fn before_all(session: &'static Session) -> Vec<Step> {
    once_per_process(session, &mut |frame| {
        for hook in session.hooks.of(StepKind::BeforeAll, |_| true) {
            frame.run_hook(hook);
        }
    })
}

/// Runs every `#[after_all]` hook whose state was made, then drops the shared state.
pub(crate) fn after_all(session: &'static Session) -> Vec<Step> {
    once_per_process(session, &mut |frame| {
        // State that can never exist here is reported by running the hook, not passed over.
        let lacks = |hook: &Hook| {
            hook.step
                .needs
                .iter()
                .any(|need| need.kind.is_shared() && !frame.has(&need.kind))
        };
        for hook in session.hooks.of(StepKind::AfterAll, |hook| !lacks(hook)) {
            frame.run_hook(hook);
        }
        frame.drop_each(&mut || session.shared.pop().is_some());
    })
}

fn once_per_process(session: &'static Session, work: &mut dyn FnMut(&Frame)) -> Vec<Step> {
    let progress = Arc::new(Mutex::new(Progress::default()));
    Frame::enter(session, None, progress.clone(), work);
    std::mem::take(&mut lock(&progress).steps)
}
