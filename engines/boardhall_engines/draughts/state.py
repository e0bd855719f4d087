"""A position with what the draw rules remember of its past, and whether the game is over."""

from struct import Struct
from typing import Final

from boardhall_engines.draughts.board import Move, count
from boardhall_engines.draughts.moves import can_move, huffable_after
from boardhall_engines.draughts.position import Position
from boardhall_engines.draughts.variants import RULE_SETS, Ending, Rules
from boardhall_engines.outcome import EndReason, Outcome, drawn, win_for

_FORMAT: Final = 1
_HEAD: Final = Struct("<BB?BBQQQQ")
_HEAD_SIZE: Final = _HEAD.size
_COULD_HUFF: Final = 64
_SQUARES: Final = [1 << bit % _COULD_HUFF for bit in range(2 * _COULD_HUFF)]
_PLIES: Final = [
    [bytes([source, to]) for to in range(_COULD_HUFF)] for source in range(2 * _COULD_HUFF)
]
_MOST_COUNTED: Final = 255
_MOST_QUIET: Final = 120
"""The longest run of quiet plies that any rules allow."""


class State:
    """A position, with what the draw rules remember of its past."""

    def __init__(self, position: Position, repetitions: int, endings: bytes, past: bytes) -> None:
        self.position: Final = position
        self.repetitions: Final = repetitions
        self.endings: Final = endings
        """For each of the rules' endings, 1 + the plies played in it, or 0. Empty if all are 0."""
        self.past: Final = past
        """The bit numbers of each quiet ply's source and target, oldest first.

        The source has `_COULD_HUFF` added if the mover had that right.
        """

    @property
    def quiet_plies(self) -> int:
        return len(self.past) // 2

    def after(self, move: Move) -> "State":
        before = self.position
        position = before.after(move, huffable_after(before, move))
        by_king = move.source & before.kings != 0
        crowned = not by_king and move.target & position.kings != 0
        endings = _count_endings(position, self.endings, crowned or move.taken != 0)
        if move.taken or not by_king:
            return State(position, 1, endings, b"")
        # Only a record that plays on past the draw can outgrow the limit.
        past = self.past[2:] if self.quiet_plies >= _MOST_QUIET else self.past
        source = move.source.bit_length() - 1 + (_COULD_HUFF if before.huffable else 0)
        past += _PLIES[source][move.target.bit_length() - 1]
        return State(position, _occurrences(past, position.huffable != 0), endings, past)

    def after_huff(self, square: int) -> "State":
        return begin(self.position.after_huff(square))

    def plies_until_draw(self) -> int:
        rules = self.position.rules
        quiet_left = rules.quiet_plies - self.quiet_plies
        left = _MOST_COUNTED
        for at in range(len(self.endings)):
            if self.endings[at]:
                ending = rules.endings[at]
                left = min(left, ending.plies + 1 - self.endings[at])
                if ending.replaces_quiet_count:
                    quiet_left = left
        return max(min(left, quiet_left), 0)

    def outcome(self) -> Outcome | None:
        """A win comes before a draw by repetition or by a counter."""
        position = self.position
        if not position.own:
            return win_for(1 - position.seat(), EndReason.NO_PIECES)
        if not position.enemy:
            return win_for(position.seat(), EndReason.NO_PIECES)
        if not position.huffable and not can_move(position):
            return win_for(1 - position.seat(), EndReason.NO_MOVES)
        if is_lone_king_draw(position):
            return drawn(EndReason.INSUFFICIENT_MATERIAL)
        if self.repetitions >= 3:
            return drawn(EndReason.THREEFOLD_REPETITION)
        if self.plies_until_draw() == 0:
            return drawn(EndReason.MOVE_LIMIT)
        return None


def begin(position: Position) -> State:
    return State(position, 1, _count_endings(position, b"", False), b"")


def is_lone_king_draw(position: Position) -> bool:
    pieces = position.own | position.enemy
    return position.rules.lone_kings_draw and pieces == position.kings and count(pieces) == 2


def encode(state: State) -> bytes:
    position = state.position
    head = _HEAD.pack(
        _FORMAT,
        _number_of(position.rules),
        position.white_to_move,
        state.repetitions,
        len(state.endings),
        position.own,
        position.enemy,
        position.kings,
        position.huffable,
    )
    return head + state.endings + state.past


def decode(data: bytes) -> State:
    if data[0] != _FORMAT:
        raise ValueError(f"draughts state format {data[0]} is unknown")
    _, number, white, repetitions, running, own, enemy, kings, huffable = _HEAD.unpack_from(data)
    position = Position(RULE_SETS[number], white, own, enemy, kings, huffable)
    split: int = _HEAD_SIZE + running
    return State(position, repetitions, data[_HEAD_SIZE:split], data[split:])


def _number_of(rules: Rules) -> int:
    number = 0
    while RULE_SETS[number] is not rules:
        number += 1
    return number


def _occurrences(past: bytes, can_huff: bool) -> int:
    """Take back a move of each side at a time, and count when no square differs from now."""
    found = 1
    own = enemy = 0
    squares = _SQUARES
    for at in range(len(past) - 4, -1, -4):
        own ^= squares[past[at]] ^ squares[past[at + 1]]
        enemy ^= squares[past[at + 2]] ^ squares[past[at + 3]]
        if own | enemy == 0 and (past[at] >= _COULD_HUFF) == can_huff:
            found += 1
    return found


def _count_endings(position: Position, before: bytes, material_changed: bool) -> bytes:
    both_have_kings = position.own & position.kings != 0 and position.enemy & position.kings != 0
    if not (before or (both_have_kings and position.rules.endings)):
        return b""
    counts: list[int] = []
    running = False
    for at, ending in enumerate(position.rules.endings):
        played = before[at] if before and not (material_changed and ending.restarts) else 0
        runs = (played > 0 and not ending.lapses) or _fits(ending, position)
        counts.append(min(played + 1, _MOST_COUNTED) if runs else 0)
        running = running or runs
    return bytes(counts) if running else b""


def _fits(ending: Ending, position: Position) -> bool:
    strong, weak, kings = position.own, position.enemy, position.kings
    if not (strong & kings and weak & kings):
        return False
    if not ending.fewest_pieces <= count(strong | weak) <= ending.most_pieces:
        return False
    if not ending.against_lone_king:
        return True
    if count(weak) > 1:
        strong, weak = weak, strong
    if count(weak) > 1 or count(strong & kings) < ending.fewest_kings:
        return False
    diagonal = position.rules.board.long_diagonal
    return not ending.on_long_diagonal or (strong | weak) & diagonal == weak
