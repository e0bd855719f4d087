"""The grid. An empty square shows the digit that plays it."""

from rich.text import Text

from boardhall.v1.match_pb2 import Match
from boardhall_cli.terminal.boards.drawing import Drawing, Look

_MARKS = {1: ("X", "bold cyan"), 2: ("O", "bold magenta")}


def _draw(match: Match, colour: bool) -> Drawing:
    state = match.state.tictactoe
    board = [Text("  ┌───┬───┬───┐")]
    for row in range(3):
        line = Text.assemble((f"{3 - row} ", "dim"), "│")
        for column in range(3):
            index = row * 3 + column
            mark, style = _MARKS.get(state.squares[index], (str(index + 1), "dim"))
            won = f"{'abc'[column]}{3 - row}" in state.winning_squares
            line.append(f" {mark} ", f"{style} reverse" if won else style).append("│")
        board += [line, Text("  ├───┼───┼───┤" if row < 2 else "  └───┴───┴───┘")]
    return Drawing([*board, Text("    a   b   c", "dim")])


LOOK = Look(_draw, "Type a square: its digit, or its name, such as b2.")
