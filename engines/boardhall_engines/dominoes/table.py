"""The whole state of a match, hidden tiles included."""

from typing import Final, NamedTuple

from boardhall_engines.dominoes.tiles import SUITS, WHOLE_SET
from boardhall_engines.outcome import EndReason

OPENINGS: Final = ("highest_tile", "keep_tile", "highest_die")
HIGHEST_TILE: Final = 0
KEEP_TILE: Final = 1
HIGHEST_DIE: Final = 2

NOBODY: Final = -1
"""The starter, until the opening has found one."""
DEAL_DUE: Final = -1
OVER: Final = -2
"""The turn, when it is no seat's."""


class Rules:
    """What the variant and the options decide for one match."""

    def __init__(self, seats: int, draws: bool, opening: int, first_out: bool, target: int) -> None:
        self.seats: Final = seats
        self.draws: Final = draws
        self.opening: Final = opening
        self.first_out: Final = first_out
        self.target: Final = target
        self.hand_size: Final = 7 if seats == 2 else 5


class Showdown(NamedTuple):
    """The public end of a round."""

    round: int
    winner: int
    hands: tuple[int, ...]
    went_out: bool

    @property
    def reason(self) -> EndReason:
        return EndReason.WENT_OUT if self.went_out else EndReason.BLOCKED


class Table:
    """The rules change a table in place, so the engine only ever gives them a fresh `copy`."""

    def __init__(self, rules: Rules) -> None:
        self.rules: Final = rules
        self.round = 1
        self.turn = DEAL_DUE
        self.starter = NOBODY
        self.scores = [0] * rules.seats
        self.hands = [0] * rules.seats
        self.boneyard = b""
        """Tiles in the order in which they would be drawn."""
        self.chain = b""
        """The numbers from left to right, with touching halves given once."""
        self.lead_index = 0
        self.face_up = 0
        """The tiles kept from the opening draw that are still in a hand."""
        self.lacks = [0] * rules.seats
        """The numbers that each seat has shown it does not hold, apart from a tile just drawn."""
        self.gone_out: list[int] = []
        """The seats that have laid their last tile this round, earliest first."""
        self.leavers: dict[int, EndReason] = {}
        """Why each seat left the match, earliest first."""
        self.previous: Showdown | None = None

    def copy(self) -> "Table":
        table = Table(self.rules)
        table.round = self.round
        table.turn = self.turn
        table.starter = self.starter
        table.scores = self.scores.copy()
        table.hands = self.hands.copy()
        table.boneyard = self.boneyard
        table.chain = self.chain
        table.lead_index = self.lead_index
        table.face_up = self.face_up
        table.lacks = self.lacks.copy()
        table.gone_out = self.gone_out.copy()
        table.leavers = self.leavers.copy()
        table.previous = self.previous
        return table

    def playing(self, first: int = 0) -> list[int]:
        """The seats that have not left, clockwise from `first`."""
        count = self.rules.seats
        seats = [(first + step) % count for step in range(count)]
        return [seat for seat in seats if seat not in self.leavers]


def playable(hand: int, chain: bytes, face_up: int) -> int:
    """The tiles of a hand that may be laid. It needs nothing that the hand's owner cannot see."""
    if chain:
        return hand & (SUITS[chain[0]] | SUITS[chain[-1]])
    return hand & (face_up if hand & face_up else WHOLE_SET)
