"""The protobuf messages of draughts."""

from boardhall.v1.draughts_pb2 import DRAUGHTS_COLOR_BLACK, DRAUGHTS_COLOR_WHITE
from boardhall.v1.game_pb2 import GameState, Move
from boardhall_engines import MalformedMoveError
from boardhall_engines.draughts import Draughts, bot
from boardhall_engines.draughts.board import LARGE, squares_in
from boardhall_engines.draughts.pdn import Pdn
from boardhall_engines.draughts.state import State
from boardhall_server.games.converter import Converter, HostedGame


class DraughtsConverter(Converter[State]):
    """Converts draughts positions and moves to and from protobuf."""

    def write_state(self, view: State, state: GameState) -> None:
        position = view.position
        board = position.rules.board
        message = state.draughts
        message.board_size = board.size
        message.squares.extend(position.pieces())  # type: ignore[arg-type]
        message.to_move = DRAUGHTS_COLOR_WHITE if position.white_to_move else DRAUGHTS_COLOR_BLACK
        for square in squares_in(position.huffable):
            message.huffable_squares.append(board.numbers[square.bit_length()])
        message.repetitions = view.repetitions
        message.quiet_plies = view.quiet_plies
        message.plies_until_draw = view.plies_until_draw()

    def write_move(self, text: str, move: Move) -> None:
        if text.startswith("huff"):
            move.draughts.huff = int(text.removeprefix("huff"))
        else:
            move.draughts.path.extend(map(int, text.replace("x", "-").split("-")))

    def read_move(self, move: Move) -> str:
        path, is_huff = move.draughts.path, move.draughts.HasField("huff")
        if len(path) > 0 if is_huff else len(path) < 2:
            raise MalformedMoveError("a move has either a path of two or more squares or a huff")
        for number in [move.draughts.huff] if is_huff else path:
            if not 1 <= number <= len(LARGE.squares):
                raise MalformedMoveError(f"there is no square {number}")
        # A path does not say whether it captures. The engine accepts a dash for both kinds of move.
        return f"huff {move.draughts.huff}" if is_huff else "-".join(map(str, path))


HOSTED = HostedGame(Draughts(), DraughtsConverter(), bot.choose, Pdn())
