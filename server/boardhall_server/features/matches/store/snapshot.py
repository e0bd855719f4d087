"""One committed version of a match, and the forms in which it goes to and comes from Redis."""

from collections.abc import Sequence
from typing import NamedTuple

from boardhall_server.features.matches.model.events import Event
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.store import records
from boardhall_server.features.matches.store.log import decode_events
from boardhall_server.features.matches.store.record_pb2 import MatchRecord, Published
from boardhall_server.runtime.rendering import field_header
from boardhall_server.storage.documents import STAMP_SIZE, next_stamp, parse_document


class MatchSnapshot(NamedTuple):
    """A match as one commit left it."""

    stamp: bytes
    """Names the commit. The next one succeeds only if Redis still holds this stamp."""
    match: LiveMatch
    settings: bytes
    """The match's terms and origin, serialised."""

    def value(self) -> bytes:
        """What Redis holds under the match's key."""
        return self.stamp + records.encode_match(self.match, self.settings)


def next_snapshot(before: MatchSnapshot | None, match: LiveMatch) -> MatchSnapshot:
    if before and match.terms is before.match.terms and match.origin is before.match.origin:
        settings = before.settings
    else:
        settings = records.encode_settings(match)
    return MatchSnapshot(next_stamp(before.stamp if before else b""), match, settings)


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
    return MatchSnapshot(value[:STAMP_SIZE], records.read_match(record, terms, origin), settings)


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
    published = Published(previous_stamp=previous_stamp, events=events).SerializeToString()
    return value[:STAMP_SIZE] + published + field_header(Published.VALUE_FIELD_NUMBER, len(value))


def read_announcement(message: bytes, known: MatchSnapshot) -> Announcement:
    published = Published.FromString(message[STAMP_SIZE:])
    snapshot = read_snapshot(published.value, known)
    return Announcement(published.previous_stamp, snapshot, decode_events(published.events))
