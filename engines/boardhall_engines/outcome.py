"""How a match or a round ended."""

from dataclasses import dataclass
from enum import Enum


class EndReason(Enum):
    """The numbers are stored, and equal those of `boardhall.v1.EndReason`."""

    RESIGNATION = 1
    TIMEOUT = 2
    AGREEMENT = 3
    NO_SHOW = 4
    ABANDONED = 5
    ADJUDICATION = 6
    ABORTED = 7
    EXPIRED = 8
    CHECKMATE = 9
    STALEMATE = 10
    INSUFFICIENT_MATERIAL = 11
    THREEFOLD_REPETITION = 12
    FIVEFOLD_REPETITION = 13
    FIFTY_MOVES = 14
    SEVENTY_FIVE_MOVES = 15
    NO_PIECES = 16
    NO_MOVES = 17
    MOVE_LIMIT = 18
    BORNE_OFF = 19
    GAMMON = 20
    BACKGAMMON = 21
    DOUBLE_DROPPED = 22
    CONCEDED = 23
    TARGET_REACHED = 24
    WENT_OUT = 25
    BLOCKED = 26
    THREE_IN_A_ROW = 27
    BOARD_FULL = 28


@dataclass(frozen=True)
class Standing:
    """One seat's place. Rank 1 is best, and a rank that is shared skips the next: 1, 1, 3."""

    rank: int
    score: int | None = None
    """The game's own points, if it has any."""
    reason: EndReason | None = None
    """Why this seat left before the end, if it did."""


@dataclass(frozen=True)
class Outcome:
    """How a game ended, and where each seat stands."""

    reason: EndReason
    standings: tuple[Standing, ...]
    """One for each seat, in seat order."""

    @property
    def winner(self) -> int | None:
        """The seat that is alone in first place."""
        first = [seat for seat, standing in enumerate(self.standings) if standing.rank == 1]
        return first[0] if len(first) == 1 else None

    @property
    def is_double_forfeit(self) -> bool:
        """Whether every seat has lost."""
        return bool(self.standings) and all(standing.rank > 1 for standing in self.standings)


def win_for(seat: int, reason: EndReason) -> Outcome:
    """The end of a two-seat match without scores."""
    return Outcome(reason, (Standing(1 + seat), Standing(2 - seat)))


def drawn(reason: EndReason) -> Outcome:
    """A draw between two seats."""
    return Outcome(reason, (Standing(1), Standing(1)))
