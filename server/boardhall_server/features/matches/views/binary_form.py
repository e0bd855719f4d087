"""A view's parts as protobuf."""

from functools import lru_cache
from types import SimpleNamespace
from typing import Final

from boardhall.v1 import event_pb2, match_pb2
from boardhall.v1.match_service_pb2 import WatchMatchResponse
from boardhall_server.features.matches.model.events import Event, Moved
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.views.form import Form
from boardhall_server.features.matches.views.play import PlayView, notation, typed_move
from boardhall_server.runtime.wire import sized, tags, time, varint

_MATCH: Final = tags(match_pb2.Match)
_PROGRESS: Final = tags(match_pb2.MatchProgress)
_SEAT: Final = tags(match_pb2.Seat)
_CLOCK: Final = tags(match_pb2.Clock)
_EVENT: Final = tags(event_pb2.Event)
_MOVED: Final = tags(event_pb2.Moved)
_UPDATE: Final = tags(WatchMatchResponse)
_TRUE: Final = varint(True)
_MOVE_TEXTS: Final[dict[str, bytes]] = {}
"""Legal moves as field values. `lru_cache` would cost as much as it saved."""
_MOST_MOVE_TEXTS: Final = 10_000


class BinaryForm(Form):
    """The `Form` of gRPC, binary WebSocket frames and REST in protobuf."""

    def steady_match(self, view: match_pb2.Match) -> bytes:
        return view.SerializeToString()

    def steady_seat(self, view: match_pb2.Seat) -> bytes:
        return view.SerializeToString()

    def match(self, play: PlayView, steady_seats: list[bytes]) -> bytes:
        parts = _play(_MATCH, play)
        for index, seat in enumerate(steady_seats):
            clock = _SEAT.clock + _clock(play, index) if play.remaining else b""
            parts += _MATCH.seats, sized(seat + clock)
        return b"".join(parts)

    def progress(self, play: PlayView) -> bytes:
        parts = _play(_PROGRESS, play)
        for index in range(len(play.remaining)):
            parts += _PROGRESS.clocks, _clock(play, index)
        return b"".join(parts)

    def legal_moves(self, moves: list[str], *, whole: bool) -> bytes:
        tag: bytes = _MATCH.legal_moves if whole else _PROGRESS.legal_moves
        if len(_MOVE_TEXTS) > _MOST_MOVE_TEXTS:
            _MOVE_TEXTS.clear()
        parts = [b""]
        for move in moves:
            if (text := _MOVE_TEXTS.get(move)) is None:
                text = _MOVE_TEXTS[move] = sized(move.encode())
            parts.append(text)
        return tag.join(parts)

    def message(self, parts: bytes) -> bytes:
        return parts

    def moved(self, game: str, version: int, event: Event, moved: Moved) -> bytes:
        inner = _move_fields(game, moved.text, moved.marks) + _MOVED.turn + varint(moved.turn)
        if moved.remaining is not None:
            inner += _MOVED.remaining + time(moved.remaining)
        parts = [_EVENT.version, varint(version), _EVENT.time, time(event.time)]
        parts += _EVENT.seat, varint(event.seat or 0), _EVENT.moved, sized(inner)
        if event.entropy:
            parts += _EVENT.entropy, sized(event.entropy.encode())
        return b"".join(parts)

    def event(self, view: event_pb2.Event) -> bytes:
        return view.SerializeToString()

    def log(self, events: list[bytes], resume_token: str) -> bytes:
        part: bytes = _UPDATE.resume_token + sized(resume_token.encode())
        for event in events:
            part += _UPDATE.events + sized(event)
        return part

    def update(self, log: bytes, parts: bytes, *, whole: bool, reset: bool) -> bytes:
        update: bytes = log + (_UPDATE.match if whole else _UPDATE.progress) + sized(parts)
        return update + _UPDATE.reset + _TRUE if reset else update

    def brief(self, match: LiveMatch) -> bytes:
        parts = [_MATCH.id, sized(match.origin.id.encode()), _MATCH.status, varint(match.status)]
        parts += _MATCH.version, varint(match.version), _MATCH.turn, varint(match.turn)
        return b"".join(parts)


def _play(into: SimpleNamespace, play: PlayView) -> list[bytes]:
    """A `Match` and a `MatchProgress` have these fields under the same names, but other tags."""
    parts = [into.version, varint(play.version), into.turn, varint(play.turn)]
    parts += into.update_time, time(play.update_time), into.server_time, time(play.server_time)
    if play.deadline is not None:
        parts += into.deadline_time, time(play.deadline)
    if play.active_seat is not None:
        parts += into.active_seats, sized(varint(play.active_seat))
    if play.state is not None:
        parts += into.position, sized(play.position.encode())
        parts += into.state, sized(play.state.SerializeToString())
    if play.last_move is not None:
        parts += into.last_move, sized(play.last_move.binary())
    return parts


def _clock(play: PlayView, seat: int) -> bytes:
    clock = _CLOCK.remaining + time(play.remaining[seat])
    if play.running is not None and play.running.seat == seat:
        clock += _CLOCK.running + _TRUE
        if play.running.delay is not None:
            clock += _CLOCK.delay + time(play.running.delay)
    return sized(clock)


@lru_cache(maxsize=16384)
def _move_fields(game: str, text: str, marks: int | None) -> bytes:
    parts = [_MOVED.text, sized(text.encode()), _MOVED.move, sized(typed_move(game, text).binary())]
    if marks is not None:
        parts += _MOVED.notation, sized(notation(game, text, marks).encode())
    return b"".join(parts)
