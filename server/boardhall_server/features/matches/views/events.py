"""Events as one viewer may see them. A view is built up from what is allowed, never pared down."""

from collections.abc import Sequence

from boardhall.v1 import outcome_pb2
from boardhall.v1.event_pb2 import Event, RoundEnded, RoundStarted
from boardhall.v1.match_pb2 import Offer
from boardhall_engines import REFEREE
from boardhall_server.features.matches.model.happenings import tile_names
from boardhall_server.features.matches.store.record_pb2 import (
    EventRecord,
    OfferRecord,
    OutcomeRecord,
)
from boardhall_server.games.moves import typed_move
from boardhall_server.runtime.times import write_time


def write_event(game: str, stored: EventRecord, version: int, viewer: int, event: Event) -> None:
    event.version = version
    write_time(stored.time, event.time)
    if stored.HasField("seat"):
        event.seat = stored.seat
    event.entropy = stored.entropy
    event.automatic_move = stored.automatic_move
    match stored.WhichOneof("kind"):
        case "moved":
            source, moved = stored.moved, event.moved
            moved.text, moved.turn = source.text, source.turn
            moved.move.CopyFrom(typed_move(game, source.text))
            if source.HasField("remaining"):
                write_time(source.remaining, moved.remaining)
        case "rolled":
            event.rolled.dice.extend(stored.rolled.dice)
        case "passed":
            event.passed.SetInParent()
        case "drew_tile":
            event.drew_tile.face_up = stored.drew_tile.face_up
            if stored.drew_tile.face_up or viewer in (stored.seat, REFEREE):
                [event.drew_tile.tile] = tile_names(stored.drew_tile.tile)
        case "round_started":
            event.round_started.round = stored.round_started.round
            _write_hands(stored.round_started.hands, viewer, event.round_started)
        case "round_ended":
            ended = event.round_ended
            ended.round, ended.reason = stored.round_ended.round, stored.round_ended.reason
            ended.points.extend(stored.round_ended.points)
            ended.scores.extend(stored.round_ended.scores)
            _write_hands(stored.round_ended.hands, REFEREE, ended)
        case "seat_changed":
            seat, change = stored.seat_changed, event.seat_changed
            change.status, change.player_id, change.reason = seat.status, seat.player, seat.reason
            change.bot_level, change.auto_roll = seat.bot_level, seat.auto_roll
        case "started":
            event.started.previous_seats.extend(stored.started.previous_seats)
        case "offer_changed":
            event.offer_changed.status = stored.offer_changed.status
            write_offer(stored.offer_changed.offer, event.offer_changed.offer)
        case "taken_back":
            event.taken_back.move_count = stored.taken_back.move_count
            event.taken_back.turn = stored.taken_back.turn
        case "finished":
            write_outcome(stored.finished, event.finished.outcome)


def event_views(game: str, events: Sequence[EventRecord], after: int, viewer: int) -> list[Event]:
    """`events` are those that follow version `after`."""
    views = [Event() for _ in events]
    for offset, (stored, view) in enumerate(zip(events, views, strict=True), 1):
        write_event(game, stored, after + offset, viewer, view)
    return views


def write_offer(stored: OfferRecord, offer: Offer) -> None:
    offer.id, offer.kind, offer.seat = str(stored.id), stored.kind, stored.seat
    offer.accepted_by.extend(stored.accepted_by)


def write_outcome(stored: OutcomeRecord, outcome: outcome_pb2.Outcome) -> None:
    outcome.reason = stored.reason
    shared = sum(standing.rank == 1 for standing in stored.standings) > 1
    for_first = outcome_pb2.RESULT_DRAW if shared else outcome_pb2.RESULT_WIN
    for seat, standing in enumerate(stored.standings):
        outcome.results.add(
            seat=seat,
            rank=standing.rank,
            result=for_first if standing.rank == 1 else outcome_pb2.RESULT_LOSS,
            score=standing.score if standing.HasField("score") else None,
            reason=standing.reason or stored.reason,
            rating_change=standing.rating_change if standing.HasField("rating_change") else None,
        )


def _write_hands(hands: Sequence[bytes], viewer: int, into: RoundStarted | RoundEnded) -> None:
    for seat, hand in enumerate(hands):
        if viewer in (seat, REFEREE):
            into.hands.add(seat=seat, tiles=tile_names(hand))
