"""The draughts board, with each dark square's number on it."""

from rich.text import Text

from boardhall.v1 import draughts_pb2 as pb
from boardhall.v1.match_pb2 import Match
from boardhall_cli.terminal.boards.drawing import (
    BLACK,
    DARK_SQUARE,
    LIGHT_SQUARE,
    MARKED_SQUARE,
    WHITE,
    Drawing,
    Look,
)

_FIGURES = " ●●♛♛"
_LETTERS = "·bwBW"
_BLACKS = (pb.DRAUGHTS_PIECE_BLACK_MAN, pb.DRAUGHTS_PIECE_BLACK_KING)
_NUMBER_INK = "#5f0000"


def _draw(match: Match, colour: bool) -> Drawing:
    state, last = match.state.draughts, match.last_move.move.draughts
    size = state.board_size
    order = range(size) if match.seats[match.your_seat].side == "white" else range(size)[::-1]
    board = []
    for row in order:
        upper, lower = Text(), Text()
        for column in order:
            if (row + column) % 2 == 0:
                upper.append("     ", f"on {LIGHT_SQUARE}")
                lower.append("     ", f"on {LIGHT_SQUARE}")
                continue
            number = (row * size + column) // 2 + 1
            piece = state.squares[number - 1]
            ground = MARKED_SQUARE if number in (*last.path, last.huff) else DARK_SQUARE
            ink = BLACK if piece in _BLACKS else WHITE
            upper.append(f"{number:<5}", f"{_NUMBER_INK} on {ground}")
            lower.append(f"  {(_FIGURES if colour else _LETTERS)[piece]}  ", f"{ink} on {ground}")
        board += [upper, lower]
    pieces = [piece for piece in state.squares if piece]
    black = sum(piece in _BLACKS for piece in pieces)
    counts = [black if seat.side == "black" else len(pieces) - black for seat in match.seats]
    huffable = ", ".join(map(str, state.huffable_squares))
    notes = [f"May be huffed: {huffable}"] if huffable else []
    return Drawing(board, [f"{count} on the board" for count in counts], notes)


LOOK = Look(_draw, "Type a move by the squares' numbers: 11-15, or 22x15x8 for captures.")
