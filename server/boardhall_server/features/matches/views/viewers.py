"""Who is looking at a match. A viewer is a seat's number or one of the constants here."""

from boardhall.v1.match_pb2 import SEAT_STATUS_INVITED
from boardhall_engines import REFEREE, SPECTATOR
from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.store.snapshot import MatchSnapshot
from boardhall_server.runtime.rpc import Caller

APP_KEY = -3
WEBHOOK = -4

__all__ = ["APP_KEY", "REFEREE", "SPECTATOR", "WEBHOOK"]


def viewer_of(table: MatchSnapshot, caller: Caller) -> int:
    """For a caller who may see the match."""
    if not caller.player:
        return APP_KEY
    players = table.lineup.players
    return players.index(caller.player) if caller.player in players else SPECTATOR


def require_viewer(table: MatchSnapshot, caller: Caller) -> int:
    viewer = viewer_of(table, caller)
    if viewer == SPECTATOR and not table.settled.public:
        raise match_not_found(table.settled.id)
    return viewer


def require_seat(table: MatchSnapshot, caller: Caller, *, or_invited: bool = False) -> int:
    seat = require_viewer(table, caller)
    if seat < 0 or (table.lineup.statuses[seat] == SEAT_STATUS_INVITED and not or_invited):
        raise ApiError("NOT_A_SEAT", "you have no seat in this match")
    return seat


def match_not_found(match_id: str) -> ApiError:
    return ApiError("MATCH_NOT_FOUND", f"there is no match {quoted(match_id)}")
