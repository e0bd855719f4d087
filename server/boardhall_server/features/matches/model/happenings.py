"""What an engine did by itself, as events."""

from typing import Any

from boardhall_engines.happenings import (
    DrewTile,
    Hands,
    Happening,
    Passed,
    Rolled,
    RoundEnded,
    RoundStarted,
    Tile,
)
from boardhall_engines.outcome import EndReason, Outcome, Standing
from boardhall_server.features.matches.store.record_pb2 import EventRecord, OutcomeRecord


def write_happening(happening: Happening, event: EventRecord) -> None:
    match happening:
        case Rolled(dice=dice):
            event.rolled.dice = bytes(dice)
        case Passed():
            event.passed.SetInParent()
        case DrewTile(tile=tile, face_up=face_up):
            event.drew_tile.tile = _pack_tiles((tile,))
            event.drew_tile.face_up = face_up
        case RoundStarted():
            event.round_started.round = happening.round
            event.round_started.hands.extend(_pack_hands(happening.hands))
        case RoundEnded():
            ended = event.round_ended
            ended.round = happening.round
            ended.reason = reason_number(happening.reason)
            ended.points.extend(happening.points)
            ended.scores.extend(happening.scores)
            ended.hands.extend(_pack_hands(happening.hands))


def tile_names(packed: bytes) -> list[str]:
    return [f"{tile >> 4}-{tile & 15}" for tile in packed]


def reason_number(reason: EndReason | None) -> Any:
    """The protobuf enum value, which has the same number."""
    return reason.value if reason else 0


def outcome_record(outcome: Outcome) -> OutcomeRecord:
    record = OutcomeRecord(reason=reason_number(outcome.reason))
    for standing in outcome.standings:
        reason = reason_number(standing.reason)
        record.standings.add(rank=standing.rank, score=standing.score, reason=reason)
    return record


def read_outcome(record: OutcomeRecord) -> Outcome:
    standings = [
        Standing(
            standing.rank,
            standing.score if standing.HasField("score") else None,
            EndReason(standing.reason) if standing.reason else None,
        )
        for standing in record.standings
    ]
    return Outcome(EndReason(record.reason), tuple(standings))


def _pack_tiles(tiles: tuple[Tile, ...]) -> bytes:
    return bytes([high << 4 | low for high, low in tiles])


def _pack_hands(hands: Hands) -> list[bytes]:
    return [_pack_tiles(hand) for hand in hands]
