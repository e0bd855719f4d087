"""A match to and from its stored `MatchRecord`."""

import json
import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final

from google.protobuf.message import Message
from google.protobuf.unknown_fields import UnknownFieldSet

from boardhall.v1.game_pb2 import GameOptions
from boardhall.v1.match_pb2 import SEAT_STATUS_OUT
from boardhall_engines import EndReason, Outcome, RulesError, Standing
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model.match import (
    LiveMatch,
    Offer,
    OfferTally,
    Origin,
    RatingBasis,
    Refund,
    Rulings,
    Seat,
    SeatStrength,
    Terms,
    with_item,
)
from boardhall_server.features.matches.model.steady import Steady
from boardhall_server.features.matches.store import record_pb2 as stored
from boardhall_server.games.options import write_options
from boardhall_server.games.outcomes import read_reason, reason_number
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.times import GameTime
from boardhall_server.runtime.wire import sized, tags, varint
from boardhall_server.storage.stamps import damaged

_RECORD: Final = tags(stored.MatchRecord)
_SEAT: Final = tags(stored.SeatRecord)
_REFUND: Final = tags(stored.RefundRecord)
_KNOWN_REASONS: Final = {reason.value: reason for reason in EndReason}


def encode_match(match: LiveMatch, steady: Steady, settings: bytes) -> bytes:
    """A serialised `MatchRecord`. `settings` is what `encode_settings` gives for it.

    Serialised messages merge when they are joined, so its parts read back as one record.
    """
    if steady.record is None:
        steady.record = _encode_steady(steady.match), [*map(_encode_seat, steady.match.seats)]
    rest, seats = steady.record
    parts = [
        settings, rest,
        _RECORD.version, varint(match.version),
        _RECORD.turn, varint(match.turn),
        _RECORD.pool, sized(match.pool),
        _RECORD.to_act, varint(match.to_act),
        _RECORD.turn_began, varint(match.turn_began),
        _RECORD.last_move, sized(match.last_move.encode()),
        _RECORD.last_mover, varint(match.last_mover),
        _RECORD.update_time, varint(match.update_time),
    ]  # fmt: skip
    if match.last_marks is not None:
        parts += _RECORD.last_marks, varint(match.last_marks)
        parts += _RECORD.marked_turn, varint(match.turn)
    if match.lag_quotas:
        parts += _RECORD.lag_quotas, sized(b"".join([varint(each) for each in match.lag_quotas]))
    for until, span in match.refunds:
        refund = _REFUND.until, varint(until), _REFUND.span, varint(span)
        parts += _RECORD.refunds, sized(b"".join(refund))
    if match.state is not None:
        parts += _RECORD.state, sized(GAMES[match.terms.game].engine.encode(match.state))
    for seat, remaining, has_moved in zip(seats, match.remaining, match.has_moved, strict=True):
        clock = _SEAT.remaining, varint(remaining), _SEAT.has_moved, varint(has_moved)
        parts += _RECORD.seats, sized(seat + b"".join(clock))
    return b"".join(parts)


def encode_settings(match: LiveMatch, earlier: bytes = b"") -> bytes:
    """A serialised `MatchRecord` that has only the terms and the origin.

    It keeps the fields of a later release from `earlier`, the settings that it replaces.
    """
    fields: dict[str, Any] = match.origin._asdict() | {"metadata": dict(match.origin.metadata)}
    origin = stored.Origin(**fields)
    record = stored.MatchRecord(terms=terms_record(match.terms), origin=origin)
    if earlier:
        old = stored.MatchRecord.FromString(earlier)
        record.terms.MergeFromString(_unknown_fields(old.terms))
        record.origin.MergeFromString(_unknown_fields(old.origin))
    return record.SerializeToString()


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
        last_marks=record.last_marks if 0 < record.marked_turn == record.turn else None,
        lag_quotas=tuple(record.lag_quotas[:]),
        refunds=tuple([Refund(each.until, each.span) for each in record.refunds[:]]),
        status=record.status,
        start_time=record.start_time,
        end_time=record.end_time,
        offers=tuple(map(read_offer, record.offers[:])),
        offer_count=record.offer_count,
        takeback_count=record.takeback_count,
        rematch_agreed=record.rematch_agreed,
        rematch_id=record.rematch_id,
        unplayed=record.unplayed,
        awaited_until=record.awaited_until,
        unknown_fields=_unknown_fields(record),
    )
    if len(match.seats) != terms.seat_count or not (match.update_time and origin.id):
        raise damaged()  # it was cut short between two fields
    check_terms(terms)
    try:
        engine = GAMES[terms.game].engine
        if state := record.state:
            match.state = engine.decode(state)
        if record.HasField("outcome"):
            match.outcome = read_outcome(record.outcome)
            match.rating_changes = _read_rating_changes(record.outcome.standings[:])
            if record.HasField("rating_basis"):
                match.rating_basis = _read_rating_basis(record.rating_basis, match.end_time)
        if record.HasField("rulings"):
            match.rulings = _read_rulings(record.rulings)
        for index, seat in enumerate(match.seats):
            if seat.status == SEAT_STATUS_OUT and seat.out_reason is None:
                seat = seat._replace(out_reason=_unstored_out_reason(match, index))
                match.seats = with_item(match.seats, index, seat)
    except (KeyError, ValueError) as error:
        problem = "the match has a state or outcome that this server is too old to read"
        raise ApiError("FORMAT_UNKNOWN", problem) from error
    except (IndexError, struct.error) as error:
        raise damaged() from error
    return match


