"""One committed version of a match, and the forms in which it goes to and comes from Redis."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from boardhall_server.features.matches.model.events import Event
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.model.steady import Steady
from boardhall_server.features.matches.store import records
from boardhall_server.features.matches.store.log import decode_events
from boardhall_server.features.matches.store.record_pb2 import MatchRecord, Published
from boardhall_server.runtime.wire import sized, tags, varint
from boardhall_server.storage.stamps import STAMP_SIZE, next_stamp, parse_document

_PUBLISHED: Final = tags(Published)


class MatchSnapshot(NamedTuple):
    """A match as one commit left it."""

    stamp: bytes
    """Names the commit. The next one succeeds only if Redis still holds this stamp."""
    match: LiveMatch
    steady: Steady
    settings: bytes
    """The match's terms and origin, serialised."""

    def value(self) -> bytes:
        """What Redis holds under the match's key."""
        return self.stamp + records.encode_match(self.match, self.steady, self.settings)


def next_snapshot(before: MatchSnapshot | None, match: LiveMatch) -> MatchSnapshot:
    if before and match.terms is before.match.terms and match.origin is before.match.origin:
        settings = before.settings
    else:
        settings = records.encode_settings(match, before.settings if before else b"")
    if before is None:
        return MatchSnapshot(next_stamp(), match, Steady(match), settings)
    return MatchSnapshot(
        next_stamp(before.stamp), match, before.steady.followed_by(match), settings
    )


def read_snapshot(value: bytes, known: MatchSnapshot | None = None) -> MatchSnapshot:
    """Decode a stored value. What it has in common with `known` is not decoded again."""
    if known and value.startswith(known.stamp):
        return known
    record = parse_document(MatchRecord, value)
    if known and value.startswith(known.settings, STAMP_SIZE):
        terms, origin, settings = known.match.terms, known.match.origin, known.settings
    else:
        terms, origin = records.read_terms(record.terms), records.read_origin(record.origin)
        settings = MatchRecord(terms=record.terms, origin=record.origin).SerializeToString()
    match = records.read_match(record, terms, origin)
    steady = known.steady.followed_by(match) if known else Steady(match)
    return MatchSnapshot(value[:STAMP_SIZE], match, steady, settings)


class Announcement(NamedTuple):
    """A commit, as pub/sub brings it to other replicas."""

    previous_stamp: bytes
    snapshot: MatchSnapshot
    events: list[Event]


def announcement_prefix(previous_stamp: bytes, value: bytes, events: Sequence[bytes]) -> bytes:
    """A commit's message, up to where the commit script appends the value.

    The message is the commit's stamp and then a `Published`. The value is its last field, so that
    it travels to Redis only once.
    """
    prefix: bytes = value[:STAMP_SIZE] + _PUBLISHED.previous_stamp + sized(previous_stamp)
    for event in events:
        prefix += _PUBLISHED.events + sized(event)
    return b"".join((prefix, _PUBLISHED.value, varint(len(value))))


def read_announcement(message: bytes, known: MatchSnapshot) -> Announcement:
    published = Published.FromString(message[STAMP_SIZE:])
    snapshot = read_snapshot(published.value, known)
    return Announcement(published.previous_stamp, snapshot, decode_events(published.events))
