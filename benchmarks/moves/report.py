"""The medians of a run, their spread, and whether each target is met."""

import statistics
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from benchmarks.moves.cases import CHECKOUT, RELEASE, SIZE_ROWS, Row
from benchmarks.moves.cpu import Samples
from benchmarks.rig import Cost, median_cost

Sizes = dict[str, dict[str, float]]
"""KB, by the name of the row and then by contender."""


class Comparison(NamedTuple):
    """The rounds of one case on this checkout, beside the same rounds of a rival."""

    title: str
    costs: list[Cost]
    rival: str
    rival_costs: list[Cost]
    target: float | None

    @property
    def ratios(self) -> list[float]:
        """One for each round. The machine's speed drifts, so rounds are not compared across."""
        rounds = zip(self.rival_costs, self.costs, strict=True)
        return [theirs.total / ours.total for theirs, ours in rounds]

    @property
    def times_cheaper(self) -> float:
        return statistics.median(self.ratios)

    @property
    def met(self) -> bool | None:
        return None if self.target is None else self.times_cheaper >= self.target


def compare(rows: Iterable[Row], samples: Samples) -> list[Comparison]:
    """A comparison is left out unless both of its sides were measured."""
    return [
        Comparison(row.case.title, ours, rival, theirs, target)
        for row in rows
        for rival, target in row.targets.items()
        if (ours := samples.get(row.entry(CHECKOUT))) and (theirs := samples.get(row.entry(rival)))
    ]


def as_markdown(samples: Samples, comparisons: list[Comparison], sizes: Sizes) -> str:
    tables = [
        _table(
            ["", "µs a move", "server", "Redis", "lowest to highest round"],
            [[entry.title, *_cost_cells(costs)] for entry, costs in samples.items()],
        ),
        _table(
            ["this checkout", "rival", "times cheaper", "lowest to highest round", "target"],
            [_comparison_cells(each) for each in comparisons],
        ),
        _table(
            ["KB", "this checkout", "release", "target"],
            [_size_cells(name, kb) for name, kb in sizes.items()],
        ),
    ]
    return "\n\n".join(filter(None, tables))


def as_json(samples: Samples, comparisons: list[Comparison], sizes: Sizes) -> dict[str, Any]:
    return {
        "microseconds_in_each_round": {
            entry.title: [{"server": round(c.server), "redis": round(c.redis)} for c in costs]
            for entry, costs in samples.items()
        },
        "comparisons": [
            {
                "case": each.title,
                "rival": each.rival,
                "times_cheaper": round(each.times_cheaper, 3),
                "target": each.target,
                "met": each.met,
            }
            for each in comparisons
        ],
        "kb": sizes,
    }


def _cost_cells(costs: list[Cost]) -> list[str]:
    cost, totals = median_cost(costs), [each.total for each in costs]
    figures = [f"{figure:.0f}" for figure in (cost.total, cost.server, cost.redis)]
    return [*figures, f"{min(totals):.0f} to {max(totals):.0f}"]


def _comparison_cells(each: Comparison) -> list[str]:
    spread = f"{min(each.ratios):.2f} to {max(each.ratios):.2f}"
    target = "" if each.met is None else f"at least {each.target:g}: {_verdict(each.met)}"
    return [each.title, each.rival, f"{each.times_cheaper:.2f}", spread, target]


def _size_cells(name: str, kb: dict[str, float]) -> list[str]:
    title, most = SIZE_ROWS[name]
    figures = [f"{kb[each]:.1f}" if each in kb else "" for each in (CHECKOUT, RELEASE)]
    target = f"at most {most:g}: {_verdict(kb[CHECKOUT] <= most)}" if CHECKOUT in kb else ""
    return [title, *figures, target]


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (head, ["---"] * len(head), *rows)]
    return "\n".join(lines) if rows else ""
