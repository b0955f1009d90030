"""Writes the workload in bdd's other forms of scenario, and bends it into unusual shapes."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from peers import STEPS_FILE, Files, bdd_dependency, lines, project, steps_rs, story_modules, write_bdd_documents
from workload import BALANCE_IS, DEPOSIT, FUNDED, Scenario, Step, Story, make_stories

IMPORTS = "use crate::steps::*;\nuse bdd::prelude::*;\n"
EXTRA_DEFINITIONS = 1950
TABLE_ROWS, TABLE_COLUMNS = 1000, 10
ATTACHMENT_BYTES = 1 << 20

# --- Forms -------------------------------------------------------------------


def call(step: Step, bank: str) -> str:
    receiver = f"&{bank}" if step.definition.keyword == "then" else f"&mut {bank}"
    return f"{step.definition.name}({', '.join(filter(None, [receiver, step.literal]))});"


def marker(step: Step) -> str:
    return f"#[{step.definition.keyword}({json.dumps(step.text)})]"


def in_code(stories: Sequence[Story], render: Callable[[Scenario], str]) -> Files:
    return project([bdd_dependency()]) | steps_rs() | story_modules(stories, IMPORTS, render)


def inline(stories: Sequence[Story]) -> Files:
    def test(scenario: Scenario) -> str:
        steps = [f"    {marker(step)}\n    {call(step, 'bank')}" for step in scenario.steps]
        steps[0] = steps[0].replace("\n", "\n    let mut bank = Bank::default();\n")
        return f"#[scenario]\nfn {scenario.name}() {{\n{lines(steps)}}}\n"

    return in_code(stories, test)


def story_as_scenario(stories: Sequence[Story]) -> Files:
    def method(step: Step) -> str:
        receiver = "&self" if step.definition.keyword == "then" else "&mut self"
        return f"    {marker(step)}\n    fn {step.definition.name}({receiver}) {{ {call(step, 'self.0')} }}"

    def story(scenario: Scenario) -> str:
        name, methods = scenario.name.title().replace("_", ""), lines(map(method, scenario.steps))
        return f"#[derive(Default)]\nstruct {name}(Bank);\n\n#[story]\nimpl {name} {{\n{methods}}}\n"

    return in_code(stories, story)


def builder(count: int) -> Files:
    """One test that makes its scenarios in a loop, since that is what the builder is for."""
    main = f"""\
mod steps;

use steps::*;

fn depositing(amount: i64) -> bdd::Scenario {{
    bdd::Scenario::builder(format!("Depositing {{amount}}"))
        .given("the joint account is owned by Ann", |bank: &mut Bank| joint_owned_by(bank, "Ann"))
        .and("the joint account holds 100 dollars", |bank: &mut Bank| joint_holds(bank, 100))
        .when(format!("I deposit {{amount}} dollars"), move |bank: &mut Bank| deposit_to_joint(bank, amount))
        .then("the balance has grown", move |bank: &Bank| joint_balance_is(bank, 100 + amount))
        .and("the statement names Ann", |bank: &Bank| joint_owner_is(bank, "Ann"))
        .build()
}}

