"""A match as the archive's rows hold it, and which of two copies of a match is to be kept."""

import struct
from collections.abc import Iterator
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from boardhall.v1.match_pb2 import SEAT_STATUS_INVITED
from boardhall.v1.outcome_pb2 import RESULT_DRAW, RESULT_LOSS, RESULT_WIN
from boardhall_server.errors import ApiError
from boardhall_server.features.archive import packing
from boardhall_server.features.archive.lists import Lists, kind_of
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.service.erasure import is_named
from boardhall_server.features.matches.store.archived import StoredMatch
from boardhall_server.features.matches.store.log import decode_events
from boardhall_server.features.matches.store.messages import writers_in
from boardhall_server.storage.stamps import STAMP_SIZE, revision

_PLACE = struct.Struct("<qb")


class Entry(NamedTuple):
    """A match's place in one list."""

    list: int
    result: int = 0
    is_tallied: bool = False
    rating: int | None = None
    """In a player's list: their rating after the match."""


class Row(NamedTuple):
    """A match's row, without its data."""

    create_time: int
    update_time: int
    end_time: int
    kind: int
    version: int
    id: str
    app: str
    stamp: bytes
    lists: bytes

    def places(self) -> Iterator[tuple[int, int]]:
        """Each list that the match is in, with the result that is tallied for it, or 0."""
        return _PLACE.iter_unpack(self.lists)


class RatingRow(NamedTuple):
    """A player's rating after one match."""

    end_time: int
    match_id: str
    kind: int
    rating: int


class Verdict(Enum):
    """What the archive did with a copy from Redis."""

    WRITTEN = auto()
    HELD = auto()
    """It has this very commit already."""
    SUPERSEDED = auto()
    """It has a later commit, or another ending: this job is late, or Redis was restored."""
    OTHER_MATCH = auto()
    """It has another match with this id. A restored Redis took an old request for a new one."""
    NAMES_DELETED_PLAYER = auto()
    APP_DELETED = auto()


class Copy:
    """An ended match from Redis, ready to be written."""

    __slots__ = ("_events", "app_list", "data", "entries", "kept_after", "messages", "named", "row")

    def __init__(
        self, lists: Lists, match: LiveMatch, stored: StoredMatch, kept_after: int = 0
    ) -> None:
        """The app's retention keeps the matches that ended after `kept_after`."""
        self._events = stored.events
        self.kept_after = kept_after
        self.data = packing.pack(stored)
        self.messages = packing.pack_messages(stored.messages) if stored.messages else b""
        writers = writers_in(stored.messages[::2])
        self.entries = _entries(lists, match) + [Entry(lists.of_writer(each)) for each in writers]
        self.app_list = self.entries[0].list
        named = [seat.player for seat in match.seats if is_named(seat)]
        self.named = {lists.of_player(player): player for player in (*named, *writers)}
        """The players whose names or messages it holds, by their lists."""
        self.row = Row(
            match.origin.create_time,
            match.update_time,
            match.end_time,
            kind_of(match),
            match.version,
            match.id,
            lists.app,
            stored.value[:STAMP_SIZE],
            b"".join([_PLACE.pack(e.list, e.result * e.is_tallied) for e in self.entries]),
        )

    def against(self, held: Row | None) -> Verdict:
        """A copy replaces what is held only if it is a later commit of the same history."""
        row = self.row
        if held is None:
            return Verdict.WRITTEN
        if held.stamp == row.stamp:
            return Verdict.HELD
        if held.create_time != row.create_time:
            return Verdict.WRITTEN if held.end_time <= self.kept_after else Verdict.OTHER_MATCH
        if (row.version, revision(row.stamp)) <= (held.version, revision(held.stamp)):
            return Verdict.SUPERSEDED
        # As in a resume token, an event's version and time name the whole log up to it.
        try:
            [event] = decode_events(self._events[held.version - 1 : held.version])
        except (ApiError, ValueError):
            return Verdict.SUPERSEDED  # the log in Redis is damaged
        return Verdict.WRITTEN if event.time == held.update_time else Verdict.SUPERSEDED


def _entries(lists: Lists, match: LiveMatch) -> list[Entry]:
    entries = [Entry(lists.of_app())]
    entries += [Entry(lists.of_metadata(*pair)) for pair in match.origin.metadata]
    if match.origin.tournament_id:
        entries.append(Entry(lists.of_tournament(match.origin.tournament_id)))
    ranks = [standing.rank for standing in match.outcome.standings] if match.outcome else []
    all_lost = match.outcome is not None and match.outcome.is_double_forfeit
    seated = []
    for index, seat in enumerate(match.seats):
        if seat.status == SEAT_STATUS_INVITED:
            entries.append(Entry(lists.of_lapsed_invitations(seat.player)))
        elif seat.player:
            seated.append((seat.player, index))
            others = ranks[:index] + ranks[index + 1 :]
            result = _result(ranks[index], min(others)) if ranks else 0
            result = RESULT_LOSS if all_lost else result
            entries.append(Entry(lists.of_player(seat.player), result, True, seat.rating_after))
    for (player, own), (other, theirs) in combinations(sorted(seated), 2):
        # One result stands for both players, so it cannot say that both have lost.
        result = _result(ranks[own], ranks[theirs]) if ranks and not all_lost else 0
        entries.append(Entry(lists.of_pair(player, other), result))
    return entries


def _result(rank: int, against: int) -> int:
    return RESULT_WIN if rank < against else RESULT_DRAW if rank == against else RESULT_LOSS
