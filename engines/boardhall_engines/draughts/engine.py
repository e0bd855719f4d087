"""Draughts behind the `Game` interface."""

from boardhall_engines.chance import Chance
from boardhall_engines.draughts.board import squares_in
from boardhall_engines.draughts.graph import step_graph
from boardhall_engines.draughts.moves import accepted_moves
from boardhall_engines.draughts.notation import (
    in_script,
    read_move,
    read_position,
    write_huff,
    write_position,
)
from boardhall_engines.draughts.position import opening
from boardhall_engines.draughts.referee import check_huff, find_move, listed_move
from boardhall_engines.draughts.state import State, begin, decode, encode
from boardhall_engines.draughts.variants import INFO, rules_for
from boardhall_engines.errors import IllegalMoveError
from boardhall_engines.game import Game, Setup, Transition
from boardhall_engines.steps import Node


class Draughts(Game[State, State]):
    """The referee of every variant of draughts."""

    def __init__(self) -> None:
        super().__init__(INFO)

    def start(self, setup: Setup, chance: Chance | None) -> Transition[State]:
        rules = rules_for(setup)
        state = begin(read_position(rules, setup.position) if setup.position else opening(rules))
        return Transition(state, outcome=state.outcome())

    def to_act(self, state: State) -> int:
        return state.position.seat()

    def legal_moves(self, state: State) -> list[str]:
        if state.outcome() is not None:
            return []
        position = state.position
        moves = [move.text for move in accepted_moves(position)]
        if position.huffable:
            board = position.rules.board
            return [write_huff(board, square) for square in squares_in(position.huffable)] + moves
        return moves

    def steps(self, state: State) -> list[Node]:
        return step_graph(state.position) if state.outcome() is None else [Node()]

    def play(self, state: State, text: str, chance: Chance | None) -> Transition[State]:
        if state.outcome() is not None:
            raise IllegalMoveError("the game is over")
        position = state.position
        move = listed_move(position, text)
        if move is None:
            written = read_move(position.rules.board, text)
            if written.is_huff:
                return _huff(state, written.squares[0])
            move = find_move(position, written)
        after = state.after(move)
        return Transition(after, move.text, (), after.outcome())

    def marks(self, before: State | None, move: str, after: State) -> int:
        return after.position.rules.script

    def notation(self, move: str, marks: int) -> str:
        return in_script(move, marks)

    def view(self, state: State, viewer: int) -> State:
        return state

    def position(self, view: State) -> str:
        return write_position(view.position)

    def encode(self, state: State) -> bytes:
        return encode(state)

    def decode(self, data: bytes) -> State:
        return decode(data)


def _huff(state: State, square: int) -> Transition[State]:
    check_huff(state.position, square)
    after = state.after_huff(square)
    return Transition(after, write_huff(state.position.rules.board, square), (), after.outcome())
