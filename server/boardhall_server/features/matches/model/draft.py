"""A match in the middle of one decision."""

import json
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, MATCH_STATUS_WAITING, SEAT_STATUS_TAKEN
from boardhall_engines import Chance, SeededChance, Setup
from boardhall_engines.chance import stirred
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.store.record_pb2 import EventRecord, MatchRecord, Terms
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.times import Now

MAX_SEAT_CHANGES = 100


class NoticeKind(IntEnum):
    INVITED = auto()
    STARTED = auto()
    TURN_DUE = auto()
    ENDED = auto()


class Notice(NamedTuple):
    """Something that the world outside the match may want to act on."""

    kind: NoticeKind
    seat: int | None = None


class LogNeededError(Exception):
    """The decision needs the match's past events: decide again with them."""


class Draft:
    """Works on a copy of the record, so a refusal half-way leaves nothing changed."""

    def __init__(
        self,
        record: MatchRecord,
        now: Now,
        state: Any = None,
        past_events: Sequence[EventRecord] | None = None,
    ) -> None:
        """`state` is the record's state, if the caller has it decoded."""
        self.record = MatchRecord()
        self.record.CopyFrom(record)
        self.now = now
        self.terms = self.record.terms
        self.hosted = GAMES[self.terms.game]
        self.engine = self.hosted.engine
        self.decoded_state = state
        self.events: list[EventRecord] = []
        self.notices: list[Notice] = []
        self._past_events = past_events

    @property
    def state(self) -> Any:
        if self.decoded_state is None:
            self.decoded_state = self.engine.decode(self.record.state)
        return self.decoded_state

    @state.setter
    def state(self, state: Any) -> None:
        self.decoded_state = state
        self.record.state = self.engine.encode(state)

    def whole_log(self) -> list[EventRecord]:
        if self._past_events is None:
            raise LogNeededError
        return [*self._past_events, *self.events]

    def log(self, seat: int | None = None) -> EventRecord:
        """Add an event, for the caller to fill in.

        A move that also changes a seat, an offer or the outcome must log that too: the views
        of those are kept for as long as only play is logged.
        """
        record = self.record
        record.version += 1
        # Replicas' readings of the clock differ a little, and the log must not run backward.
        record.update_time = time = max(self.now.wall, record.update_time)
        event = EventRecord()
        event.time = time
        if seat is not None:
            event.seat = seat
        self.events.append(event)
        return event

    def log_seat(self, index: int) -> EventRecord:
        seat = self.record.seats[index]
        event = self.log(index)
        change = event.seat_changed
        change.status, change.player = seat.status, seat.player
        change.bot_level, change.auto_roll = seat.bot_level, seat.auto_roll
        return event

    def count_change(self, index: int) -> None:
        """For a call that a seat could otherwise repeat until the match filled the store."""
        seat = self.record.seats[index]
        if seat.change_count >= MAX_SEAT_CHANGES:
            raise ApiError("TOO_MANY_CHANGES", f"a seat can be changed {MAX_SEAT_CHANGES} times")
        seat.change_count += 1

    def stir(self, entropy: str = "") -> Chance:
        self.record.pool = stirred(self.record.pool, entropy.encode())
        return SeededChance(self.record.origin.seed, self.record.pool)

    def chance_in_play(self, entropy: str = "") -> Chance | None:
        return self.stir(entropy) if self.engine.info.has_chance else None

    def require_active(self) -> None:
        if self.record.status != MATCH_STATUS_ACTIVE:
            waiting = self.record.status == MATCH_STATUS_WAITING
            raise ApiError(
                "MATCH_NOT_ACTIVE", "the match has not started" if waiting else "the match is over"
            )

    def require_playing(self, seat: int) -> None:
        self.require_active()
        if self.record.seats[seat].status != SEAT_STATUS_TAKEN:
            raise ApiError("NOT_A_SEAT", "you are out of this match")


def setup_of(terms: Terms) -> Setup:
    return Setup(terms.variant, json.loads(terms.options), terms.seat_count, terms.position)


def seat_of(record: MatchRecord, player: str) -> int | None:
    """The seat that the player has or is invited to."""
    if player:
        for index, seat in enumerate(record.seats):
            if seat.player == player:
                return index
    return None


def is_over(record: MatchRecord) -> bool:
    return record.status not in (MATCH_STATUS_WAITING, MATCH_STATUS_ACTIVE)


def is_rated(record: MatchRecord) -> bool:
    return record.terms.rated and not record.takeback_count
