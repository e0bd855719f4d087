"""Tic-tac-toe's protobuf messages."""

from typing import Any

from boardhall.v1.game_pb2 import GameState, Move
from boardhall_engines.tictactoe import TicTacToe, bot
from boardhall_engines.tictactoe.notation import NAMES
from boardhall_engines.tictactoe.rules import Grid
from boardhall_server.games.converter import Converter, HostedGame


class TicTacToeConverter(Converter[Grid]):
    """Converts tic-tac-toe positions and moves to and from protobuf."""

    def write_state(self, view: Grid, state: GameState) -> None:
        marks: list[Any] = [view.mark_on(square) for square in range(9)]
        state.tictactoe.squares.extend(marks)
        if winning := view.winning_squares():
            state.tictactoe.winning_squares.extend([NAMES[square] for square in winning])

    def write_move(self, text: str, move: Move) -> None:
        move.tictactoe.square = text

    def read_move(self, move: Move) -> str:
        return move.tictactoe.square


HOSTED = HostedGame(TicTacToe(), TicTacToeConverter(), bot.choose)
