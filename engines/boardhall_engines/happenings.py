"""What the table does by itself between two moves. Each becomes an event in the match's log."""

from dataclasses import dataclass, field

from boardhall_engines.outcome import EndReason

Tile = tuple[int, int]
"""A domino's two ends, the higher first."""

Hands = tuple[tuple[Tile, ...], ...]
"""Tiles by seat."""


@dataclass(frozen=True)
class Rolled:
    """Two dice for a turn, or one die to decide who starts."""

    seat: int
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Passed:
    """A seat had no legal move, and its turn went by."""

    seat: int


@dataclass(frozen=True)
class DrewTile:
    """Only `seat` may see the tile, unless it was drawn face up."""

    seat: int
    tile: Tile
    face_up: bool = False


@dataclass(frozen=True)
class RoundStarted:
    """Rounds count from 1, and `seat` starts. Each hand may be seen by its own seat only."""

    round: int
    seat: int
    hands: Hands = ()


@dataclass(frozen=True)
class RoundEnded:
    """All but `table` is public, so a hand that left play unseen is empty here."""

    round: int
    reason: EndReason
    seat: int
    """The round's winner."""
    points: tuple[int, ...]
    """What the round added to each seat's score."""
    scores: tuple[int, ...]
    hands: Hands = ()
    table: bytes = field(default=b"", compare=False)
    """The state as the round ended, encoded. Show only a `view` of it."""


Happening = Rolled | Passed | DrewTile | RoundStarted | RoundEnded
