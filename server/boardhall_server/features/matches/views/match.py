"""A match as one viewer may see it. Everything that leaves the server about a match starts here.

A view is built up from what is allowed, never pared down: the public parts, then the viewer's own.
"""

from collections.abc import Sequence

from boardhall.v1.match_pb2 import SEAT_STATUS_INVITED, Match
from boardhall.v1.match_service_pb2 import WatchMatchResponse
from boardhall_server.features.matches.store.record_pb2 import EventRecord
from boardhall_server.features.matches.store.snapshot import MatchSnapshot
from boardhall_server.features.matches.views import parts as view_parts
from boardhall_server.features.matches.views.events import write_event
from boardhall_server.features.matches.views.viewers import APP_KEY, SPECTATOR, WEBHOOK, viewer_of
from boardhall_server.runtime.rendering import Assembled, Nested, Part, Rendered
from boardhall_server.runtime.rpc import Caller
from boardhall_server.runtime.times import Now

_MATCH_OF_UPDATE = WatchMatchResponse.DESCRIPTOR.fields_by_name["match"]


class MatchViews:
    """One commit at one instant. Each distinct view is built once, however many ask for it."""

    __slots__ = ("_alive", "_logs", "_matches", "_now", "_public", "_updates", "events", "table")

    def __init__(
        self,
        table: MatchSnapshot,
        now: Now,
        alive: frozenset[str],
        events: Sequence[EventRecord] = (),
    ) -> None:
        """`alive` are the living replicas, and `events` the latest ones, which a stream sends."""
        self.table = table
        self.events = events
        self._now = now
        self._alive = alive
        self._public: list[Part] = []
        self._logs: dict[int, Part] = {}
        self._matches: dict[int, Rendered[Match]] = {}
        self._updates: dict[int, Rendered[WatchMatchResponse]] = {}

    def match(self, viewer: int) -> Rendered[Match]:
        match = self._matches.get(viewer)
        if match is None:
            self._matches[viewer] = match = Assembled(Match, self._parts(viewer))
        return match

    def answer(self, caller: Caller) -> Rendered[Match]:
        """For a call that succeeded, perhaps long ago, by one who may since have left the match."""
        table = self.table
        viewer = viewer_of(table, caller)
        if viewer == SPECTATOR and table.record.start_time and not table.settled.public:
            return Rendered(Match(id=table.settled.id, status=table.record.status))
        return self.match(viewer)

    def update(self, viewer: int) -> Rendered[WatchMatchResponse]:
        update = self._updates.get(viewer)
        if update is None:
            log = self._log(viewer if self.table.settled.has_secrets else SPECTATOR)
            parts = (log, Nested(_MATCH_OF_UPDATE, self.match(viewer)))
            self._updates[viewer] = update = Assembled(WatchMatchResponse, parts)
        return update

    def _log(self, viewer: int) -> Part:
        part = self._logs.get(viewer)
        if part is None:
            record = self.table.record
            version = record.version
            update = WatchMatchResponse(resume_token=resume_token(version, record.update_time))
            version -= len(self.events)
            for event in self.events:
                version += 1
                write_event(self.table.settled.game, event, version, viewer, update.events.add())
            self._logs[viewer] = part = Part(update)
        return part

    def _parts(self, viewer: int) -> list[Part]:
        table = self.table
        if viewer in (APP_KEY, WEBHOOK):
            parts = view_parts.public(table, self._now, self._alive, external_ids=True)
            parts.append(view_parts.for_app(table, with_invite_code=viewer == APP_KEY))
        else:
            self._public = self._public or view_parts.public(table, self._now, self._alive)
            parts = self._public.copy()
        if table.settled.has_secrets and table.lineup.started:
            parts.append(view_parts.table_as_seen(table, viewer))
        if viewer >= 0:
            invited = table.lineup.statuses[viewer] == SEAT_STATUS_INVITED
            parts.append(view_parts.for_seat(table, viewer, with_invite_code=not invited))
            if table.lineup.active and viewer == table.to_act:
                parts.append(view_parts.legal_moves(table))
        return parts


def resume_token(version: int, time: int) -> str:
    """An event's time tells it from another that got its version after writes were lost.

    A hash of the event would do that too, but could be searched for the tiles that it hides.
    """
    return f"{version}-{time}"
