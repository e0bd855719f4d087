"""The protobuf messages of dominoes."""

from functools import lru_cache

from boardhall.v1.dominoes_pb2 import (
    DOMINOES_END_LEFT,
    DOMINOES_END_RIGHT,
    DOMINOES_END_UNSPECIFIED,
    DominoesHand,
    DominoesMove,
    DominoesRound,
    DominoesSeat,
    DominoesState,
    DominoesTile,
)
from boardhall.v1.game_pb2 import GameState, Move
from boardhall_engines import REFEREE, EndReason, MalformedMoveError
from boardhall_engines.dominoes import Dominoes, bot
from boardhall_engines.dominoes.moves import LEFT, NO_END, RIGHT, TEXTS
from boardhall_engines.dominoes.table import Showdown
from boardhall_engines.dominoes.tiles import (
    HALVES,
    WHOLE_SET,
    numbers_in,
    pips_in,
    tile_of,
    tiles_in,
)
from boardhall_engines.dominoes.view import View
from boardhall_server.games.converter import Converter, HostedGame

_TILES = [DominoesTile(high=high, low=low) for high, low in HALVES]
_IN_HAND = [DominoesState(hand=[tile]).SerializeToString() for tile in _TILES]
_ENDS = {DOMINOES_END_UNSPECIFIED: NO_END, DOMINOES_END_LEFT: LEFT, DOMINOES_END_RIGHT: RIGHT}
_MOVES = {
    texts[end]: DominoesMove(tile=_TILES[tile], end=typed_end)
    for tile, texts in enumerate(TEXTS)
    for typed_end, end in _ENDS.items()
}


class DominoesConverter(Converter[View]):
    """Converts one viewer's view of dominoes, and moves, to and from protobuf."""

    def write_state(self, view: View, state: GameState) -> None:
        # Joined protobuf bytes parse as one merged message, and that is faster than building it.
        parts = [_IN_HAND[tile] for tile in tiles_in(view.hand)]
        in_sight = WHOLE_SET if view.viewer == REFEREE else view.face_up
        for seat, count in enumerate(view.counts):
            shown = view.seen[seat] & in_sight
            left = view.leavers.get(seat)
            parts.append(_seat(count, view.scores[seat], shown, view.lacks[seat], left))
        if view.previous is not None:
            parts.append(_previous_round(view.previous))
        message = state.dominoes
        message.MergeFromString(b"".join(parts))
        message.round = view.round
        message.target = view.rules.target
        message.boneyard_count = view.boneyard_count
        message.chain.extend(view.chain)
        message.lead_index = view.lead_index
        if view.starter >= 0:
            message.starter = view.starter
        if view.turn >= 0:
            message.seat_to_play = view.turn

    def write_move(self, text: str, move: Move) -> None:
        move.dominoes.CopyFrom(_MOVES[text])

    def read_move(self, move: Move) -> str:
        typed = move.dominoes
        if not typed.HasField("tile"):
            raise MalformedMoveError("the move names no tile")
        high, low = typed.tile.high, typed.tile.low
        if not (0 <= high <= 6 and 0 <= low <= 6):
            raise MalformedMoveError(f"a tile's numbers are from 0 to 6, not {high} and {low}")
        if typed.end not in _ENDS:
            raise MalformedMoveError(f"the end must be left or right, not {typed.end}")
        return TEXTS[tile_of(high, low)][_ENDS[typed.end]]


def _tiles(hand: int) -> list[DominoesTile]:
    return [_TILES[tile] for tile in tiles_in(hand)]


@lru_cache(maxsize=16384)
def _seat(count: int, score: int, shown: int, lacks: int, left: EndReason | None) -> bytes:
    seat = DominoesSeat(
        tile_count=count,
        score=score,
        left_reason=None if left is None else f"END_REASON_{left.name}",
        shown=_tiles(shown),
        lacks=numbers_in(lacks),
    )
    return DominoesState(seats=[seat]).SerializeToString()


@lru_cache(maxsize=4096)
def _previous_round(showdown: Showdown) -> bytes:
    previous = DominoesRound(
        round=showdown.round,
        reason=f"END_REASON_{showdown.reason.name}",
        winner=showdown.winner,
        points=[pips_in(hand) for hand in showdown.hands],
        hands=[DominoesHand(tiles=_tiles(hand)) for hand in showdown.hands],
    )
    return DominoesState(previous_round=previous).SerializeToString()


HOSTED = HostedGame(Dominoes(), DominoesConverter(), bot.choose)
