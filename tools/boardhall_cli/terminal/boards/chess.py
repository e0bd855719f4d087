"""The chess board."""

from rich.text import Text

from boardhall.v1.chess_pb2 import CHESS_PIECE_BLACK_KING, CHESS_PIECE_WHITE_KING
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

_FIGURES = " ♟♞♝♜♛♚♟♞♝♜♛♚"
_LETTERS = "·PNBRQKpnbrqk"
_CHECKED_SQUARE = "#d75f5f"


def _draw(match: Match, colour: bool) -> Drawing:
    state, last = match.state.chess, match.last_move.move.chess
    order = range(7, -1, -1) if match.your_seat else range(8)
    king_to_move = CHESS_PIECE_BLACK_KING if state.seat_to_move else CHESS_PIECE_WHITE_KING
    board = []
    for row in order:
        line = Text.assemble((f"{8 - row} ", "dim"))
        for column in order:
            piece = state.squares[row * 8 + column]
            ground = DARK_SQUARE if (row + column) % 2 else LIGHT_SQUARE
            if f"{'abcdefgh'[column]}{8 - row}" in (last.source, last.target):
                ground = MARKED_SQUARE
            if state.check and piece == king_to_move:
                ground = _CHECKED_SQUARE
            ink = WHITE if piece <= CHESS_PIECE_WHITE_KING else BLACK
            line.append(f" {(_FIGURES if colour else _LETTERS)[piece]} ", f"{ink} on {ground}")
        board.append(line)
    board.append(Text("  " + "".join(f" {'abcdefgh'[column]} " for column in order), "dim"))
    notes = [f"Move {state.fullmove_number}"]
    if state.check and match.active_seats:
        notes.append("Check!")
    if state.can_claim_draw and match.legal_moves:
        notes.append("You may `claim` a draw")
    return Drawing(board, notes=notes)


LOOK = Look(_draw, "Type a move as e4, Nf3, O-O or e8=Q, or by its squares: g1f3.")