#[test]
fn deposits() {{
    bdd::run((0..{count}).map(depositing).collect::<Vec<_>>());
}}
"""
    return project([bdd_dependency()]) | steps_rs() | {"tests/suite/main.rs": main}


# --- Shapes ------------------------------------------------------------------


def with_steps(count: int, steps: Callable[[Sequence[Step]], Sequence[Step]]) -> list[Story]:
    return [
        replace(story, scenarios=tuple(replace(s, steps=tuple(steps(s.steps))) for s in story.scenarios))
        for story in make_stories(count)
    ]


def forty_steps(count: int) -> list[Story]:
    """Each step eight times, but for the `when`, whose place further checks take."""
    return with_steps(count, lambda steps: [*steps[:2]] * 8 + [steps[2]] + [*steps[3:]] * 11 + [steps[3]])


def failing(count: int) -> list[Story]:
    return with_steps(count, lambda steps: [*steps[:3], replace(steps[3], value=-1_000_000), steps[4]])


def undefined(count: int) -> list[Story]:
    """A typing slip in every first step, with a word of its own so that no two are alike."""
    words = ("".join(chr(ord("a") + int(digit)) for digit in f"{number:05}") for number in range(count))

    def slip(steps: Sequence[Step]) -> list[Step]:
        first = steps[0].definition
        text = first.text.replace("account", f"acount {next(words)}")
        return [replace(steps[0], definition=replace(first, text=text)), *steps[1:]]

    return with_steps(count, slip)


def more_steps(files: Files, source: str) -> Files:
    return files | {STEPS_FILE: files[STEPS_FILE] + source}


def many_definitions(files: Files) -> Files:
    """The added steps begin as the used ones do, so that their first words do not tell them apart."""
    starts = ("the checking account holds {amount}", "I deposit {amount}", "the savings balance is {amount}")
    return more_steps(
        files,
        lines(
            f'#[{("given", "when", "then")[n % 3]}("{starts[n % 3]} tokens of kind k{n}")]\n'
            f"pub fn unused_{n}(bank: &Bank, amount: i64) {{\n    assert_eq!(bank.joint.balance, amount);\n}}"
            for n in range(EXTRA_DEFINITIONS)
        ),
    )


def async_steps(files: Files) -> Files:
    return files | {STEPS_FILE: files[STEPS_FILE].replace("pub fn ", "pub async fn ")}


def one_document(text: str, steps: str = "") -> Files:
    return more_steps(write_bdd_documents([]), steps) | {"tests/features/one.feature": f"Feature: One\n{text}"}


OUTLINE = (
    Step(FUNDED.for_account("joint"), "start"),
    Step(DEPOSIT.for_account("joint"), "paid"),
    Step(BALANCE_IS.for_account("joint"), "sum"),
)


def examples_in_a_document(count: int) -> Files:
    steps = lines(f"{s.definition.keyword.title()} {s.definition.text.format(f'<{s.value}>')}" for s in OUTLINE)
    rows = lines(f"| 100 | {n} | {100 + n} |" for n in range(count))
    return one_document(f"Scenario Outline: Paying <paid>\n{steps}Examples:\n| start | paid | sum |\n{rows}")


def examples_in_code(count: int, files: Files) -> Files:
    steps = lines(f"    {s.definition.keyword}({s.definition.name}({s.value}));" for s in OUTLINE)
    rows = lines(f"#[example(start = 100, paid = {n}, sum = {100 + n})]" for n in range(count))
    scenario = f"#[scenario]\n{rows}fn paying(start: i64, paid: i64, sum: i64) {{\n{steps}}}\n"
    return files | {"tests/suite/main.rs": f"mod steps;\n\n{IMPORTS}\n{scenario}"}


def large_tables(count: int) -> Files:
    table = lines("".join(f"| r{r}c{c} " for c in range(TABLE_COLUMNS)) + "|" for r in range(TABLE_ROWS))
    scenario = f"Scenario: Ledger {{}}\nGiven the joint account is frozen\nThen the ledger is whole\n{table}"
    step = f"""
#[then("the ledger is whole")]
pub fn whole(ledger: Table) -> Result<(), bdd::TableError> {{
    assert_eq!(ledger.read(|row| row.get::<String>("r0c1"))?.len(), {TABLE_ROWS - 1});
    Ok(())
}}
"""
    return one_document(lines(map(scenario.format, range(count))), step)


def large_attachments(count: int) -> Files:
    scenario = "Scenario: Scan {}\nGiven a scanned cheque\nWhen the monthly joint fee is charged\n"
    scenario += "Then the joint balance is 0 dollars"
    step = f"""
#[given("a scanned cheque")]
pub fn scanned() {{
    bdd::attach("cheque", "image/png", vec![0xA7_u8; {ATTACHMENT_BYTES}]);
}}
"""
    return one_document(lines(map(scenario.format, range(count))), step)
