"""Writes suites in which one thing grows, so that time and memory can be seen to keep in step with it."""

from __future__ import annotations

import json

from peers import STEPS_FILE, Files, bdd_dependency, lines, project

DEPENDENCIES = [bdd_dependency("commands", "tokio", "tracing"), 'tokio = "1"', 'tracing = "0.1"']

# --- Scenarios in Rust -------------------------------------------------------

COUNTER = """\
use bdd::prelude::*;

#[derive(State)]
pub struct Counter(pub usize);

#[given("a counter")]
pub fn a_counter() -> Counter {
    Counter(0)
}

#[given("it has been raised")]
#[when("it is raised")]
pub fn raised(counter: &mut Counter) { counter.0 += 1; }

#[then("it shows {count}")]
pub fn shows(counter: &Counter, count: usize) { assert_eq!(counter.0, count); }
"""


def in_code(source: str) -> Files:
    main = f"#![allow(unused)]\nmod steps;\n\nuse bdd::prelude::*;\nuse steps::*;\n\n{source}"
    return project(DEPENDENCIES) | {STEPS_FILE: COUNTER, "tests/suite/main.rs": main}


def in_a_document(source: str, scenarios: str) -> Files:
    """The document runs in a plain test."""
    test = '#[test]\nfn documents() { bdd::run(bdd::documents("tests/features")); }\n'
    return in_code(source + test) | {"tests/features/one.feature": f"Feature: One\n{scenarios}"}


def deep_composites(depth: int) -> Files:
    composites = lines(
        f'#[given("level {n}")]\nfn level_{n}() {{ given({f"level_{n - 1}" if n else "a_counter"}()); and(raised()); }}'
        for n in range(depth)
    )
    return in_code(f"{composites}#[scenario]\nfn deep() {{ given(level_{depth - 1}()); then(shows({depth})); }}\n")


def wide_composites(count: int) -> Files:
    """Composites of ten steps, each of which needs the state of the scenario's first."""
    composite = f'#[when("it is raised by ten")]\nfn by_ten() {{ {"when(raised()); " * 10}}}\n'
    calls = "when(by_ten()); " * count
    return in_code(f"{composite}#[scenario]\nfn wide() {{ given(a_counter()); {calls}then(shows({10 * count})); }}\n")


def each_value(count: int) -> Files:
    values = ", ".join(f"from_{n} = Counter({n})" for n in range(count))
    scenario = '#[scenario]\nfn grows() { when(raised()); then("it is not zero", |it: &Counter| assert!(it.0 > 0)); }'
    return in_code(f"#[story(each({values}))]\nmod counting {{\nuse super::*;\n{scenario}\n}}\n")


def many_steps(count: int) -> Files:
    steps = "Given a counter\n" + "When it is raised\n" * count
    return in_a_document("", f"Scenario: Long\n{steps}Then it shows {count}\n")


def events_of_a_task(count: int) -> Files:
    step = f"""
#[when("a task reports")]
async fn reports() {{
    tokio::spawn(async {{ (0..{count}).for_each(|number| tracing::info!(number, "an event")) }}).await.unwrap();
}}
"""
    return in_a_document(step, "Scenario: Flood\nGiven a counter\nWhen a task reports\nThen it shows 1\n")


def events_of_shared_state(steps: int) -> Files:
    """A shared task reports during each step of a scenario that fails."""
    source = """
#[derive(State)]
#[state(shared = start)]
struct Server(tokio::runtime::Handle);

async fn start() -> Server { Server(tokio::runtime::Handle::current()) }

#[when("the server reports")]
async fn reports(server: &Server) {
    server.0.spawn(async { (0..10).for_each(|number| tracing::info!(number, "an event")) }).await.unwrap();
}
"""
    reports = "When the server reports\n" * steps
    return in_a_document(source, f"Scenario: Flood\nGiven a counter\n{reports}Then it shows 1\n")


def tasks_left_running(count: int) -> Files:
    step = '#[when("a task is left")]\nasync fn leaves() { tokio::spawn(std::future::pending::<()>()); }\n'
    scenario = "Scenario: Leaving {}\nGiven a counter\nWhen a task is left\nThen it shows 0"
    return in_a_document(step, lines(map(scenario.format, range(count))))


# --- Command steps -----------------------------------------------------------


def commands(steps: list[str], output: str = "") -> Files:
    """One scenario, whose folder holds the file `output`."""
    bullets = lines(f"- {step}" for step in ["Given a copy of the file `output`", *steps])
    return project(DEPENDENCIES, harness=False) | {
        "tests/suite/main.rs": 'bdd::main!("tests/features");\n',
        "tests/features/one.md": f"## Scenario: One\n\n{bullets}",
        "tests/features/output": output,
    }


def block(text: str) -> str:
    return f"\n```\n{text}```"


def numbered(count: int) -> str:
    return lines(f"line {n} is here" for n in range(count))


def long_transcript(count: int) -> Files:
    return commands(["Then the terminal shows" + block(lines(f"$ echo {n}\n{n}" for n in range(count)))])


def looks_like(output: str, pattern: str) -> Files:
    return commands(["When I run `cat output`", "Then the output looks like" + block(pattern)], output)


def repeated_line(count: int) -> Files:
    return looks_like("again\n" * count + "end\n", "...\n" + "again\n" * (count // 10) + "end\n...\n")


def lost_lines(count: int) -> Files:
    """Many lines between `...`, of which the output has none."""
    return looks_like(numbered(count), lines(f"row {n} [..]\n..." for n in range(0, count, 10)))


def many_waits(count: int) -> Files:
    waits = [f"And I wait until the output contains `line {n} is`" for n in range(0, count, 100)]
    return commands(["When I start `cat output`", *waits], numbered(count))


def chatty_program(count: int) -> Files:
    script = f"for _ in $(seq {count // 1000}); do seq 1000; sleep 0.01; done; echo ready\n"
    return commands(["When I start `sh output`", "Then I wait until the output contains `ready`"], script)


def large_json(count: int) -> Files:
    text = json.dumps([{"id": n, "name": f"n{n}", "marks": [1.5, None]} for n in range(count)], indent=1) + "\n"
    return commands(["When I run `cat output`", "Then the output is the JSON" + block(text)], text)
