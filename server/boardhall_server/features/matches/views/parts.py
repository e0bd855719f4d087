"""The fields of a `Match`, in parts by who may see them and by how often they change."""

from functools import lru_cache
from typing import Any

from boardhall.v1 import match_pb2
from boardhall.v1.match_pb2 import Match, PlayedMove
from boardhall.v1.match_service_pb2 import Frame
from boardhall_engines.chance import commitment
from boardhall_server.features.matches.model import clocks
from boardhall_server.features.matches.model.draft import is_rated
from boardhall_server.features.matches.service.terms import write_terms
from boardhall_server.features.matches.store.record_pb2 import MatchRecord, Terms
from boardhall_server.features.matches.store.snapshot import MatchSnapshot
from boardhall_server.features.matches.views.events import write_offer, write_outcome
from boardhall_server.features.matches.views.viewers import SPECTATOR
from boardhall_server.games.converter import HostedGame
from boardhall_server.games.moves import typed_move
from boardhall_server.runtime.rendering import Part
from boardhall_server.runtime.times import Now, write_time


def public(
    table: MatchSnapshot, now: Now, alive: frozenset[str], *, external_ids: bool = False
) -> list[Part]:
    """What a spectator sees, except for a table that has secrets."""
    record, settled, lineup = table.record, table.settled, table.lineup
    if not settled.parts:
        settled.parts = [_terms(record.terms.SerializeToString()), _origin(record)]
    if lineup.seen_alive is not alive:
        lineup.seen_alive, lineup.parts = alive, [_standing(table), _seats(table, alive)]
    standing, seats = lineup.parts
    if external_ids:
        seats = _seats(table, alive, external_ids=True)
    active_seat = table.to_act if lineup.active else None
    turn = _turn(settled.game, record.last_mover, record.last_move, active_seat)
    parts = [*settled.parts, standing, turn, _times(record.update_time, now.wall)]

    match = Match()
    match.version = record.version
    match.turn = record.turn
    if (deadline := table.deadline(now)) is not None:
        write_time(deadline, match.deadline_time)
    if lineup.started and not settled.has_secrets:
        write_table(table.hosted, table.state, SPECTATOR, match)
    if settled.timed:
        match.MergeFromString(seats.binary)
        _write_clocks(record, now.game, match)
    else:
        parts.append(seats)
    parts.append(Part(match))
    return parts


def table_as_seen(table: MatchSnapshot, viewer: int) -> Part:
    write_table(table.hosted, table.state, viewer, match := Match())
    return Part(match)


def for_seat(table: MatchSnapshot, seat: int, *, with_invite_code: bool) -> Part:
    known = table.settled.parts_for_seats
    part = known.get(key := (seat, with_invite_code))
    if part is None:
        match = _for_insider(table, with_invite_code)
        match.your_seat = seat
        known[key] = part = Part(match)
    return part


def for_app(table: MatchSnapshot, *, with_invite_code: bool) -> Part:
    """The app has the code only of a match that it created."""
    origin = table.record.origin
    match = _for_insider(table, with_invite_code and origin.by_app_key)
    match.external_id = origin.external_id
    return Part(match)


def legal_moves(table: MatchSnapshot) -> Part:
    return Part(Match(legal_moves=table.hosted.engine.legal_moves(table.state)))


def write_table(hosted: HostedGame, state: Any, viewer: int, into: Match | Frame) -> None:
    view = hosted.engine.view(state, max(viewer, SPECTATOR))
    into.position = hosted.engine.position(view)
    hosted.converter.write_state(view, into.state)


def write_played(game: str, seat: int, text: str, into: PlayedMove) -> None:
    into.seat, into.text = seat, text
    into.move.CopyFrom(typed_move(game, text))


def _for_insider(table: MatchSnapshot, with_invite_code: bool) -> Match:
    match, origin = Match(), table.record.origin
    if metadata := origin.metadata:
        match.metadata.update(metadata)
    if with_invite_code:
        match.invite_code = origin.invite_code
    return match


@lru_cache(maxsize=256)
def _terms(serialised: bytes) -> Part:
    write_terms(Terms.FromString(serialised), match := Match())
    return Part(match)


def _origin(record: MatchRecord) -> Part:
    match, origin = Match(), record.origin
    match.id, match.fixed_seats = origin.id, origin.fixed_seats
    forfeits = origin.no_show_forfeits
    match.no_show = match_pb2.NO_SHOW_FORFEIT if forfeits else match_pb2.NO_SHOW_ABORT
    write_time(origin.ttl, match.ttl)
    write_time(origin.create_time, match.create_time)
    if origin.first_move_timeout:
        write_time(origin.first_move_timeout, match.first_move_timeout)
    return Part(match)


def _standing(table: MatchSnapshot) -> Part:
    record, settled, over = table.record, table.settled, table.lineup.over
    match = Match()
    match.status, match.rated = record.status, is_rated(record)
    fairness = match.fairness
    fairness.seed_hash = commitment(settled.seed).hex()
    if start_time := record.start_time or record.origin.scheduled_time:
        write_time(start_time, match.start_time)
    for offer in record.offers[:]:
        write_offer(offer, match.offers.add())
    if over or not settled.has_secrets:
        match.start_position = record.terms.position
    if over:
        write_outcome(record.outcome, match.outcome)
        write_time(record.end_time, match.end_time)
        match.rematch_id = record.rematch_id
        fairness.seed = settled.seed.hex()
    return Part(match)


def _seats(table: MatchSnapshot, alive: frozenset[str], *, external_ids: bool = False) -> Part:
    match, lineup = Match(), table.lineup
    seats = match.seats
    for index, stored in enumerate(table.record.seats[:]):
        seat = seats.add()
        seat.index, seat.side, seat.status = index, table.settled.sides[index], stored.status
        if seat.status == match_pb2.SEAT_STATUS_OPEN:
            continue
        player = seat.player
        player.id, player.display_name = lineup.players[index], stored.display_name
        if external_ids:
            player.external_id = stored.external_id
        seat.bot_level, seat.auto_roll = lineup.bots[index], stored.auto_roll
        seat.present = lineup.bots[index] > 0 or not alive.isdisjoint(lineup.present_on[index])
    return Part(match)


@lru_cache(maxsize=16384)
def _turn(game: str, last_mover: int, last_move: str, active_seat: int | None) -> Part:
    match = Match()
    if last_move:
        write_played(game, last_mover, last_move, match.last_move)
    if active_seat is not None:
        match.active_seats.append(active_seat)
    return Part(match)


@lru_cache(maxsize=64)
def _times(update_time: int, server_time: int) -> Part:
    """A busy replica commits several moves in one millisecond."""
    match = Match()
    write_time(update_time, match.update_time)
    write_time(server_time, match.server_time)
    return Part(match)


def _write_clocks(record: MatchRecord, now: int, match: Match) -> None:
    for index, seat in enumerate(match.seats[:]):
        clock = seat.clock
        write_time(clocks.remaining(record, index, now), clock.remaining)
        if clocks.is_running(record, index):
            clock.running = True
            if record.terms.delay:
                write_time(clocks.delay_left(record, now), clock.delay)
