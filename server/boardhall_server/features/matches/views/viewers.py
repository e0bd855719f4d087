"""Who is looking at a match. A viewer is a seat's number, or one of the constants here."""

from typing import Final

from boardhall.v1.match_pb2 import SEAT_STATUS_INVITED
from boardhall_engines import REFEREE, SPECTATOR
from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.rpc import Caller

APP_KEY: Final = -3
WEBHOOK: Final = -4

__all__ = ["APP_KEY", "REFEREE", "SPECTATOR", "WEBHOOK"]


def viewer_of(match: LiveMatch, caller: Caller) -> int:
    """This does not check that the caller may see the match: `require_viewer` does."""
    if not caller.player:
        return APP_KEY
    seat = match.seat_of(caller.player)
    return SPECTATOR if seat is None else seat


def require_viewer(match: LiveMatch, caller: Caller) -> int:
    viewer = viewer_of(match, caller)
    if viewer == SPECTATOR and not match.terms.public:
        raise match_not_found(match.id)
    return viewer


def require_seat(match: LiveMatch, caller: Caller, *, or_invited: bool = False) -> int:
    seat = require_viewer(match, caller)
    if seat < 0 or (match.seats[seat].status == SEAT_STATUS_INVITED and not or_invited):
        raise ApiError("NOT_A_SEAT", "you have no seat in this match")
    return seat


def sees_secrets(match: LiveMatch, viewer: int) -> bool:
    """Whether the viewer is shown anything that the other seats must not know."""
    return viewer >= 0 and GAMES[match.terms.game].engine.info.has_secrets and not match.is_over


def match_not_found(match_id: str) -> ApiError:
    return ApiError("MATCH_NOT_FOUND", f"there is no match {quoted(match_id)}")
