"""The fields of a `Match` and a `MatchProgress`: first what everyone sees, then a viewer's own.

A view is built from what is allowed, never by removing what is not.
"""

import json
from functools import lru_cache
from typing import Any

from boardhall.v1 import match_pb2
from boardhall.v1.match_pb2 import Clock, Match, MatchProgress, PlayedMove
from boardhall.v1.match_service_pb2 import Frame
from boardhall.v1.matchmaking_service_pb2 import Ticket
from boardhall_engines.chance import commitment
from boardhall_server.features.matches.model import clocks
from boardhall_server.features.matches.model.deadlines import next_deadline
from boardhall_server.features.matches.model.match import LiveMatch, Terms
from boardhall_server.features.matches.views.events import write_offer
from boardhall_server.features.matches.views.viewers import APP_KEY, SPECTATOR, WEBHOOK
from boardhall_server.games.converter import HostedGame
from boardhall_server.games.options import write_options
from boardhall_server.games.outcomes import write_outcome
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.times import GameTime, Now, write_time


def public_match(
    match: LiveMatch, now: Now, alive: frozenset[str], *, with_external_ids: bool = False
) -> Match:
    """What every viewer sees. `alive` are the living replicas, for the seats' presence."""
    terms, origin, hosted = match.terms, match.origin, GAMES[match.terms.game]
    view = Match.FromString(_terms_view(terms))
    view.id, view.status, view.rated = origin.id, match.status, match.is_rated
    view.fixed_seats = origin.fixed_seats
    view.no_show = match_pb2.NO_SHOW_FORFEIT if origin.no_show_forfeits else match_pb2.NO_SHOW_ABORT
    view.fairness.seed_hash = commitment(origin.seed).hex()
    write_time(origin.ttl, view.ttl)
    write_time(origin.create_time, view.create_time)
    if origin.first_move_timeout:
        write_time(origin.first_move_timeout, view.first_move_timeout)
    if start_time := match.start_time or origin.scheduled_time:
        write_time(start_time, view.start_time)
    if terms.position and (match.is_over or not hosted.engine.info.has_secrets):
        view.start_position = terms.position
    for offer in match.offers:
        write_offer(offer, view.offers.add())
    if match.outcome is not None:
        write_outcome(match.outcome, view.outcome, match.rating_changes)
        write_time(match.end_time, view.end_time)
        view.rematch_id = match.rematch_id
        view.fairness.seed = origin.seed.hex()
    _write_seats(hosted, match, now, alive, with_external_ids, view)
    _write_public_play(hosted, match, now, view)
    return view


def public_progress(match: LiveMatch, now: Now) -> MatchProgress:
    """What every viewer sees of the fields that play changes."""
    view = MatchProgress()
    if match.terms.allowance:
        add_clock = view.clocks.add
        for seat in range(len(match.seats)):
            _write_clock(match, seat, now.game, add_clock())
    _write_public_play(GAMES[match.terms.game], match, now, view)
    return view


def own_match(match: LiveMatch, viewer: int) -> Match:
    """What this viewer sees beyond `public_match`."""
    view, origin = Match(), match.origin
    if viewer != SPECTATOR and origin.metadata:
        view.metadata.update(origin.metadata)
    if viewer >= 0:
        view.your_seat = viewer
        if match.seats[viewer].status != match_pb2.SEAT_STATUS_INVITED:
            view.invite_code = origin.invite_code
    elif viewer in (APP_KEY, WEBHOOK):
        view.external_id = origin.external_id
        if viewer == APP_KEY and origin.by_app_key:
            view.invite_code = origin.invite_code
    _write_own_play(match, viewer, view)
    return view


def own_progress(match: LiveMatch, viewer: int) -> MatchProgress:
    """What this viewer sees beyond `public_progress`."""
    _write_own_play(match, viewer, view := MatchProgress())
    return view


def write_terms(terms: Terms, into: Match | Ticket) -> None:
    """Leaves out `rated` and the position, since a match does not always show the terms' own."""
    into.game = terms.game
    into.variant = terms.variant
    write_options(terms.game, json.loads(terms.options), into.options)
    into.seat_count = terms.seat_count
    into.visibility = match_pb2.VISIBILITY_PUBLIC if terms.public else match_pb2.VISIBILITY_PRIVATE
    for name in ("initial", "increment", "delay", "per_move"):
        if span := getattr(terms, name):
            write_time(span, getattr(into.time_control, name))


def write_table(
    hosted: HostedGame, state: Any, viewer: int, into: Match | MatchProgress | Frame
) -> None:
    """The board and pieces. The app sees no more of them than a spectator."""
    table = hosted.engine.view(state, viewer if viewer >= 0 else SPECTATOR)
    into.position = hosted.engine.position(table)
    hosted.converter.write_state(table, into.state)


def write_played(hosted: HostedGame, seat: int, text: str, into: PlayedMove) -> None:
    into.seat, into.text = seat, text
    hosted.converter.write_move(text, into.move)


@lru_cache(maxsize=256)
def _terms_view(terms: Terms) -> bytes:
    write_terms(terms, view := Match())
    return view.SerializeToString()


def _write_public_play(
    hosted: HostedGame, match: LiveMatch, now: Now, into: Match | MatchProgress
) -> None:
    into.version, into.turn = match.version, match.turn
    if match.is_active:
        into.active_seats.append(match.to_act)
    if match.state is not None and not hosted.engine.info.has_secrets:
        write_table(hosted, match.state, SPECTATOR, into)
    if match.last_move:
        write_played(hosted, match.last_mover, match.last_move, into.last_move)
    write_time(match.update_time, into.update_time)
    write_time(now.wall, into.server_time)
    if (deadline := next_deadline(match, now)) is not None:
        write_time(deadline, into.deadline_time)


def _write_own_play(match: LiveMatch, viewer: int, into: Match | MatchProgress) -> None:
    hosted = GAMES[match.terms.game]
    if match.state is not None and hosted.engine.info.has_secrets:
        write_table(hosted, match.state, viewer, into)
    if viewer == match.to_act and match.is_active:
        into.legal_moves.extend(hosted.engine.legal_moves(match.state))


def _write_seats(
    hosted: HostedGame,
    match: LiveMatch,
    now: Now,
    alive: frozenset[str],
    with_external_ids: bool,
    into: Match,
) -> None:
    sides = hosted.engine.info.variant(match.terms.variant).sides
    is_timed, add_seat = match.terms.allowance > 0, into.seats.add
    for index, seat in enumerate(match.seats):
        view = add_seat()
        view.index, view.side, view.status = index, sides[index], seat.status
        if is_timed:
            _write_clock(match, index, now.game, view.clock)
        if seat.status == match_pb2.SEAT_STATUS_OPEN:
            continue
        player = view.player
        player.id, player.display_name = seat.player, seat.display_name
        if with_external_ids:
            player.external_id = seat.external_id
        view.bot_level, view.auto_roll = seat.bot_level, seat.auto_roll
        view.present = seat.bot_level > 0 or not alive.isdisjoint(seat.present_on)


def _write_clock(match: LiveMatch, seat: int, now: GameTime, into: Clock) -> None:
    write_time(clocks.remaining(match, seat, now), into.remaining)
    if clocks.is_running(match, seat):
        into.running = True
        if match.terms.delay:
            write_time(clocks.delay_left(match, now), into.delay)
