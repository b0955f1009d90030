"""The bank-account workload that every peer runs.

It has 50 step definitions (10 shapes x 5 accounts) and N scenarios of five steps
(2 given, 1 when, 2 then), ten to a story. Expected values come from a Python model
of the bank, so every assertion is real and every scenario passes.
"""

from __future__ import annotations

import itertools
from dataclasses import dataclass, replace
from typing import Literal

Keyword = Literal["given", "when", "then"]
Value = int | str | None

ACCOUNTS = ("checking", "savings", "business", "joint", "travel")
SCENARIOS_PER_STORY = 10


@dataclass(frozen=True)
class Param:
    name: str
    kind: Literal["int", "string"]

    @property
    def rust_type(self) -> str:
        return "i64" if self.kind == "int" else "&str"


@dataclass(frozen=True)
class StepDef:
    """A step definition. `@` stands for the account and `{}` for the parameter."""

    keyword: Keyword
    name: str
    text: str
    param: Param | None
    body: str

    def for_account(self, account: str) -> StepDef:
        name, text, body = (s.replace("@", account) for s in (self.name, self.text, self.body))
        return replace(self, name=name, text=text, body=body)


@dataclass(frozen=True)
class Step:
    definition: StepDef
    value: Value

    @property
    def literal(self) -> str:
        """The argument as both Rust and Gherkin spell it; empty if there is none."""
        if self.value is None:
            return ""
        return f'"{self.value}"' if isinstance(self.value, str) else str(self.value)

    @property
    def text(self) -> str:
        return self.definition.text.format(self.literal)


@dataclass(frozen=True)
class Scenario:
    name: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Story:
    name: str
    scenarios: tuple[Scenario, ...]


AMOUNT, OWNER = Param("amount", "int"), Param("owner", "string")

OWNED = StepDef("given", "@_owned_by", "the @ account is owned by {}", OWNER, "bank.@.owner = owner.to_string();")
FUNDED = StepDef("given", "@_holds", "the @ account holds {} dollars", AMOUNT, "bank.@.balance = amount;")
LIMITED = StepDef(
    "given", "@_overdraft", "the @ account has an overdraft of {} dollars", AMOUNT, "bank.@.overdraft = amount;"
)
FROZEN = StepDef("given", "@_frozen", "the @ account is frozen", None, "bank.@.frozen = true;")
DEPOSIT = StepDef("when", "deposit_to_@", "I deposit {} dollars into the @ account", AMOUNT, "bank.@.post(amount);")
WITHDRAW = StepDef(
    "when", "withdraw_from_@", "I withdraw {} dollars from the @ account", AMOUNT, "bank.@.post(-amount);"
)
FEE = StepDef("when", "charge_@_fee", "the monthly @ fee is charged", None, "bank.@.post(-5);")
BALANCE_IS = StepDef(
    "then", "@_balance_is", "the @ balance is {} dollars", AMOUNT, "assert_eq!(bank.@.balance, amount);"
)
OWNER_IS = StepDef("then", "@_owner_is", "the @ statement names {}", OWNER, "assert_eq!(bank.@.owner, owner);")
IN_LIMIT = StepDef(
    "then", "@_within_limit", "the @ account is within its limit", None, "assert!(bank.@.balance >= -bank.@.overdraft);"
)

GIVENS = (OWNED, FUNDED, LIMITED, FROZEN)
WHENS = (DEPOSIT, WITHDRAW, FEE)
THENS = (BALANCE_IS, OWNER_IS, IN_LIMIT)
STEP_DEFS = tuple(shape.for_account(a) for a in ACCOUNTS for shape in GIVENS + WHENS + THENS)
PLOTS = tuple(itertools.product(itertools.combinations(GIVENS, 2), WHENS))

BANK_RS = """\
#[derive(Debug, Default)]
pub struct Account {
    pub owner: String,
    pub balance: i64,
    pub overdraft: i64,
    pub frozen: bool,
}

impl Account {
    /// Applies `change` unless the account is frozen or would pass its overdraft.
    pub fn post(&mut self, change: i64) {
        if !self.frozen && self.balance + change >= -self.overdraft {
            self.balance += change;
        }
    }
}
"""


def make_scenario(index: int) -> Scenario:
    """Picks a plot and an account, and works out the outcome as `Account::post` does."""
    givens, when = PLOTS[index % len(PLOTS)]
    account = ACCOUNTS[index % len(ACCOUNTS)]
    owner = f"Owner {index}" if OWNED in givens else ""
    balance = 100 + index if FUNDED in givens else 0
    overdraft = 50 + index % 40 if LIMITED in givens else 0
    amount = 1 + index * 7 % 90
    change = {DEPOSIT: amount, WITHDRAW: -amount, FEE: -5}[when]
    accepted = FROZEN not in givens and balance + change >= -overdraft
    values: dict[StepDef, Value] = {
        OWNED: owner,
        FUNDED: balance,
        LIMITED: overdraft,
        DEPOSIT: amount,
        WITHDRAW: amount,
        BALANCE_IS: balance + change if accepted else balance,
        OWNER_IS: owner,
    }
    shapes = (*givens, when, BALANCE_IS, OWNER_IS if owner else IN_LIMIT)
    steps = tuple(Step(shape.for_account(account), values.get(shape)) for shape in shapes)
    return Scenario(f"scenario_{index:05}", steps)


def make_stories(count: int) -> list[Story]:
    return into_stories([make_scenario(i) for i in range(count)])


def into_stories(scenarios: list[Scenario]) -> list[Story]:
    return [
        Story(f"story_{number:04}", tuple(scenarios[start : start + SCENARIOS_PER_STORY]))
        for number, start in enumerate(range(0, len(scenarios), SCENARIOS_PER_STORY))
    ]