@lru_cache(maxsize=256)
def check_terms(terms: Terms) -> None:
    """Refuse stored terms that this release cannot show or play."""
    try:
        options = json.loads(terms.options)
    except ValueError as error:
        raise damaged() from error
    try:
        GAMES[terms.game].engine.info.variant(terms.variant)
        write_options(terms.game, options, GameOptions())
    except (AttributeError, KeyError, RulesError, TypeError, ValueError) as error:
        problem = "the record has a game, variant or option that this server is too old to read"
        raise ApiError("FORMAT_UNKNOWN", problem) from error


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


def _unstored_out_reason(match: LiveMatch, seat: int) -> EndReason | None:
    """For a forfeit that 0.1.0 wrote. If the engine does not know it, it ended the match."""
    reason = GAMES[match.terms.game].engine.forfeit_reason(match.state, seat)
    return match.outcome.reason if reason is None and match.outcome else reason


def _read_rating_changes(standings: Sequence[stored.StandingRecord]) -> tuple[int | None, ...]:
    changes = tuple(optional(standing, "rating_change") for standing in standings)
    return changes if any(change is not None for change in changes) else ()


def _read_rating_basis(record: stored.RatingBasisRecord, end_time: int) -> RatingBasis:
    seats = [SeatStrength(s.mean, s.deviation, s.match_count, s.is_new) for s in record.seats]
    return RatingBasis(tuple(seats), record.speed, end_time + record.delay)


def _write_rating_basis(basis: RatingBasis, end_time: int, into: stored.RatingBasisRecord) -> None:
    into.speed, into.delay = basis.speed, basis.time - end_time
    for seat in basis.seats:
        into.seats.add(**seat._asdict())


def _read_rulings(record: stored.RulingsRecord) -> Rulings:
    standings = record.first_standings[:]
    ranks, changes = tuple([each.rank for each in standings]), _read_rating_changes(standings)
    count, time = record.overrule_count, record.overrule_time
    return Rulings(record.change_count, record.note, count, ranks, changes, time)


def _write_rulings(rulings: Rulings, into: stored.RulingsRecord) -> None:
    into.change_count, into.note = rulings.change_count, rulings.note
    into.overrule_count, into.overrule_time = rulings.overrule_count, rulings.overrule_time
    changes = rulings.first_rating_changes
    for seat, rank in enumerate(rulings.first_ranks):
        into.first_standings.add(rank=rank, rating_change=changes[seat] if changes else None)


def _encode_steady(match: LiveMatch) -> bytes:
    record = stored.MatchRecord(
        status=match.status,
        start_time=match.start_time,
        offers=map(offer_record, match.offers),
        offer_count=match.offer_count,
        takeback_count=match.takeback_count,
        rematch_agreed=match.rematch_agreed,
        rematch_id=match.rematch_id,
        unplayed=match.unplayed,
        awaited_until=match.awaited_until,
    )
    if match.outcome is not None:
        record.end_time = match.end_time
        record.outcome.CopyFrom(outcome_record(match.outcome, match.rating_changes))
    if match.rating_basis is not None:
        _write_rating_basis(match.rating_basis, match.end_time, record.rating_basis)
    if match.rulings is not None:
        _write_rulings(match.rulings, record.rulings)
    return record.SerializeToString() + match.unknown_fields


def _encode_seat(seat: Seat) -> bytes:
    record = stored.SeatRecord()
    record.status = seat.status
    record.player = seat.player
    record.display_name = seat.display_name
    record.external_id = seat.external_id
    record.bot_level = seat.bot_level
    record.auto_roll = seat.auto_roll
    record.change_count = seat.change_count
    record.bot_account = seat.bot_account
    if seat.rating is not None:
        record.rating = seat.rating
    if seat.rating_after is not None:
        record.rating_after = seat.rating_after
    if seat.out_reason is not None:
        record.out_reason = reason_number(seat.out_reason)
    record.present_on.extend(seat.present_on)
    if seat.unseen or seat.gone_time:
        record.unseen = seat.unseen
        record.gone_time, record.gone_version = seat.gone_time, seat.gone_version
    for kind, unaccepted, last_turn in seat.offer_tallies:
        tally = record.offer_tallies[kind]
        tally.count, tally.last_turn = unaccepted, last_turn
    return record.SerializeToString() + seat.unknown_fields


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
        record.unseen,
        record.gone_time,
        record.gone_version,
        tuple([OfferTally(k, tallies[k].count, tallies[k].last_turn) for k in sorted(tallies)]),
        record.change_count,
        record.bot_account,
        optional(record, "rating"),
        optional(record, "rating_after"),
        _KNOWN_REASONS.get(record.out_reason),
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
