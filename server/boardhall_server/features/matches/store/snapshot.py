"""A match as it was committed, with what has been worked out from it so far.

Reading a protobuf field costs as much as several calls. So the fields that every move needs are
read once, and handed on from commit to commit for as long as they hold, with the views' parts.
"""

from collections.abc import Sequence
from typing import Any

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE
from boardhall_server.features.matches.model import clocks
from boardhall_server.features.matches.model.deadlines import next_deadline
from boardhall_server.features.matches.model.draft import Draft, is_over
from boardhall_server.features.matches.store.record_pb2 import EventRecord, MatchRecord
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime.rendering import Part
from boardhall_server.runtime.times import Now

# A commit with these events alone leaves the seats, the offers and the outcome as they were.
_PLAIN_PLAY = {"moved", "rolled", "passed", "drew_tile", "round_started", "round_ended"}


class Settled:
    """What no commit changes."""

    def __init__(self, record: MatchRecord) -> None:
        terms, origin = record.terms, record.origin
        self.id = origin.id
        self.seed = origin.seed
        self.game = terms.game
        self.public = terms.public
        self.timed = clocks.allowance(terms) > 0
        self.hosted = GAMES[self.game]
        info = self.hosted.engine.info
        self.has_secrets = info.has_secrets
        self.sides = info.variant(terms.variant).sides
        self.parts: list[Part] = []
        self.parts_for_seats: dict[tuple[int, bool], Part] = {}


class Lineup:
    """What plain play does not change: the status, the offers, the outcome and who sits where."""

    def __init__(self, record: MatchRecord) -> None:
        self.active = record.status == MATCH_STATUS_ACTIVE
        self.over = is_over(record)
        self.started = record.start_time > 0
        self.players: list[str] = []
        self.statuses: list[int] = []
        self.bots: list[int] = []
        self.present_on: list[list[str]] = []
        for seat in record.seats[:]:
            self.players.append(seat.player)
            self.statuses.append(seat.status)
            self.bots.append(seat.bot_level)
            self.present_on.append(seat.present_on[:])
        self.parts: list[Part] = []
        self.seen_alive: frozenset[str] | None = None
        """The replicas that were alive when `parts`, which show presence, were made."""


class MatchSnapshot:
    """Shared between calls and streams, so its record is never changed."""

    def __init__(
        self,
        stamp: bytes,
        record: MatchRecord,
        earlier: "MatchSnapshot | None" = None,
        events: Sequence[EventRecord] = (),
        state: Any = None,
    ) -> None:
        """`earlier` had the same id. Give `events` only if one commit led from it to here."""
        self.stamp = stamp
        self.record = record
        self.decoded_state = state
        self.to_act = record.to_act
        self.settled: Settled
        self.lineup: Lineup
        self.follows_plain_play = earlier is not None and _is_plain_play(events)
        if earlier and self.follows_plain_play:
            self.settled, self.lineup = earlier.settled, earlier.lineup
        elif earlier and earlier.settled.seed == record.origin.seed:
            self.settled, self.lineup = earlier.settled, Lineup(record)
        else:
            # An id comes back with a new seed if its match expired, or a failover undid it.
            self.settled, self.lineup = Settled(record), Lineup(record)
        self.hosted = self.settled.hosted
        self.bot_to_act = self.lineup.active and self.lineup.bots[self.to_act] > 0
        self._paused = -1
        self._deadline: int | None = None

    @property
    def state(self) -> Any:
        if self.decoded_state is None:
            self.decoded_state = self.hosted.engine.decode(self.record.state)
        return self.decoded_state

    def deadline(self, now: Now) -> int | None:
        if self._paused != now.paused:
            self._paused, self._deadline = now.paused, next_deadline(self.record, now)
        return self._deadline


class Change(Draft):
    """A draft that knows the table which it began from."""

    def __init__(
        self, before: MatchSnapshot, now: Now, past_events: Sequence[EventRecord] | None
    ) -> None:
        super().__init__(before.record, now, before.decoded_state, past_events)
        self.before = before


def _is_plain_play(events: Sequence[EventRecord]) -> bool:
    for event in events:
        if event.WhichOneof("kind") not in _PLAIN_PLAY:
            return False
    return bool(events)
