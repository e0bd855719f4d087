"""What is to be played, as matches and tickets both ask for it and both show it."""

import json
from functools import lru_cache
from typing import Any

from boardhall.v1 import match_pb2
from boardhall.v1.game_pb2 import GameOptions
from boardhall.v1.match_pb2 import Match, TimeControl
from boardhall.v1.match_service_pb2 import CreateMatchRequest
from boardhall.v1.matchmaking_service_pb2 import CreateTicketRequest, Ticket
from boardhall_engines import EndReason, Game, IllegalMoveError, InvalidPositionError, Setup
from boardhall_server.errors import invalid_field
from boardhall_server.features.matches.store.record_pb2 import Terms
from boardhall_server.games.options import read_setup, write_options
from boardhall_server.games.registry import find_game
from boardhall_server.runtime.times import DAY, HOUR, read_span, write_time

_SHORTEST_CLOCK = 100
_VISIBILITIES = frozenset(match_pb2.Visibility.values())


def read_terms(
    request: CreateMatchRequest | CreateTicketRequest, seat_count: int = 0, position: str = ""
) -> Terms:
    """`seat_count` stands in for the request's, if that is left out."""
    if not request.game:
        raise invalid_field("game", "it is required")
    options, seat_count = request.options.SerializeToString(), request.seat_count or seat_count
    checked = _game_terms(request.game, request.variant, options, seat_count, position)
    terms = Terms.FromString(checked)
    if request.rated and terms.position:
        raise invalid_field("rated", "a match from a set-up position cannot be rated")
    if request.visibility not in _VISIBILITIES:
        raise invalid_field("visibility", f"{request.visibility} is no visibility")
    terms.rated = request.rated
    terms.public = request.visibility == match_pb2.VISIBILITY_PUBLIC
    if request.HasField("time_control"):
        _read_time_control(request.time_control, terms)
    return terms


def write_terms(terms: Terms, into: Match | Ticket) -> None:
    """All but `rated` and the position, which a match may show otherwise."""
    into.game = terms.game
    into.variant = terms.variant
    write_options(terms.game, json.loads(terms.options), into.options)
    into.seat_count = terms.seat_count
    into.visibility = match_pb2.VISIBILITY_PUBLIC if terms.public else match_pb2.VISIBILITY_PRIVATE
    for name in ("initial", "increment", "delay", "per_move"):
        if span := getattr(terms, name):
            write_time(span, getattr(into.time_control, name))


@lru_cache(maxsize=128)
def _game_terms(game: str, variant: str, options: bytes, seat_count: int, position: str) -> bytes:
    """The part of the terms that an engine checks, serialised."""
    hosted = find_game(game)
    setup = read_setup(hosted, variant, GameOptions.FromString(options), seat_count, position)
    _require_playable(hosted.engine, setup)
    return Terms(
        game=game,
        variant=setup.variant,
        options=json.dumps(setup.options, sort_keys=True, separators=(",", ":")),
        seat_count=setup.seat_count,
        position=setup.position,
    ).SerializeToString()


def _require_playable(engine: Game[Any, Any], setup: Setup) -> None:
    start = engine.start(setup, None)
    if start.outcome is not None:
        raise InvalidPositionError("the game is already over in this position")
    for seat in range(setup.seat_count if setup.position else 0):
        try:
            engine.forfeit(start.state, seat, EndReason.RESIGNATION, None)
        except IllegalMoveError:
            raise InvalidPositionError(f"seat {seat} is already out in this position") from None


def _read_time_control(control: TimeControl, terms: Terms) -> None:
    terms.increment = read_span("timeControl.increment", control.increment, 0, HOUR)
    terms.delay = read_span("timeControl.delay", control.delay, 0, HOUR)
    if control.HasField("initial"):
        terms.initial = read_span("timeControl.initial", control.initial, _SHORTEST_CLOCK, DAY)
    if control.HasField("per_move"):
        terms.per_move = read_span(
            "timeControl.perMove", control.per_move, _SHORTEST_CLOCK, 30 * DAY
        )
    bonuses = bool(terms.increment) + bool(terms.delay)
    if bonuses > bool(terms.initial) or (terms.initial and terms.per_move):
        raise invalid_field(
            "timeControl", "give initial with at most one of increment and delay, or perMove alone"
        )
