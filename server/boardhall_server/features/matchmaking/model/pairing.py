"""Who plays whom. Pure: it is told who is waiting and what time it is, in milliseconds.

A group fits once its ratings, from lowest to highest, lie within the window of the member who has
waited longest. The window widens without end, so enough players always get a match.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

_FIRST_WINDOW = 150
_MILLISECONDS_A_POINT = 20


class Seeker(NamedTuple):
    rating: int
    since: int
    player: str


Group = tuple[Seeker, ...]
"""Lowest rating first."""


def pair_off(seekers: Sequence[Seeker], seat_count: int, now: int) -> list[Group]:
    """Groups that fit, with no seeker twice: closest ratings first, then the longest waits."""
    left = list(seekers)
    groups = []
    while fitting := [group for group in _groups(left, seat_count) if _fit_time(group) <= now]:
        groups.append(best := min(fitting, key=_precedence))
        left = [seeker for seeker in left if seeker not in best]
    return groups


def next_fit_time(seekers: Sequence[Seeker], seat_count: int) -> int | None:
    """When the first group fits, if nobody comes or goes. None if there are too few."""
    return min(map(_fit_time, _groups(seekers, seat_count)), default=None)


def _groups(seekers: Sequence[Seeker], seat_count: int) -> Iterator[Group]:
    """The best group for each choice of its two ends: it has the longest waiting between them."""
    ordered = sorted(seekers)
    inner = seat_count - 2
    for low in range(len(ordered)):
        for high in range(low + seat_count - 1, len(ordered)):
            between = sorted(ordered[low + 1 : high], key=lambda s: s.since) if inner else []
            yield (ordered[low], *sorted(between[:inner]), ordered[high])


def _spread(group: Group) -> int:
    return group[-1].rating - group[0].rating


def _fit_time(group: Group) -> int:
    excess = _spread(group) - _FIRST_WINDOW
    # Not the time of arrival, which another replica's reading of the clock may put in the future.
    if excess <= 0:
        return 0
    return min(seeker.since for seeker in group) + excess * _MILLISECONDS_A_POINT


def _precedence(group: Group) -> tuple[int, list[int]]:
    return _spread(group), sorted(seeker.since for seeker in group)
