"""An event to and from its stored `EventRecord`."""

from collections.abc import Iterable, Sequence
from typing import Final

from google.protobuf.message import DecodeError

from boardhall_engines import EndReason
from boardhall_engines.happenings import (
    DrewTile,
    Hands,
    Passed,
    Rolled,
    RoundEnded,
    RoundStarted,
    Tile,
)
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model.events import (
    Event,
    EventKind,
    Finished,
    Moved,
    OfferChanged,
    Overruled,
    Rescheduled,
    SeatChanged,
    Started,
    TakenBack,
    TimeAdded,
)
from boardhall_server.features.matches.store import records
from boardhall_server.features.matches.store.record_pb2 import EventRecord
from boardhall_server.games.outcomes import read_reason, reason_number
from boardhall_server.runtime.times import LATEST_TIME
from boardhall_server.runtime.wire import sized, tags, varint
from boardhall_server.storage.stamps import damaged

_EVENT: Final = tags(EventRecord)
_MOVED: Final = tags(EventRecord.Moved)


def encode_event(event: Event) -> bytes:
    if type(event.kind) is Moved and not (event.automatic_move or event.claimed):
        return _encode_move(event, event.kind)
    record = EventRecord()
    record.time = event.time
    if event.seat is not None:
        record.seat = event.seat
    if event.entropy or event.automatic_move or event.claimed:
        record.entropy = event.entropy
        record.automatic_move = event.automatic_move
        record.claimed = event.claimed
    _write_kind(event.kind, record)
    return record.SerializeToString()


def decode_events(encoded: Iterable[bytes]) -> list[Event]:
    try:
        return [_read_event(record) for record in map(EventRecord.FromString, encoded)]
    except DecodeError as error:
        raise damaged() from error
    except ValueError as error:
        problem = "the log has an event that this server is too old to read"
        raise ApiError("FORMAT_UNKNOWN", problem) from error


def decode_whole_log(encoded: Sequence[bytes], version: int) -> list[Event]:
    if len(encoded) != version:
        problem = f"the match has version {version}, but its log has {len(encoded)} events"
        raise ApiError("RECORD_DAMAGED", problem)
    return decode_events(encoded)


def _read_event(record: EventRecord) -> Event:
    time = record.time
    if not 0 < time < LATEST_TIME:
        raise damaged()
    return Event(
        time,
        records.optional(record, "seat"),
        _read_kind(record),
        record.entropy,
        record.automatic_move,
        record.claimed,
    )


def _encode_move(event: Event, moved: Moved) -> bytes:
    """Nearly every event is a plain move, so that is written directly."""
    inner = [_MOVED.text, sized(moved.text.encode()), _MOVED.turn, varint(moved.turn)]
    if moved.remaining is not None:
        inner += _MOVED.remaining, varint(moved.remaining)
    parts = [_EVENT.time, varint(event.time), _EVENT.seat, varint(event.seat or 0)]
    parts += _EVENT.moved, sized(b"".join(inner))
    if moved.marks is not None:
        parts += _EVENT.marks, varint(moved.marks)
    if event.entropy:
        parts += _EVENT.entropy, sized(event.entropy.encode())
    return b"".join(parts)


def _write_kind(kind: EventKind | None, record: EventRecord) -> None:
    match kind:
        case Moved():
            moved = record.moved
            moved.text, moved.turn = kind.text, kind.turn
            if kind.remaining is not None:
                moved.remaining = kind.remaining
            if kind.marks is not None:
                record.marks = kind.marks
        case Rolled():
            record.rolled.dice = bytes(kind.dice)
        case Passed():
            record.passed.SetInParent()
        case DrewTile():
            record.drew_tile.tile = _pack([kind.tile])
            record.drew_tile.face_up = kind.face_up
        case RoundStarted():
            record.round_started.round = kind.round
            record.round_started.hands.extend(map(_pack, kind.hands))
        case RoundEnded():
            ended = record.round_ended
            ended.round, ended.reason = kind.round, reason_number(kind.reason)
            ended.points.extend(kind.points)
            ended.scores.extend(kind.scores)
            ended.hands.extend(map(_pack, kind.hands))
            ended.table = kind.table
        case SeatChanged():
            seat = record.seat_changed
            seat.status, seat.player, seat.bot_level = kind.status, kind.player, kind.bot_level
            seat.auto_roll, seat.reason = kind.auto_roll, reason_number(kind.reason)
        case Started():
            record.started.previous_seats.extend(kind.previous_seats)
        case OfferChanged():
            record.offer_changed.offer.CopyFrom(records.offer_record(kind.offer))
            record.offer_changed.status = kind.status
        case TakenBack():
            record.taken_back.move_count, record.taken_back.turn = kind
        case Finished():
            record.finished.CopyFrom(records.outcome_record(kind.outcome))
        case Overruled():
            record.overruled.CopyFrom(records.outcome_record(kind.outcome))
        case Rescheduled():
            record.rescheduled = kind.start_time
        case TimeAdded():
            record.time_added.CopyFrom(EventRecord.TimeAdded(span=kind.span, by_seat=kind.by_seat))


def _read_kind(record: EventRecord) -> EventKind | None:
    match record.WhichOneof("kind"):
        case "moved":
            moved = record.moved
            remaining = records.optional(moved, "remaining")
            return Moved(moved.text, moved.turn, remaining, records.optional(record, "marks"))
        case "rolled":
            return Rolled(record.seat, tuple(record.rolled.dice))
        case "passed":
            return Passed(record.seat)
        case "drew_tile":
            [tile] = _unpack(record.drew_tile.tile)
            return DrewTile(record.seat, tile, record.drew_tile.face_up)
        case "round_started":
            started = record.round_started
            return RoundStarted(started.round, record.seat, _unpack_hands(started.hands))
        case "round_ended":
            ended = record.round_ended
            points, scores = tuple(ended.points), tuple(ended.scores)
            reason, hands = EndReason(ended.reason), _unpack_hands(ended.hands)
            return RoundEnded(ended.round, reason, record.seat, points, scores, hands, ended.table)
        case "seat_changed":
            seat = record.seat_changed
            forfeited_by = read_reason(seat.reason)
            return SeatChanged(
                seat.status, seat.player, seat.bot_level, seat.auto_roll, forfeited_by
            )
        case "started":
            return Started(tuple(record.started.previous_seats))
        case "offer_changed":
            changed = record.offer_changed
            return OfferChanged(records.read_offer(changed.offer), changed.status)
        case "taken_back":
            return TakenBack(record.taken_back.move_count, record.taken_back.turn)
        case "finished":
            return Finished(records.read_outcome(record.finished))
        case "overruled":
            return Overruled(records.read_outcome(record.overruled))
        case "rescheduled":
            return Rescheduled(record.rescheduled)
        case "time_added":
            added = record.time_added
            return TimeAdded(added.span, records.optional(added, "by_seat"))
    return None


def _pack(tiles: Iterable[Tile]) -> bytes:
    return bytes([high << 4 | low for high, low in tiles])


def _unpack(packed: bytes) -> tuple[Tile, ...]:
    return tuple([(tile >> 4, tile & 15) for tile in packed])


def _unpack_hands(hands: Iterable[bytes]) -> Hands:
    return tuple(map(_unpack, hands))
