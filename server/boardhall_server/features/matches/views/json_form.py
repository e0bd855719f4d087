"""A view's parts as JSON. A part is an object's members without braces, each with its comma."""

from typing import Any, Final

from orjson import Fragment, dumps

from boardhall.v1 import event_pb2, match_pb2
from boardhall_server.features.matches.model.events import Event, Moved
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.views.form import Form
from boardhall_server.features.matches.views.play import PlayView, notation, typed_move
from boardhall_server.runtime.json_writer import duration, timestamp, to_json, to_plain

_NOT_STEADY: Final = {
    "seats",
    *(field.json_name for field in match_pb2.MatchProgress.DESCRIPTOR.fields),
}
_STATUSES: Final = {number: name for name, number in match_pb2.MatchStatus.items()}


class JsonForm(Form):
    """The `Form` of REST, server-sent events and text WebSocket frames."""

    def steady_match(self, view: match_pb2.Match) -> bytes:
        return _part({key: v for key, v in to_plain(view).items() if key not in _NOT_STEADY})

    def steady_seat(self, view: match_pb2.Seat) -> bytes:
        return _part(to_plain(view))

    def match(self, play: PlayView, steady_seats: list[bytes]) -> bytes:
        if play.remaining:
            clocks = zip(steady_seats, _clocks(play), strict=True)
            seats = [b'{%b"clock":%b}' % (seat, dumps(clock)) for seat, clock in clocks]
        else:
            seats = [self.message(seat) for seat in steady_seats]
        return b'%b"seats":[%b],' % (_part(_play(play)), b",".join(seats))

    def progress(self, play: PlayView) -> bytes:
        plain = _play(play)
        plain["clocks"] = _clocks(play)
        return _part(plain)

    def legal_moves(self, moves: list[str], *, whole: bool) -> bytes:
        return b'"legalMoves":%b,' % dumps(moves)

    def message(self, parts: bytes) -> bytes:
        return b"{%b}" % parts[:-1]

    def moved(self, game: str, version: int, event: Event, moved: Moved) -> bytes:
        move = Fragment(typed_move(game, moved.text).json())
        inner = {"text": moved.text, "move": move, "turn": moved.turn}
        if moved.remaining is not None:
            inner["remaining"] = duration(moved.remaining)
        if moved.marks is not None:
            inner["notation"] = notation(game, moved.text, moved.marks)
        return dumps(
            {
                "version": version,
                "time": timestamp(event.time),
                "seat": event.seat,
                "entropy": event.entropy,
                "automaticMove": "",
                "moved": inner,
            }
        )

    def event(self, view: event_pb2.Event) -> bytes:
        return to_json(view)

    def log(self, events: list[bytes], resume_token: str) -> bytes:
        return b'"events":[%b],"resumeToken":%b,' % (b",".join(events), dumps(resume_token))

    def update(self, log: bytes, parts: bytes, *, whole: bool, reset: bool) -> bytes:
        values = log, b"match" if whole else b"progress", parts[:-1], b"true" if reset else b"false"
        return b'{%b"%b":{%b},"reset":%b,"heartbeat":false,"messages":[]}' % values

    def brief(self, match: LiveMatch) -> bytes:
        status, version = _STATUSES[match.status], match.version
        return dumps({"id": match.id, "status": status, "version": version, "turn": match.turn})


def _part(plain: dict[str, Any]) -> bytes:
    return dumps(plain)[1:-1] + b","


def _play(play: PlayView) -> dict[str, Any]:
    plain = {
        "version": play.version,
        "turn": play.turn,
        "activeSeats": () if play.active_seat is None else (play.active_seat,),
        "position": play.position,
        "updateTime": timestamp(play.update_time),
        "serverTime": timestamp(play.server_time),
    }
    if play.deadline is not None:
        plain["deadlineTime"] = timestamp(play.deadline)
    if play.state is not None:
        plain["state"] = to_plain(play.state)
    if play.last_move is not None:
        plain["lastMove"] = Fragment(play.last_move.json())
    return plain


def _clocks(play: PlayView) -> list[dict[str, Any]]:
    clocks = [{"remaining": duration(left), "running": False} for left in play.remaining]
    if play.running is not None:
        clock = clocks[play.running.seat]
        clock["running"] = True
        if play.running.delay is not None:
            clock["delay"] = duration(play.running.delay)
    return clocks
