"""Judges results against the budgets and renders both as Markdown."""

from __future__ import annotations

import statistics
from collections.abc import Iterable, Iterator, Sequence

from budgets import BUDGETS, Budget, Limit
from measures import CRATES, MIB, Result

LEGEND = (
    "Figures are medians, with the number of samples in brackets. – marks a measure that does not apply: "
    "a peer has scenarios in code or in documents or runs commands, cucumber does not run under nextest, "
    "and rstest-bdd, which compiles every scenario, is left out of the largest run."
)


def median(result: Result, peer: str, unit: str) -> float | None:
    samples = result.samples.get(peer)
    return statistics.median(sample[unit] for sample in samples) if samples else None


def standing(result: Result, budget: Budget, limit: Limit) -> float | None:
    """Our figure in the limit's terms: a ratio if it names a peer. None if either side is missing."""
    ours = median(result, budget.peer, budget.unit)
    theirs = median(result, limit.of, budget.unit) if limit.of else 1
    return None if ours is None or theirs is None else ours / theirs


def budgeted(results: Sequence[Result]) -> Iterator[tuple[Result, Budget]]:
    return ((result, budget) for result in results for budget in BUDGETS if budget.measure == result.measure.name)


def misses_a_must(results: Sequence[Result]) -> bool:
    standings = ((b.must_reach, standing(result, b, b.must_reach)) for result, b in budgeted(results))
    return any(value is not None and not limit.allows(value) for limit, value in standings)


def title(result: Result, unit: str) -> str:
    text = result.measure.title.format(result.scenarios)
    return text if unit == CRATES else f"{text}, {unit}"


def figure(result: Result, peer: str, unit: str) -> str:
    value = median(result, peer, unit)
    if value is None:
        return "**failed**" if peer in result.failed else "–"
    if unit == CRATES:
        return f"{value:.0f}"
    number = f"{value:,.0f}" if unit == MIB or value >= 100 else f"{value:#.3g}"
    return f"{number} ({len(result.samples[peer])})"


def verdict(result: Result, budget: Budget, limit: Limit | None) -> list[str]:
    if limit is None:
        return ["–", "–"]
    value = standing(result, budget, limit)
    if value is None:
        return [str(limit), "not measured"]
    shown = f"{value:.3f}×" if limit.of else f"{value:.0f}"
    return [str(limit), f"{shown} {'met' if limit.allows(value) else '**missed**'}"]


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def render(results: Sequence[Result], peers: Sequence[str]) -> str:
    figures = (
        [title(result, unit), *(figure(result, peer, unit) for peer in peers)]
        for result in results
        for unit in result.measure.units
    )
    verdicts = (
        [title(result, b.unit), b.peer, *verdict(result, b, b.must_reach), *verdict(result, b, b.goal)]
        for result, b in budgeted(results)
    )
    parts = [
        markdown(["Measure", *peers], figures),
        LEGEND,
        markdown(["Budget", "For", "Must reach", "Result", "Goal", "Result"], verdicts),
    ]
    if any(result.scenarios != result.measure.scenarios for result in results):
        parts.append("The budgets are set for the default sizes, which this run overrode.")
    return "\n\n".join(parts)
