"""The medians of a run, their ratios, and whether each target is met."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from benchmarks.moves.cases import HEADLINE, Case
from benchmarks.rig import Cost, median_cost

CHECKOUT, RELEASE, COLYSEUS = CONTENDERS = ("checkout", "release", "colyseus")


class Entry(NamedTuple):
    """One contender, played in one way. Colyseus has only one way."""

    contender: str
    case: Case | None = None

    @property
    def title(self) -> str:
        return f"{self.contender}: {self.case.title}" if self.case else self.contender


class Comparison(NamedTuple):
    """A case of this checkout beside a rival, if the rival was measured."""

    case: Case
    cost: Cost
    rival: str
    rival_cost: Cost | None
    target: float

    @property
    def ratio(self) -> float | None:
        return self.rival_cost.total / self.cost.total if self.rival_cost else None

    @property
    def met(self) -> bool | None:
        return None if self.ratio is None else self.ratio >= self.target


def medians(samples: dict[Entry, list[Cost]]) -> dict[Entry, Cost]:
    return {entry: median_cost(costs) for entry, costs in samples.items()}


def compare(costs: dict[Entry, Cost]) -> list[Comparison]:
    rows = []
    for (contender, case), cost in costs.items():
        if contender == CHECKOUT and case is not None:
            release = costs.get(Entry(RELEASE, case.on_release()))
            colyseus = costs.get(Entry(COLYSEUS)) if case == HEADLINE else None
            if release or not colyseus:
                rows.append(Comparison(case, cost, RELEASE, release, case.target))
            if colyseus:
                rows.append(Comparison(case, cost, COLYSEUS, colyseus, 1))
    return rows


def as_table(rows: Iterable[Comparison]) -> str:
    lines = [
        "| case | µs a move (server + Redis) | rival | rival's µs | times cheaper | target |",
        "|---|---|---|---|---|---|",
    ]
    for row in rows:
        cells = [row.case.title, as_text(row.cost), "", "", "", ""]
        if row.rival_cost is not None:
            verdict = f"{row.target:g}: {'met' if row.met else '**missed**'}"
            cells[2:] = [row.rival, as_text(row.rival_cost), f"{row.ratio:.2f}", verdict]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def as_text(cost: Cost) -> str:
    return f"{cost.total:.0f} ({cost.server:.0f} + {cost.redis:.0f})"


def as_json(samples: dict[Entry, list[Cost]]) -> dict[str, Any]:
    costs = medians(samples)
    return {
        "microseconds": {
            entry.title: {
                "server": round(cost.server, 1),
                "redis": round(cost.redis, 1),
                "total_in_each_round": [round(each.total, 1) for each in samples[entry]],
            }
            for entry, cost in costs.items()
        },
        "targets": [
            {
                "case": row.case.title,
                "rival": row.rival,
                "times_cheaper": round(row.ratio, 3),
                "target": row.target,
                "met": row.met,
            }
            for row in compare(costs)
            if row.ratio is not None
        ],
    }
