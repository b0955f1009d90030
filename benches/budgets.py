"""The limits that this crate's figures are held to."""

from __future__ import annotations

from dataclasses import dataclass

from measures import CPU_SECONDS, MIB, MILLISECONDS, SECONDS


@dataclass(frozen=True)
class Budget:
    """The figure of `ours` may be at most `must_reach` times that of `peer`, or without a peer that many units."""

    measure: str
    unit: str
    ours: str
    peer: str | None
    must_reach: float
    goal: float | None = None
    variant: str | None = None
    """What tells this budget from the others of its measure and unit."""


BUDGETS = (
    Budget("rebuild", SECONDS, "bdd", "plain", 2, 1.5),
    Budget("rebuild-async", SECONDS, "bdd-documents", "plain", 2, 1.5),
    Budget("rebuild-documents", SECONDS, "bdd-documents", "cucumber", 0.4, 0.25),
    Budget("run-documents", SECONDS, "bdd-documents", "cucumber", 0.25, 0.1),
    Budget("run-documents", MIB, "bdd-documents", "cucumber", 1),
    Budget("waiting", SECONDS, "bdd-documents", "cucumber", 1, 0.75),
    Budget("nextest", SECONDS, "bdd", "plain", 1.3, 1.1),
    Budget("commands", SECONDS, "bdd-cli", "trycmd", 1.1, 0.9),
    Budget("editing", MILLISECONDS, "bdd-lsp", None, 50),
    Budget("cold", CPU_SECONDS, "bdd", "cucumber", 0.3),
    Budget("cold", CPU_SECONDS, "bdd-documents", "cucumber", 0.4, variant="with `documents`"),
    Budget("cold", CPU_SECONDS, "bdd-all-features", "cucumber", 0.5, variant="with every feature"),
)


def is_budgeted(measure: str, peer: str) -> bool:
    return any(budget.measure == measure and peer in (budget.ours, budget.peer) for budget in BUDGETS)
