"""A position with its past: the counters and repetitions that end a game (C3 to C7)."""

from hashlib import blake2b
from struct import Struct
from typing import Final

from boardhall_engines.chess.board import (
    CASTLING,
    EMPTY,
    NOWHERE,
    PAWN,
    extra_of,
    kind_of,
    source_of,
    target_of,
)
from boardhall_engines.chess.material import could_mate, is_dead
from boardhall_engines.chess.rules import Position
from boardhall_engines.chess.walls import is_walled
from boardhall_engines.outcome import EndReason, Outcome, drawn, win_for

CLAIM_REPETITIONS: Final = 3
CLAIM_HALFMOVES: Final = 100
_MOST_REPETITIONS: Final = 5
_MOST_HALFMOVES: Final = 150

_FORMAT: Final = 1
_STORED: Final = Struct(">B??64sBHBBBHIB")
_IDENTITY: Final = Struct(">64sBHB")
_HASH_SIZE: Final = 8
_MOST_HISTORY: Final = _MOST_HALFMOVES * _HASH_SIZE


class State:
    """A position, with what the draw rules remember of its past."""

    def __init__(
        self,
        position: Position,
        chess960: bool,
        halfmoves: int,
        move_number: int,
        history: bytes,
        repetitions: int,
        over: bool,
    ) -> None:
        self.position: Final = position
        self.chess960: Final = chess960
        self.halfmoves: Final = halfmoves
        """Since the last capture or pawn move."""
        self.move_number: Final = move_number
        self.history: Final = history
        """A hash of each position since the last capture or pawn move, this one last."""
        self.repetitions: Final = repetitions
        self.over: Final = over

    def after(self, move: int) -> "State":
        """The move must be legal on the board. Whether it ends the game is for `outcome`."""
        before = self.position
        position = before.after(move)
        takes = before.board[target_of(move)] != EMPTY and extra_of(move) != CASTLING
        resets = takes or kind_of(before.board[source_of(move)]) == PAWN
        latest = _hash(position)
        # Only a record that plays on past the 75th move has more history than is kept.
        history = latest if resets else self.history[-_MOST_HISTORY:] + latest
        return State(
            position,
            self.chess960,
            0 if resets else self.halfmoves + 1,
            self.move_number + before.turn,
            history,
            history.count(latest),
            False,
        )

    def after_pass(self) -> "State":
        """After a record's null move. No position from before it counts as repeated."""
        before = self.position
        position = Position(
            before.board, 1 - before.turn, before.castling, NOWHERE, before.other_king, before.king
        )
        move_number = self.move_number + before.turn
        return first_state(position, self.chess960, self.halfmoves + 1, move_number)

    def ended(self, over: bool = True) -> "State":
        return State(
            self.position,
            self.chess960,
            self.halfmoves,
            self.move_number,
            self.history,
            self.repetitions,
            over,
        )

    def outcome(self) -> Outcome | None:
        """The end that needs no claim, if it has come."""
        position = self.position
        stuck = not position.has_legal_move()
        if stuck and position.check:
            return win_for(1 - position.turn, EndReason.CHECKMATE)
        if is_dead(position.board):
            return drawn(EndReason.INSUFFICIENT_MATERIAL)
        if stuck:
            return drawn(EndReason.STALEMATE)
        if self.halfmoves >= _MOST_HALFMOVES:
            return drawn(EndReason.SEVENTY_FIVE_MOVES)
        if self.repetitions >= _MOST_REPETITIONS:
            return drawn(EndReason.FIVEFOLD_REPETITION)
        if is_walled(position):
            # It has no reason of its own, because a replica of 0.1.0 could not read that.
            return drawn(EndReason.INSUFFICIENT_MATERIAL)
        return None

    def claimable_draw(self) -> EndReason | None:
        if self.over:
            return None
        if self.repetitions >= CLAIM_REPETITIONS:
            return EndReason.THREEFOLD_REPETITION
        return EndReason.FIFTY_MOVES if self.halfmoves >= CLAIM_HALFMOVES else None

    def came_from(self, board: bytes, castling: int) -> bool:
        """Whether the position before this one had these. Never after a capture or pawn move."""
        previous, turn = self.history[-2 * _HASH_SIZE : -_HASH_SIZE], 1 - self.position.turn
        return any(
            _digest(_IDENTITY.pack(board, turn, castling, en_passant)) == previous
            for en_passant in range(NOWHERE + 1)
        )

    def could_be_won_by(self, side: int) -> bool:
        """Judged by material and walls, after whatever the other side must do if it is to move."""
        position = self.position
        if position.turn == side:
            return could_mate(position.board, side) and not is_walled(position)
        for move in position.legal_moves():
            reply = self.after(move)
            if reply.outcome() is None and could_mate(reply.position.board, side):
                return True
        return False


def first_state(position: Position, chess960: bool, halfmoves: int, move_number: int) -> State:
    return State(position, chess960, halfmoves, move_number, _hash(position), 1, False)


def _hash(position: Position) -> bytes:
    identity = _IDENTITY.pack(position.board, position.turn, position.castling, position.en_passant)
    return _digest(identity)


def _digest(identity: bytes) -> bytes:
    return blake2b(identity).digest()[:_HASH_SIZE]


def encode_state(state: State) -> bytes:
    position = state.position
    fixed = _STORED.pack(
        _FORMAT,
        state.chess960,
        state.over,
        position.board,
        position.turn,
        position.castling,
        position.en_passant,
        position.king,
        position.other_king,
        state.halfmoves,
        state.move_number,
        state.repetitions,
    )
    return fixed + state.history


def decode_state(data: bytes) -> State:
    if data[0] != _FORMAT:
        raise ValueError(f"chess state format {data[0]} is unknown")
    (
        _,
        chess960,
        over,
        board,
        turn,
        castling,
        en_passant,
        king,
        other_king,
        halfmoves,
        move_number,
        repetitions,
    ) = _STORED.unpack_from(data)
    position = Position(board, turn, castling, en_passant, king, other_king)
    history = data[_STORED.size :]
    return State(position, chess960, halfmoves, move_number, history, repetitions, over)
