//! Generates protocols and scenarios, and compares what compiles with a model that runs them.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

const STATES: usize = 3;
const STEPS: usize = 10;

#[derive(Default)]
struct Step {
    reads: Option<usize>,
    takes: Option<usize>,
    returns: Option<usize>,
    after: Option<usize>,
    /// The steps of a composite.
    calls: Vec<usize>,
}

/// What a scenario holds, and what it has run.
#[derive(Default)]
struct Model {
    states: BTreeSet<usize>,
    ran: BTreeSet<usize>,
}

impl Model {
    /// False if the step cannot run now.
    fn run(&mut self, steps: &[Step], index: usize) -> bool {
        let step = &steps[index];
        let can_run = step.after.is_none_or(|earlier| self.ran.contains(&earlier))
            && step.reads.is_none_or(|state| self.states.contains(&state))
            && step.takes.is_none_or(|state| self.states.remove(&state))
            && step.calls.iter().all(|&inner| self.run(steps, inner));
        self.states.extend(step.returns);
        self.ran.insert(index);
        can_run
    }
}

/// The first steps each return a state, and the last are composites of any before them.
fn step(index: usize, random: &mut Rng) -> Step {
    if index < STATES {
        return Step {
            returns: Some(index),
            ..Step::default()
        };
    }
    let mut one_in = |odds, bound| (random.usize(..odds) == 0).then(|| random.usize(..bound));
    let after = one_in(4, index);
    if index >= STEPS - 3 {
        let calls = [one_in(1, STATES), one_in(1, index), one_in(2, index)];
        return Step {
            after,
            calls: calls.into_iter().flatten().collect(),
            ..Step::default()
        };
    }
    let takes = one_in(2, STATES);
    Step {
        reads: one_in(2, STATES).filter(|&state| Some(state) != takes),
        takes,
        returns: one_in(2, STATES),
        after,
        calls: Vec::new(),
    }
}

fn calls(indices: &[usize]) -> String {
    let calls: Vec<_> = indices
        .iter()
        .map(|index| format!("when(step_{index}());"))
        .collect();
    calls.join(" ")
}

fn definition(index: usize, step: &Step) -> String {
    let part = |value: Option<usize>, text: &str| {
        value.map_or(String::new(), |value| text.replace('?', &value.to_string()))
    };
    format!(
        "#[when({})] pub fn step_{index}({}{}) {} {{ {}{} }}",
        part(step.after, "after(step_?)"),
        part(step.reads, "_: &State?, "),
        part(step.takes, "#[take] _: State?"),
        part(step.returns, "-> State?"),
        calls(&step.calls),
        part(step.returns, "State?"),
    )
}

#[test]
fn the_scenarios_that_compile_are_those_that_could_run() {
    let mut random = Rng::with_seed(2027);
    let mut source = String::from("use bdd::prelude::*;\n#[then] fn ends() {}\n");
    for state in 0..STATES {
        writeln!(source, "#[derive(State)] pub struct State{state};").unwrap();
    }
    let mut verdicts = Vec::new();
    for protocol in 0..12 {
        let steps: Vec<_> = (0..STEPS).map(|index| step(index, &mut random)).collect();
        writeln!(source, "mod protocol_{protocol} {{ use super::*;").unwrap();
        for (index, step) in steps.iter().enumerate() {
            writeln!(source, "{}", definition(index, step)).unwrap();
        }
        for scenario in 0..25 {
            let mut order: Vec<_> = (0..STATES).filter(|_| random.usize(..4) > 0).collect();
            order.extend((0..random.usize(1..4)).map(|_| random.usize(STATES..STEPS)));
            let body = calls(&order);
            writeln!(
                source,
                "#[scenario] fn scenario_{scenario}() {{ {body} then(ends()); }}"
            )
            .unwrap();
            let mut model = Model::default();
            let can_run = order.iter().all(|&index| model.run(&steps, index));
            verdicts.push((source.lines().count(), can_run));
        }
        source.push_str("}\n");
    }

    let mut errors = crate::errors_by_line("protocols", &source);
    for &(line, can_run) in &verdicts {
        let errors = errors.remove(&line).unwrap_or_default();
        assert_eq!(
            errors.len(),
            usize::from(!can_run),
            "line {line} gave {errors:?} in\n{source}"
        );
    }
    assert!(
        errors.is_empty(),
        "errors outside the scenarios: {errors:?}"
    );
    let accepted = verdicts.iter().filter(|(_, can_run)| *can_run).count();
    assert!(
        (75..=225).contains(&accepted),
        "{accepted} of 300 is lopsided"
    );
}
