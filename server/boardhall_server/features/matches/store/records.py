"""A match to and from its stored `MatchRecord`."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.message import Message
from google.protobuf.unknown_fields import UnknownFieldSet

from boardhall_engines import EndReason, Outcome, Standing
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model.match import (
    LiveMatch,
    Offer,
    OfferTally,
    Origin,
    Seat,
    Terms,
)
from boardhall_server.features.matches.store import record_pb2 as stored
from boardhall_server.games.outcomes import read_reason, reason_number
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.times import GameTime


def encode_match(match: LiveMatch, settings: bytes) -> bytes:
    """A serialised `MatchRecord`. `settings` is what `encode_settings` gives for it.

    Serialised messages merge when they are joined, so the two halves read back as one record.
    """
    record = stored.MatchRecord()
    record.status = match.status
    record.version = match.version
    record.turn = match.turn
    record.pool = match.pool
    record.to_act = match.to_act
    record.turn_began = match.turn_began
    record.last_move = match.last_move
    record.last_mover = match.last_mover
    record.update_time = match.update_time
    record.start_time = match.start_time
    record.offer_count = match.offer_count
    record.takeback_count = match.takeback_count
    record.rematch_agreed = match.rematch_agreed
    record.rematch_id = match.rematch_id
    if match.state is not None:
        record.state = GAMES[match.terms.game].engine.encode(match.state)
    add_seat = record.seats.add
    for index, seat in enumerate(match.seats):
        seat_record = add_seat()
        _write_seat(seat, seat_record)
        seat_record.remaining = match.remaining[index]
        seat_record.has_moved = match.has_moved[index]
    if match.offers:
        record.offers.extend(map(offer_record, match.offers))
    if match.outcome is not None:
        record.end_time = match.end_time
        record.outcome.CopyFrom(outcome_record(match.outcome, match.rating_changes))
    return settings + record.SerializeToString() + match.unknown_fields


def encode_settings(match: LiveMatch) -> bytes:
    """A serialised `MatchRecord` that has only the terms and the origin."""
    fields: dict[str, Any] = match.origin._asdict() | {"metadata": dict(match.origin.metadata)}
    origin = stored.Origin(**fields)
    return stored.MatchRecord(terms=terms_record(match.terms), origin=origin).SerializeToString()


def read_match(record: stored.MatchRecord, terms: Terms, origin: Origin) -> LiveMatch:
    seats = record.seats[:]
    match = LiveMatch(
        terms,
        origin,
        seats=tuple([_read_seat(seat) for seat in seats]),
        remaining=tuple([seat.remaining for seat in seats]),
        has_moved=tuple([seat.has_moved for seat in seats]),
        update_time=record.update_time,
        version=record.version,
        turn=record.turn,
        pool=record.pool,
        to_act=record.to_act,
        turn_began=GameTime(record.turn_began),
        last_move=record.last_move,
        last_mover=record.last_mover,
        status=record.status,
        start_time=record.start_time,
        end_time=record.end_time,
        offers=tuple(map(read_offer, record.offers[:])),
        offer_count=record.offer_count,
        takeback_count=record.takeback_count,
        rematch_agreed=record.rematch_agreed,
        rematch_id=record.rematch_id,
        unknown_fields=_unknown_fields(record),
    )
    try:
        engine = GAMES[terms.game].engine
        if state := record.state:
            match.state = engine.decode(state)
        if record.HasField("outcome"):
            match.outcome = read_outcome(record.outcome)
            match.rating_changes = _read_rating_changes(record.outcome)
    except (KeyError, ValueError) as error:
        problem = "the match has a game, state or outcome that this server is too old to read"
        raise ApiError("FORMAT_UNKNOWN", problem) from error
    return match


def terms_record(terms: Terms) -> stored.Terms:
    return stored.Terms(**terms._asdict())


def read_terms(record: stored.Terms) -> Terms:
    return Terms._make([getattr(record, name) for name in Terms._fields])


def read_origin(record: stored.Origin) -> Origin:
    origin = Origin._make([getattr(record, name) for name in Origin._fields])
    return origin._replace(metadata=tuple(sorted(record.metadata.items())))


def offer_record(offer: Offer) -> stored.OfferRecord:
    return stored.OfferRecord(**offer._asdict())


def read_offer(record: stored.OfferRecord) -> Offer:
    return Offer(record.id, record.kind, record.seat, tuple(record.accepted_by), record.lapse_time)


def outcome_record(
    outcome: Outcome, rating_changes: Sequence[int | None] = ()
) -> stored.OutcomeRecord:
    record = stored.OutcomeRecord(reason=reason_number(outcome.reason))
    for seat, standing in enumerate(outcome.standings):
        record.standings.add(
            rank=standing.rank,
            score=standing.score,
            reason=reason_number(standing.reason),
            rating_change=rating_changes[seat] if rating_changes else None,
        )
    return record


def read_outcome(record: stored.OutcomeRecord) -> Outcome:
    standings = [
        Standing(each.rank, optional(each, "score"), read_reason(each.reason))
        for each in record.standings
    ]
    return Outcome(EndReason(record.reason), tuple(standings))


def optional(message: Any, field: str) -> int | None:
    """The value of an `optional` number field, or None if it is not set."""
    return getattr(message, field) if message.HasField(field) else None


def _read_rating_changes(record: stored.OutcomeRecord) -> tuple[int | None, ...]:
    changes = tuple(optional(standing, "rating_change") for standing in record.standings)
    return changes if any(change is not None for change in changes) else ()


def _write_seat(seat: Seat, record: stored.SeatRecord) -> None:
    record.status = seat.status
    record.player = seat.player
    record.display_name = seat.display_name
    record.external_id = seat.external_id
    record.bot_level = seat.bot_level
    record.auto_roll = seat.auto_roll
    record.change_count = seat.change_count
    record.present_on.extend(seat.present_on)
    for kind, unaccepted, last_turn in seat.offer_tallies:
        tally = record.offer_tallies[kind]
        tally.count, tally.last_turn = unaccepted, last_turn
    if seat.unknown_fields:
        record.MergeFromString(seat.unknown_fields)


def _read_seat(record: stored.SeatRecord) -> Seat:
    tallies = record.offer_tallies
    return Seat(
        record.status,
        record.player,
        record.display_name,
        record.external_id,
        record.bot_level,
        record.auto_roll,
        tuple(record.present_on[:]),
        tuple([OfferTally(k, tallies[k].count, tallies[k].last_turn) for k in sorted(tallies)]),
        record.change_count,
        _unknown_fields(record),
    )


def _unknown_fields(message: Message) -> bytes:
    """The fields that a later release added. They must survive a rolling upgrade."""
    if not UnknownFieldSet(message):
        return b""
    rest = type(message).FromString(message.SerializeToString())
    for field, _ in rest.ListFields():
        rest.ClearField(field.name)
    return rest.SerializeToString()
