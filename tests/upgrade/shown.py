"""What a client is shown, as plain values that can be compared between two versions."""

import copy
import time

from google.protobuf.duration_pb2 import Duration
from google.protobuf.json_format import MessageToDict, Parse
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, Match
from boardhall.v1.match_service_pb2 import MatchExport
from boardhall.v1.matchmaking_service_pb2 import Ticket

_GAMES_WITH_FILES = ("chess", "draughts", "backgammon")
_HALF_AN_HOUR = 1800


def whole_match(client, match_id):
    """All that this client can read of a match."""
    match = client.get_match(match_id)
    export = Parse(client.export_match(match_id, "json").record, MatchExport())
    read = {
        "match": match,
        "events": client.list_events(match_id),
        "frames": client.list_frames(match_id),
        "json": client.sdk.ask("known_part", export),
    }
    if match.status == MATCH_STATUS_ACTIVE:
        read["legal moves"] = client.list_legal_moves(match_id)
    if match.position and match.game in _GAMES_WITH_FILES:
        read["file"] = client.export_match(match_id)
    return read


def exactly(value):
    """Every field, less what depends on the moment of reading."""
    return _by_path(value, _stop_time)


def roughly(value):
    """Every field, with times to the nearest half hour: for calls that two servers each answer."""
    return _by_path(value, _round_time)


def _by_path(value, adjust, path=""):
    """One entry for each field, such as `/seats/0/side`, so that a failure names the field."""
    if isinstance(value, Message):
        _adjust_all(message := copy.deepcopy(value), adjust)
        value = MessageToDict(message)
    if not (value and isinstance(value, dict | list)):
        return {path: value}
    fields = {}
    for name, part in value.items() if isinstance(value, dict) else enumerate(value):
        fields |= _by_path(part, adjust, f"{path}/{name}")
    return fields


def _adjust_all(message, adjust):
    adjust(message)
    for field, value in message.ListFields():
        for part in value if field.is_repeated else [value]:
            if isinstance(part, Message):
                _adjust_all(part, adjust)


def _stop_time(message):
    if isinstance(message, Ticket) and message.HasField("expire_time"):
        message.expire_time.Clear()
    if not isinstance(message, Match):
        return
    # A running clock and the time to the deadline fall together, so their difference stays. It is
    # rounded, because a replica whose time is a little behind shows a clock that has not started.
    to_deadline = message.deadline_time.ToMilliseconds() - message.server_time.ToMilliseconds()
    for clock in (seat.clock for seat in message.seats if seat.clock.running):
        left = clock.remaining.ToMilliseconds() + clock.delay.ToMilliseconds()
        clock.remaining.FromSeconds(round((left - to_deadline) / 1000))
        clock.ClearField("delay")
    # An outage moves the deadline. `Clear` leaves the field present, so its presence is compared.
    for name in ("server_time", "deadline_time"):
        if message.HasField(name):
            getattr(message, name).Clear()


def _round_time(message):
    if isinstance(message, Duration | Timestamp):
        seconds = message.seconds - (time.time() if isinstance(message, Timestamp) else 0)
        message.FromSeconds(round(seconds / _HALF_AN_HOUR) * _HALF_AN_HOUR)
