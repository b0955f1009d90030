"""The limits that this crate's figures are held to."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from measures import CPU_SECONDS, CRATES, MIB, MILLISECONDS, SECONDS


@dataclass(frozen=True)
class Limit:
    """At most `factor` times the figure of the peer `of`; without a peer, at most `factor`."""

    factor: str
    of: str | None = None

    def allows(self, value: float) -> bool:
        return value <= Fraction(self.factor)

    def __str__(self) -> str:
        if self.of is None:
            return self.factor
        return f"{self.factor} of {self.of}" if "/" in self.factor else f"{self.factor}× {self.of}"


@dataclass(frozen=True)
class Budget:
    measure: str
    unit: str
    peer: str
    must_reach: Limit
    goal: Limit | None = None


BUDGETS = (
    Budget("crates", CRATES, "bdd", Limit("20"), Limit("16")),
    Budget("crates", CRATES, "bdd-documents", Limit("30")),
    Budget("cold", CPU_SECONDS, "bdd", Limit("1/6", "cucumber"), Limit("1/2", "narrative")),
    Budget("cold", CPU_SECONDS, "bdd-documents", Limit("1/4", "cucumber")),
    Budget("rebuild", SECONDS, "bdd", Limit("2", "plain"), Limit("1.5", "plain")),
    Budget("rebuild-documents", SECONDS, "bdd-documents", Limit("1/2", "cucumber"), Limit("1/3", "cucumber")),
    Budget("memory", MIB, "bdd", Limit("2", "plain"), Limit("1.5", "plain")),
    Budget("run", SECONDS, "bdd", Limit("2.5", "plain"), Limit("1.5", "plain")),
    Budget("run-documents", SECONDS, "bdd-documents", Limit("1/3", "cucumber"), Limit("1/10", "cucumber")),
    Budget("run-documents", MIB, "bdd-documents", Limit("1", "cucumber")),
    Budget("nextest", SECONDS, "bdd", Limit("1.3", "plain"), Limit("1.1", "plain")),
    Budget("commands", MILLISECONDS, "bdd-cli", Limit("1", "shell")),
    Budget("start", MILLISECONDS, "bdd-cli", Limit("3", "alone")),
)
