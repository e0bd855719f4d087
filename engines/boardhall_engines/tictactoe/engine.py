"""Tic-tac-toe behind the `Game` interface."""

from typing import Final

from boardhall_engines.chance import Chance
from boardhall_engines.errors import IllegalMoveError
from boardhall_engines.game import Game, GameInfo, Setup, Transition, Variant
from boardhall_engines.outcome import EndReason, Outcome, drawn, win_for
from boardhall_engines.steps import Node, single_steps
from boardhall_engines.tictactoe.notation import NAMES, read_position, read_square, write_position
from boardhall_engines.tictactoe.rules import FULL, Grid

_FORMAT: Final = 1


class TicTacToe(Game[Grid, Grid]):
    """The referee of tic-tac-toe, and the simplest example of a `Game`."""

    def __init__(self) -> None:
        standard = Variant("standard", "Standard", ("x", "o"), {})
        super().__init__(GameInfo("tictactoe", "Tic-tac-toe", (standard,)))

    def start(self, setup: Setup, chance: Chance | None) -> Transition[Grid]:
        grid = read_position(setup.position) if setup.position else Grid(0, 0)
        return Transition(grid, outcome=_outcome(grid))

    def to_act(self, state: Grid) -> int:
        return state.to_act()

    def legal_moves(self, state: Grid) -> list[str]:
        return [NAMES[square] for square in state.open_squares()]

    def steps(self, state: Grid) -> list[Node]:
        return single_steps([(name, "", name) for name in self.legal_moves(state)])

    def play(self, state: Grid, text: str, chance: Chance | None) -> Transition[Grid]:
        square = read_square(text)
        if _outcome(state) is not None:
            raise IllegalMoveError("the game is over")
        if state.mark_on(square):
            raise IllegalMoveError(f"{NAMES[square]} is already taken")
        grid = state.after(square)
        return Transition(grid, NAMES[square], outcome=_outcome(grid))

    def view(self, state: Grid, viewer: int) -> Grid:
        return state

    def position(self, view: Grid) -> str:
        return write_position(view)

    def encode(self, state: Grid) -> bytes:
        return (_FORMAT << 24 | state.crosses << 9 | state.noughts).to_bytes(4, "big")

    def decode(self, data: bytes) -> Grid:
        if data[0] != _FORMAT:
            raise ValueError(f"tic-tac-toe state format {data[0]} is unknown")
        bits = int.from_bytes(data, "big")
        return Grid(bits >> 9 & FULL, bits & FULL)


def _outcome(grid: Grid) -> Outcome | None:
    if grid.winning_squares():
        return win_for(1 - grid.to_act(), EndReason.THREE_IN_A_ROW)
    if grid.crosses | grid.noughts == FULL:
        return drawn(EndReason.BOARD_FULL)
    return None
