"""One referee step in backgammon, beside gnubg-nn.

Both get the same positions, plays and next rolls. gnubg-nn has no move notation, so its moves
are the position keys that it produces anyway. It keeps no cube or score either.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle
from random import Random

import gnubg_nn  # type: ignore[import-untyped]

from boardhall_engines import SeededChance
from boardhall_engines.backgammon import Backgammon
from boardhall_engines.backgammon.table import Table
from boardhall_engines.happenings import Rolled

_ENGINE = Backgammon()
_POSITIONS = 1000


@dataclass(frozen=True)
class _Turn:
    before: Table
    move: str
    after: Table
    rolls: list[tuple[int, ...]]
    """The rolls after the move: more than one if somebody has to pass."""


class _KnownDice:
    """Dice that are rolled in advance, so that neither side pays for random numbers."""

    def __init__(self, turns: list[_Turn]) -> None:
        self._dice = cycle([die - 1 for turn in turns for roll in turn.rolls for die in roll])

    def below(self, bound: int) -> int:
        return next(self._dice)


def _random_turns(seed: int, count: int, points: int) -> list[_Turn]:
    random, chance = Random(seed), SeededChance(str(seed).encode())
    setup = _ENGINE.setup("tournament", {"cube": False, "points": points})
    state = _ENGINE.start(setup, chance).state
    turns: list[_Turn] = []
    while len(turns) < count:
        move = random.choice([move for move in _ENGINE.legal_moves(state) if "/" in move])
        played = _ENGINE.play(state, move, chance)
        rolls = [it.dice for it in played.happenings if isinstance(it, Rolled)]
        turns.append(_Turn(state, move, played.state, rolls))
        state = _ENGINE.start(setup, chance).state if played.outcome else played.state
    return turns


def _ours(turns: list[_Turn]) -> Callable[[], int]:
    cases = [(_ENGINE.encode(turn.before), turn.move) for turn in turns]
    dice = _KnownDice(turns)

    def run() -> int:
        for stored, move in cases:
            played = _ENGINE.play(_ENGINE.decode(stored), move, dice)
            if played.outcome is None:
                _ENGINE.legal_moves(played.state)
            _ENGINE.encode(played.state)
        return len(cases)

    return run


def _gnubg(turns: list[_Turn]) -> Callable[[], int]:
    def key(table: Table, mover: int) -> str:
        sides = [list(table.side(seat)[1:]) for seat in (1 - mover, mover)]
        return str(gnubg_nn.key_of_board(sides))

    cases = [
        (key(it.before, seat), (it.before.high, it.before.low), key(it.after, seat), it.rolls)
        for it in turns
        for seat in [it.before.turn]
    ]

    def run() -> int:
        for stored, dice, move, rolls in cases:
            if move not in gnubg_nn.moves(gnubg_nn.board_from_position_key(stored), *dice):
                raise ValueError(f"gnubg-nn refuses {move}")
            board = gnubg_nn.board_from_position_key(move)
            if any(board[1]):
                for roll in rolls:
                    board = [board[1], board[0]]
                    gnubg_nn.moves(board, *roll)
            gnubg_nn.key_of_board(board)
        return len(cases)

    return run


def contenders() -> dict[str, Callable[[], int]]:
    turns = _random_turns(1, _POSITIONS, 0)
    return {"boardhall": _ours(turns), "gnubg-nn": _gnubg(turns)}


def early_and_late() -> tuple[Callable[[], int], Callable[[], int]]:
    """Moves 10 and 400 of the same long matches."""
    matches = [_random_turns(seed, 400, 99) for seed in range(100)]
    return _ours([turns[9] for turns in matches]), _ours([turns[399] for turns in matches])
