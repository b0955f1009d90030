"""Judges results against the budgets and renders both as Markdown."""

from __future__ import annotations

import statistics
from collections.abc import Iterable, Iterator, Sequence

from budgets import BUDGETS, Budget, is_budgeted
from measures import MIB, Result

BUDGET_HEADER = ("Measure", "Peer", "Its figure", "bdd", "Ratio", "Must reach", "Goal", "Samples")
OTHERS_HEADER = ("Measure", "Peer", "Its figure", "Samples")


def median(result: Result, peer: str, unit: str) -> float | None:
    samples = result.samples.get(peer)
    return statistics.median(sample[unit] for sample in samples) if samples else None


def ratio(result: Result, budget: Budget) -> float | None:
    ours = median(result, budget.ours, budget.unit)
    theirs = median(result, budget.peer, budget.unit) if budget.peer else 1
    return None if ours is None or theirs is None else ours / theirs


def budgeted(results: Sequence[Result]) -> Iterator[tuple[Result, Budget]]:
    return ((result, budget) for result in results for budget in BUDGETS if budget.measure == result.measure.name)


def is_missed(result: Result, budget: Budget) -> bool:
    value = ratio(result, budget)
    return value is not None and value > budget.must_reach


def misses_a_must(results: Sequence[Result]) -> bool:
    return any(is_missed(result, budget) for result, budget in budgeted(results))


def title(result: Result, unit: str, variant: str | None = None) -> str:
    return ", ".join(filter(None, [result.measure.title.format(result.scenarios), variant, unit]))


def figure(result: Result, peer: str, unit: str) -> str:
    value = median(result, peer, unit)
    if value is None:
        return "**failed**" if peer in result.failed else "–"
    return f"{value:,.0f}" if unit == MIB or value >= 100 else f"{value:#.3g}"


def verdict(result: Result, budget: Budget) -> str:
    value = ratio(result, budget)
    if value is None:
        return "not measured"
    if budget.peer is None:
        return "**missed**" if is_missed(result, budget) else "–"
    return f"**{value:.3f}, missed**" if is_missed(result, budget) else f"{value:.3f}"


def budget_row(result: Result, budget: Budget) -> list[str]:
    samples = min(len(result.samples.get(side, [])) for side in (budget.ours, budget.peer) if side)
    return [
        title(result, budget.unit, budget.variant),
        budget.peer or "–",
        figure(result, budget.peer, budget.unit) if budget.peer else "–",
        figure(result, budget.ours, budget.unit),
        verdict(result, budget),
        str(budget.must_reach),
        str(budget.goal or "–"),
        str(samples),
    ]


def other_rows(result: Result) -> Iterator[list[str]]:
    """The figures of the peers that no budget of this measure names."""
    for peer, samples in result.samples.items():
        if not is_budgeted(result.measure.name, peer):
            for unit in samples[0]:
                yield [title(result, unit), peer, figure(result, peer, unit), str(len(samples))]


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", "---", *["--:"] * (len(header) - 2)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def render(results: Sequence[Result]) -> str:
    parts = [markdown(BUDGET_HEADER, (budget_row(result, budget) for result, budget in budgeted(results)))]
    if others := [row for result in results for row in other_rows(result)]:
        parts.append(markdown(OTHERS_HEADER, others))
    if any(result.scenarios != result.measure.scenarios for result in results):
        parts.append("The budgets are set for the default sizes, which this run overrode.")
    return "\n\n".join(parts)
