"""What a run counts, and what it reports."""

import math
from array import array
from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    """The counts of a run so far."""

    latencies: "array[float]" = field(default_factory=lambda: array("f"))
    """Seconds, one for each accepted move."""
    reads: int = 0
    matches_created: int = 0
    errors: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Report:
    """The result of a run. Counts are for the measured window, except `unfinished_matches`."""

    seconds: float
    moves: int
    moves_per_second: float
    reads: int
    """`GetMatch` calls that players made to learn their legal moves."""
    matches_created: int
    latency_ms: dict[str, float]
    """At `p50`, `p90`, `p99`, `p99.9` and `max`, of accepted moves and those still under way."""
    errors: dict[str, int]
    """By reason. A call that is refused and repeated counts each time."""
    moves_behind: int
    """At a fixed rate, the moves that were due by the end and had not been sent."""
    generator_cpu: float
    """The share of one core that the generator used. Near 1, it is the limit, not the server."""
    unfinished_matches: int
    """Matches that could not be ended afterwards, because the server no longer answered."""


def percentiles(latencies: "array[float]") -> dict[str, float]:
    """By nearest rank, in milliseconds."""
    ordered = sorted(latencies)
    thousandths = {"p50": 500, "p90": 900, "p99": 990, "p99.9": 999, "max": 1000}
    return {
        name: round(ordered[math.ceil(share * len(ordered) / 1000) - 1] * 1000, 3)
        for name, share in thousandths.items()
        if ordered
    }
