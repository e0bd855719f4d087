"""Chess's protobuf messages."""

from boardhall.v1 import chess_pb2
from boardhall.v1.game_pb2 import GameState, Move
from boardhall_engines import MalformedMoveError
from boardhall_engines.chess import Chess, bot
from boardhall_engines.chess.board import BLACK, NOWHERE, SQUARE_NAMES, SQUARES, WHITE
from boardhall_engines.chess.pgn import Pgn
from boardhall_engines.chess.state import State
from boardhall_engines.errors import quoted
from boardhall_server.games.converter import Converter, HostedGame
from boardhall_server.runtime.wire import sized, tags

_SQUARES = tags(chess_pb2.ChessState).squares
_PROMOTIONS = {
    "": chess_pb2.CHESS_PROMOTION_UNSPECIFIED,
    "q": chess_pb2.CHESS_PROMOTION_QUEEN,
    "r": chess_pb2.CHESS_PROMOTION_ROOK,
    "b": chess_pb2.CHESS_PROMOTION_BISHOP,
    "n": chess_pb2.CHESS_PROMOTION_KNIGHT,
}
_LETTERS = {promotion: letter for letter, promotion in _PROMOTIONS.items()}


class ChessConverter(Converter[State]):
    """Converts chess positions and moves to and from protobuf."""

    def write_state(self, view: State, state: GameState) -> None:
        position = view.position
        message = state.chess
        # The engine's board has a ChessPiece in each byte, which is how protobuf packs the list.
        message.MergeFromString(_SQUARES + sized(position.board))
        message.seat_to_move = position.turn
        if position.check:
            message.check = True
        if position.castling:
            rooks = position.castling_rooks(WHITE) + position.castling_rooks(BLACK)
            message.castling_rooks.extend([SQUARE_NAMES[rook] for rook in rooks])
        if position.en_passant != NOWHERE:
            message.en_passant_square = SQUARE_NAMES[position.en_passant]
        message.halfmove_clock = view.halfmoves
        message.fullmove_number = view.move_number
        message.repetitions = view.repetitions
        if view.claimable_draw() is not None:
            message.can_claim_draw = True

    def write_move(self, text: str, move: Move) -> None:
        message = move.chess
        message.source = text[:2]
        message.target = text[2:4]
        message.promotion = _PROMOTIONS[text[4:]]

    def read_move(self, move: Move) -> str:
        message = move.chess
        if message.promotion not in _LETTERS:
            raise MalformedMoveError(f"promotion: {message.promotion} is not a ChessPromotion")
        squares = _square("source", message.source) + _square("target", message.target)
        return squares + _LETTERS[message.promotion]


def _square(field: str, text: str) -> str:
    name = text.strip().lower()
    if name not in SQUARES:
        raise MalformedMoveError(f"{field}: {quoted(text)} is not a square from a1 to h8")
    return name


HOSTED = HostedGame(Chess(), ChessConverter(), bot.choose, Pgn())
