"""A workload shaped like a service's suite: async steps on Tokio, which may wait.

Each scenario has one `given`, one `when` and one `then`, and the scenarios take the definitions in turn.
"""

from __future__ import annotations

import time
from dataclasses import dataclass
from pathlib import Path

from peers import CUCUMBER, Files, bdd_dependency, feature_files, lines, project
from workload import AMOUNT, Keyword, Scenario, Step, StepDef, into_stories

SOURCE_FILE = "tests/suite/main.rs"
KEYWORDS: tuple[Keyword, ...] = ("given", "when", "then")
TOKIO = 'tokio = { version = "1", features = ["macros", "rt-multi-thread", "time"] }'
PAYMENT = "ledger.total += amount + payer.len() as i64;"
PAYER = "Ann"

CUCUMBER_MAIN = """\
#[tokio::main]
async fn main() {
    Ledger::cucumber().fail_on_skipped().run_and_exit("tests/features").await;
}
"""


@dataclass(frozen=True)
class Service:
    definitions: int
    wait_milliseconds: int = 0

    def write(self, peer: str, count: int) -> Files:
        scenarios = [self._scenario(number) for number in range(count)]
        if peer == "plain":
            source = self._steps("", "Default", attributes=False) + lines(map(plain_test, scenarios))
            return project([TOKIO], name="ledger", library="") | {SOURCE_FILE: source}
        if peer == "cucumber":
            dependency = CUCUMBER
            imports = "use cucumber::{World as _, given, then, when};"
            source = self._steps(imports, "Debug, Default, cucumber::World") + CUCUMBER_MAIN
        else:
            dependency = bdd_dependency("documents", "tokio")
            source = self._steps("use bdd::prelude::*;", "Default") + 'bdd::main!("tests/features");\n'
        package = project([dependency, TOKIO], name="ledger", library="", harness=False)
        return package | feature_files(into_stories(scenarios)) | {SOURCE_FILE: source}

    def _definition(self, number: int) -> StepDef:
        position = number % len(KEYWORDS)
        keyword = KEYWORDS[position]
        body = f"{PAYMENT} assert_eq!(ledger.total, {(position + 1) * (1 + len(PAYER))});"
        if keyword == "when" and self.wait_milliseconds:
            body = f"tokio::time::sleep(std::time::Duration::from_millis({self.wait_milliseconds})).await; {body}"
        return StepDef(keyword, f"pay_{number}", f'account a{number} receives {{}} from "{PAYER}"', AMOUNT, body)

    def _scenario(self, number: int) -> Scenario:
        first = number * len(KEYWORDS) % self.definitions
        steps = (Step(self._definition(first + position), 1) for position in range(len(KEYWORDS)))
        return Scenario(f"scenario_{number:05}", tuple(steps))

    def _steps(self, imports: str, derives: str, *, attributes: bool = True) -> str:
        source = [imports, f"#[derive({derives})]", "pub struct Ledger { total: i64 }"]
        for step in map(self._definition, range(self.definitions)):
            if attributes:
                expression = step.text.format("{int}").replace(f'"{PAYER}"', "{string}")
                source.append(f'#[{step.keyword}(expr = "{expression}")]')
            source.append(f"async fn {step.name}(ledger: &mut Ledger, amount: i64, payer: String) {{ {step.body} }}")
        return lines(source)


def plain_test(scenario: Scenario) -> str:
    calls = lines(f'    {s.definition.name}(&mut ledger, {s.literal}, "{PAYER}".into()).await;' for s in scenario.steps)
    return f"#[tokio::test]\nasync fn {scenario.name}() {{\n    let mut ledger = Ledger::default();\n{calls}}}"


def change_a_line(directory: Path) -> None:
    """Puts a statement never seen before on the first step's line. No other step moves."""
    path = directory / SOURCE_FILE
    changed = f"std::hint::black_box({time.time_ns()}_u64); {PAYMENT}"
    path.write_text(path.read_text(encoding="utf-8").replace(PAYMENT, changed, 1), encoding="utf-8")
